# The offer of an unsaved drawing
# Ctrl+C has ended the last visit. Z, or a click on the line, opens its drawing.
Set Size 80x25
Run edit
Enter
Ctrl+C
Expect Exit 130
Run edit
Golden editor-draft.golden
Screenshot editor-draft.png
