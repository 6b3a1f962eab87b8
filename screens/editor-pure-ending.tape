# Its ending
Set Size 80x25
Run edit row-of-seven --pure
Escape
Expect File LIFE "Поколение 15"
Golden editor-pure-ending.golden
Screenshot editor-pure-ending.png
