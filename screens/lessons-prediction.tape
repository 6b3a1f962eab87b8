# A prediction comes before the run
Set Size 80x24
Run lessons task-9
Space
Expect "What do you think"
Golden lessons-prediction.golden
Screenshot lessons-prediction.png
