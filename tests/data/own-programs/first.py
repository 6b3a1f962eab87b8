# Program 1: a start of its own, on 80 columns.
import colony

colony.save({(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}, columns=80)
input("Done")
