# Task 1: each triplet beside its mirror image
Set Size 80x24
Run lessons task-1
Expect ". . * │ * . ."
Golden lessons-triplets.golden
Screenshot lessons-triplets.png
