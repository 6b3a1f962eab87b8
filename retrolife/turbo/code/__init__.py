"""From the checked tree to Python's own syntax tree, with the Pascal source's line numbers.

No source text is made, so nothing in a program can become Python. Every name from the program has a `#` in
it, and every other name is the library's.
"""
