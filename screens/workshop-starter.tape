# A new program: nine headings, and the cursor where the first step goes
Set Size 80x24
Run workshop
Expect File life.py "def near(i, j, gen):"
Golden workshop-starter.golden
Screenshot workshop-starter.png
