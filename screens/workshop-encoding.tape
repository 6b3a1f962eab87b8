# Putting a wrong guess of the encoding right
# The one Russian word is in CP1251, and is too short to be told from KOI8-R.
Set Size 80x24
Set Language ru
Fixture fixtures/workshop-cp1251.txt life.py
Run workshop life.py
Alt+E
Expect "Кодировка: KOI8-R..."
Down 9
Enter
Up
Expect "# УЛЕЙ"
Golden workshop-encoding.golden
Screenshot workshop-encoding.png
