# The index of the language's words
# Alt+J on a misspelt word opens it at the nearest name.
Set Size 80x24
Set Language ru
Run workshop draw.py
Ctrl+A
Type "text_colour"
Alt+J
Expect "text_color(color)"
Golden workshop-index.golden
Screenshot workshop-index.png
