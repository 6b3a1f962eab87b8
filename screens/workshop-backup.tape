# A backup in the workshop
# It opens as unsaved changes to its own file.
Set Size 80x24
Set Language ru
Fixture fixtures/workshop-whole.txt life.py
Fixture fixtures/workshop-in-place.txt life.py.BAK
Run workshop life.py.BAK
Golden workshop-backup.golden
Screenshot workshop-backup.png
