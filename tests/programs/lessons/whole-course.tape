# Every lesson from start to finish, as a pupil takes it: predict, run, come back, answer
Set Size 80x24
Run lessons --pupil pupil-1
Expect "pupil-1  0/33"

# The rules
Enter
Expect At 2 1 "The rules"
Space
Type "0n"
Space
Expect "Doomed: 3"
Space
Expect "Births: 4"
Type "q"
Type "2 3"
Enter
Type "3"
Enter
Type "3"
Enter
Type "4"
Enter
Expect "Every question is answered"
Type "q"

# Example 1
Enter
Expect At 2 1 "Example 1"
Type "d3"
Enter
Right
Enter
Right
Enter
Escape
Right 2
Expect "period 2"
Type "qb"
Type "p"
Up
Space
Down 2
Space
Up
Left
Space
Type "c"
Expect "dies of loneliness"
Space
Type "c"
Expect "Right! The stacks are off"
Type "q"
Type "2"
Enter
Expect "Every question is answered"
Type "q"

# Example 2
Enter
Expect At 2 1 "Example 2"
Space
Type "3"
Expect "Generation 0"
End
Expect "Extinct at generation 2"
Type "q"
Enter
Down
Enter
Type "2"
Enter
Expect "Every question is answered"
Type "q"

# Example 3
Enter
Expect At 2 1 "Example 3"
Space
Type "2"
Expect "Generation 0"
End
Expect "4 beehives"
Type "q"
Type "15"
Enter
Expect "notices a repeat"
Type "14"
Enter
Type "3"
Enter
Expect "Every question is answered"
Type "q"

# The blinker on the edge
Enter
Expect At 2 1 "The blinker on the edge"
Space
Type "3"
Space 7
Expect "Extinct at generation 2"
Type "q"
Type "2"
Enter
Type "3"
Enter
Expect "middle of the board"
Type "1"
Enter
Expect "Every question is answered"
Type "q"

# Task 1
Enter
Expect At 2 1 "Task 1"
Space
Type "1"
Expect "Upside down"
Space 2
Expect "Extinct at generation 2"
Type "q"
Right
Space
Type "1"
Expect "Upside down"
Space 2
Expect "Extinct at generation 2"
Type "q"
Right
Space
Type "1"
Expect "Upside down"
Space 2
Expect "Extinct at generation 2"
Type "q"
Right
Space
Type "2"
Expect "Upside down"
Space 2
Expect "a block"
Type "q"
Right
Space
Type "3"
Expect "Upside down"
Space 2
Expect "a blinker"
Type "q"
Type "1 2 3"
Enter
Type "4"
Enter
Type "5"
Enter
Type "3"
Enter
Expect "Every question is answered"
Type "q"

# Task 2
Enter
Expect At 2 1 "Task 2"
Space
Type "2"
Expect "Generation 0"
End
Expect "Stable from generation 0"
Type "q"
Right
Space
Type "2"
Expect "Generation 0"
End
Expect "Stable from generation 2"
Type "q"
Right
Space
Type "2"
Expect "Generation 0"
End
Expect "Stable from generation 2"
Type "q"
Right
Space
Type "2"
Expect "Generation 0"
End
Expect "Stable from generation 3"
Type "q"
Right
Space
Type "3"
Expect "Generation 0"
End
Expect "Periodic from generation 9"
Type "q"
Type "1"
Enter
Type "2 2 3"
Enter
Type "9"
Enter
Expect "Every question is answered"
Type "q"

# Task 3
Enter
Expect At 2 1 "Task 3"
Space
Type "3"
Expect "Generation 0"
End
Expect "Periodic from generation 6"
Type "q"
Right
Space
Type "3"
Expect "Generation 0"
End
Expect "Periodic from generation 9"
Type "q"
Right
Space
Type "3"
Expect "Generation 0"
End
Expect "Periodic from generation 10"
Type "q"
Right
Space
Type "3"
Expect "Generation 0"
End
Expect "Periodic from generation 6"
Type "q"
Right
Space
Type "1"
Expect "Generation 0"
End
Expect "Extinct at generation 4"
Type "q"
Right
Space
Type "1"
Expect "Generation 0"
End
Expect "Extinct at generation 5"
Type "q"
Right
Space
Type "1"
Expect "Generation 0"
End
Expect "Extinct at generation 4"
Type "q"
Right
Space
Type "1"
Expect "Generation 0"
End
Expect "Extinct at generation 3"
Type "q"
Right
Space
Type "1"
Expect "Generation 0"
End
Expect "Extinct at generation 3"
Type "q"
Right
Space
Type "2"
Expect "Generation 0"
End
Expect "a loaf"
Type "q"
Right
Space
Type "2"
Expect "Generation 0"
End
Expect "a loaf"
Type "q"
Right
Space
Type "4"
Expect "Generation 0"
End
Expect "generation 70 (width limit)"
Type "q"
Type "1 2 3 4"
Enter
Type "5 6 7 8 9 10"
Enter
Expect "10 does not fit"
Type "5 6 7 8 9"
Enter
Type "10 11"
Enter
Type "70"
Enter
Expect "In fact five"
Expect "Every question is answered"
Type "q"

# Task 4
Enter
Expect At 2 1 "Task 4"
Space
Type "3"
Expect "Generation 0"
End
Expect "period 2"
Type "q"
Right
Space
Type "3"
Expect "Generation 0"
End
Expect "period 2"
Type "q"
Right
Space
Type "3"
Expect "Generation 0"
End
Expect "period 2"
Type "q"
Right
Space
Type "3"
Expect "Generation 0"
End
Expect "period 2"
Type "q"
Type "2"
Enter
Expect "Every question is answered"
Type "q"

# Task 5
Enter
Expect At 2 1 "Task 5"
Space
Type "3"
Expect "Generation 0"
End
Expect "period 4"
Type "q"
Type "2"
Enter
Type "4"
Enter
Expect "Every question is answered"
Type "q"

# Task 6
Enter
Expect At 2 1 "Task 6"
Space
Type "1"
Expect "Generation 0"
End
Expect "period 8"
Type "q"
Type "8"
Enter
Expect "Every question is answered"
Type "q"

# Task 7
Enter
Expect At 2 1 "Task 7"
Space
Type "0"
Expect "Generation 0"
End
Expect "1 cell right"
Type "q"
Type "4"
Enter
Type "3"
Enter
Expect "Every question is answered"
Type "q"

# Task 8
Enter
Expect At 2 1 "Task 8"
Space
Type "3"
End
Expect "Periodic from generation 32"
Expect "cells 48"
Right
Expect "cells 56"
Right
Expect "cells 72"
Type "q"
Type "32"
Enter
Type "3"
Enter
Type "48,56,72"
Enter
Expect "Every question is answered"
Type "q"

# Task 9
Enter
Expect At 2 1 "Task 9"
Space
Type "2"
Right 6
Expect "cells 4"
End
Expect "a block"
Type "q"
Type "6"
Enter
Type "3"
Enter
Expect "Every question is answered"
Type "q"

Expect "pupil-1  33/33"
Expect "The whole course is done"
Escape
Expect Exit 0
Expect No File LIFE

# The marks outlive the program
Run lessons --marks --pupil pupil-1
Expect /In all +33.33 +3/
