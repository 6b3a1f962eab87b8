# Right: the history is kept in memory, steps are used before they are defined, and the main part has no guard.
from __future__ import annotations
import sys, time
from collections import Counter
from dataclasses import dataclass
from retrolife.crt import *

text_mode(CO40)
STEPS = []
for a in (-1, 0, 1):
    for b in (-1, 0, 1):
        if a or b:
            STEPS.append((a, b))
seen = {}

@dataclass
class Cursor:
    x: int = 2
    y: int = 2

def near(row, col, board):
    if row not in (0, 20) and all(empty_line(r, board) for r in (row - 1, row, row + 1)):
        return 0
    out = 0
    for a, b in STEPS:
        try:
            out += min(row + a, col + b) >= 0 and board[row + a][col + b] == '*'
        except:
            pass
    return out

empty_line = lambda row, board: board[row].count('*') == 0

def empty_col(col, board):
    return int('*' not in list(zip(*board))[col])

def new_gen(board):
    alive = {(i, j) for i in range(21) for j in range(40) if board[i][j] == '*'}
    counts = Counter((i + a, j + b) for i, j in alive for a, b in STEPS)
    return tuple(tuple('*' if counts[i, j] == 3 or counts[i, j] == 2 and (i, j) in alive else '.' for j in range(40)) for i in range(21))

def transform(board):
    rows = [i for i in range(21) if '*' in board[i]]
    if not rows:
        return board, 0, 0, 1
    cols = [j for j in range(40) if not empty_col(j, board)]
    box = [''.join(r[cols[0]:cols[-1] + 1]) for r in board[rows[0]:rows[-1] + 1]]
    h, w = len(box), len(box[0])
    top = (21 - h) // 2
    new = ['.' * 40] * top + [('.' * ((40 - w) // 2) + r).ljust(40, '.') for r in box]
    return new + ['.' * 40] * (21 - len(new)), top, h, 3 if w >= 39 else 2 if h >= 20 else 0

def out(board, top, h, count):
    rows = tuple(''.join(r) for r in board[top:top + h])
    seen.setdefault(rows, count)
    f = open('LIFE', 'a', encoding='utf-16', newline='\r\n')
    f.write('*** gen #%03d ***\n' % count + '\n'.join(rows) + '\n')
    f.close()

def period(board, top, h):
    return seen.get(tuple(''.join(r) for r in board[top:top + h]), -1)

def evolve(board):
    seen.clear()
    open('LIFE', 'wb').close()
    count = end = 0
    while not end:
        board, top, h, end = transform(board)
        if end != 1:
            end = 4 if count and period(board, top, h) != -1 else end
            out(board, top, h, count)
            clr_scr(); print('generation', count); time.sleep(0.5)
            board, count = new_gen(board), count + 1
    print('press a key'); read_key()
    return end

def start_gen():
    while key_pressed():
        read_key()
    board, c = [['.'] * 40 for _ in range(21)], Cursor()
    while True:
        if key_pressed():
            key = read_key()
            key += read_key() if key == '\0' else ''
            if key == '\x1b':
                return board
            if key == '\r':
                board[c.y - 1][c.x - 1] = '.*'[board[c.y - 1][c.x - 1] == '.']
            c.x = max(2, min(39, c.x + {'\0K': -1, '\0M': 1, '\0G': -99, '\0O': 99, '\0I': -99, '\0Q': 99}.get(key, 0)))
            c.y = max(2, min(20, c.y + {'\0H': -1, '\0P': 1, '\0I': -99, '\0Q': 99}.get(key, 0)))
        for y in range(21):
            goto_xy(1, y + 1); print(*board[y], sep='', end='') if y == c.y - 1 else write(''.join(board[y]))
        goto_xy(c.x, c.y); delay(20)

name = input('Your name? ')
print('Hello,', name)
first = start_gen()
print(len(first))
while evolve(first) != 1:
    first = start_gen()
sys.exit()
