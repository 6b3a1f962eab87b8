print("\x1b[31mred \x1b[1;44mbold \x1b[0;38;5;208morange \x1b[0;4mЖизнь\x1b[0m done")
input()
