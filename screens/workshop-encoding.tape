# Putting a wrong guess of the encoding right
# These comments are capitals in CP1251, which look like small letters in KOI8-R.
Set Size 80x24
Set Language ru
Fixture fixtures/workshop-cp1251.txt life.py
Run workshop life.py
Alt+E
Expect "Кодировка: KOI8-R..."
Up
Enter
Up
Expect "# ИГРА ЖИЗНЬ"
Golden workshop-encoding.golden
Screenshot workshop-encoding.png
