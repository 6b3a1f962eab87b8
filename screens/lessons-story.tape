# Task 3's summary tells the r-pentomino's whole story
Set Size 80x24
Set Language ru
Run lessons task-3
Type "1-4"
Enter
Type "5-9"
Enter
Type "10 11"
Enter
Type "70"
Enter
Expect "1103"
Golden lessons-story.golden
Screenshot lessons-story.png
