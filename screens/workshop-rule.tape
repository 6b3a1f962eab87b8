# One's own rule at work, with its mistakes in red
# This `new_gen` changes the board while it still counts on it.
Set Size 80x24
Fixture fixtures/workshop-in-place.txt life.py
Run workshop
F5
Enter
Space
Right 3
Expect "went wrong in generation 1"
Left 2
Expect "wrong: "
Golden workshop-rule.golden
Screenshot workshop-rule.png
