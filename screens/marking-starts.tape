# Pupils by starts
# The same folder marked against the five starts, in Russian.
Set Size 80x25
Set Language ru
Fixture fixtures/class
Run edit
F9
Type "p"
Type "class"
Enter 2
Down
Enter
Wait /Верно: 2 из 20/
Golden marking-starts.golden
Screenshot marking-starts.png
