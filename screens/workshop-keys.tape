# All the workshop's keys
Set Size 80x24
Run workshop
Alt+H
Enter
Expect "Shift+Tab"
Golden workshop-keys.golden
Screenshot workshop-keys.png
