"""Programs with mistakes, and the commands that both monkeys give the debugger."""

from pathlib import Path

_PUPILS = Path(__file__).parent / "data/pupils"

_SHORT_PYTHON = """from retrolife.crt import *
board = [["."] * 12 for _ in range(6)]
def fill(row, depth):
    for column in range(3):
        board[row][column - 1] = "*"
    return fill(row + 2, depth + 1)
name = "фишка\\t" * 30
with open("notes.txt", "w") as file:
    write_ln(name)
    file.write(str(key_pressed()))
fill(0, 0)
"""
_SHORT_PASCAL = """{$R+} uses Crt;
var Board: array[1..6, 1..12] of char; Name: string; Notes: text;
procedure Fill(Row, Depth: integer);
var Column: integer;
begin
  for Column := 1 to 3 do
    Board[Row, Column] := '*';
  Fill(Row + 2, Depth + 1)
end;
begin
  FillChar(Board, SizeOf(Board), '.'); Name := 'фишка'#9;
  Assign(Notes, 'notes.txt'); Rewrite(Notes);
  WriteLn(Notes, KeyPressed);
  Fill(1, 0)
end.
"""
_DRAWING = """uses Crt, Graph;
var Driver, Mode, Row: integer;
begin
  Driver := Detect; InitGraph(Driver, Mode, '');
  for Row := 1 to 4 do
    Circle(300, 200, Row * 20);
  if ReadKey = #27 then Halt;
  repeat
    Row := Row
  until false
end.
"""


def _first_step(name, second, right, wrong):
    """Only the first step is written, so a check is short."""
    return (_PUPILS / name).read_text("utf-8").partition(second)[0].replace(right, wrong)


PROGRAMS = {
    "short.py": _SHORT_PYTHON,
    "short.pas": _SHORT_PASCAL,
    "drawing.pas": _DRAWING,
    "wrong.py": _first_step("plain.py", "def empty_line", "0 <= ii < ROWS", "ii < ROWS"),
    "wrong.pas": _first_step("plain.pas", "function EmptyLine", "n := n+1", "n := n+2") + "begin end.\n",
}

_COMMANDS = (
    *["F7", "F7 F7 F7", "F7 F7 F7 F7 F7 F7", "F7 F8 F8", "Shift+F7", "Shift+F7 Shift+F7", "Shift+F8"] * 2,
    *("Ctrl+R", "F7 Ctrl+R", "Ctrl+C", "Ctrl+C", "Ctrl+F8", "Alt+Q", "F9", "F9 Escape F7", "Escape", "Enter"),
    *("Down Down Down", "Up Up", "Ctrl+Right", "Ctrl+Home", "Down F4", "Alt+L"),
    *("Alt+W ? Enter", "Alt+V ? Enter Escape", "Alt+V ? Enter Enter Escape Escape", "Shift+F4 ? Enter"),
    *("Ctrl+F3 Down Enter", "Alt+F5 Escape", "Alt+F5 Space", "Alt+R Up Up Up Enter Enter"),
    *("Ctrl+F1 Down Escape", "Ctrl+Right Ctrl+F1 w r Enter PageDown Escape Escape"),
    *("Alt+N o Enter ? Enter Right Enter Escape", "Alt+N n Enter ? Enter Enter Escape"),
)
_EXPRESSIONS = ("row", "row>1", "board", "board[1]", "gen[i]", "name", "n+1", "1/0", "fill(1,1)", "(", "ё")


def phrase(dice):
    """The names of some keys."""
    return dice.choice(_COMMANDS).replace("?", " ".join(dice.choice(_EXPRESSIONS))).split()
