# A step's task, with its pictured example
Set Size 80x24
Set Language ru
Run workshop
F1
Expect "near(2, 3, gen)"
Golden workshop-task.golden
Screenshot workshop-task.png
