# The 1990s generator, exactly
Set Size 80x25
Run edit --pure
Expect Mode 40x25
Enter
Right
Enter
Scan 77
Expect Keys 0 77
Enter
Expect At 2 2 "***"
Expect Cursor 4 2
Golden editor-pure.golden
Screenshot editor-pure.png
