"""What a step does on random input, found with none of the workshop's code: a driver and a Crt of its own.

Two programs behave alike if they print the same here. A header counts only by its number.
"""

import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

PYTHON_DRIVER = r"""
import random, sys, types
step, text = sys.argv[1], open("p.py", encoding="utf-8").read()
random.seed(7)
screen, at, keys = [" "] * 1000, [0], []
def write(*values):
    for c in "".join(map(str, values)):
        if c != "\n": screen[at[0]] = c
        at[0] += 40 - at[0] % 40 if c == "\n" else 1
        if at[0] >= 1000: screen[:], at[0] = screen[40:] + [" "] * 40, at[0] - 40
def goto_xy(x, y):
    if 1 <= x <= 40 and 1 <= y <= 25: at[0] = y * 40 + x - 41
def clr_scr(*_): screen[:], at[0] = [" "] * 1000, 0
def read_key():
    if keys[-1][1]: print(hash("".join(screen[:840])), at)
    return keys.pop()[0]
crt = sys.modules["retrolife.crt"] = types.ModuleType("crt")
vars(crt).update(write=write, write_ln=lambda *v: write(*v, "\n"), goto_xy=goto_xy, clr_scr=clr_scr,
    text_mode=clr_scr, read_key=read_key, text_color=id, text_background=id, CO40=1, BLACK=0, LIGHT_GRAY=7)
p = {"__name__": "p"}
exec(text, p)
def board(most_h=21, most_w=40):
    h, w = (random.choice([random.randint(1, n), max(1, n - random.randint(0, 2))]) for n in (most_h, most_w))
    top, left = random.randint(0, 21 - h), random.randint(0, 40 - w)
    full = random.choice([0, .05, .4, .4, .8])
    return [[".*"[top <= i < top + h and left <= j < left + w and random.random() < full] for j in range(40)]
            for i in range(21)]
def show(gen): print(*map("".join, gen))
def life(): print(open("LIFE", encoding="utf-8").read())
for turn in range({"near": 60, "new_gen": 60, "evolve": 24, "start_gen": 6}.get(step, 400)):
    gen = board(4, 5) if step == "evolve" and turn % 3 else board(3, 2) if step == "period" else board()
    if step == "evolve" and turn == 1: gen = [[".*"[i < 2 > j] for j in range(40)] for i in range(21)]
    if step == "near": print([p[step](i, j, gen) for i in range(21) for j in range(40)])
    if step.startswith("empty"): print([p[step](n, gen) for n in range(21 if "line" in step else 40)])
    if step == "new_gen": show(p[step](gen)); show(gen)
    if step == "transform":
        new, *numbers = p[step](gen)
        print(1) if numbers[2] == 1 else (show(new), print(numbers))
    if step in ("out", "period"):
        if turn % 16 == 0: open("LIFE", "w").close(); count = 0
        gen, i1, h, end = p["transform"](gen)
        twin = p["period"](gen, i1, h) if count and end != 1 and step == "period" else -1
        print(twin)
        if twin == -1 and end != 1: p["out"](gen, i1, h, count); count += 1
        if turn % 16 == 15: life()
    if step == "evolve": print(p[step](gen)); life()
    if step == "start_gen":
        keys[:] = [("\x1b", 1)]
        for _ in range(400):
            code = chr(random.choice([72, 80, 75, 77] * 5 + [71, 79, 73, 81, 59, 82, 13]))
            keys += [(code, 1)] if code == "\r" or random.random() < .1 else [(code, 0), ("\0", 1)]
            keys += [("\r", 1)] * (random.random() < .3)
        clr_scr(); show(p[step]()); print(len(keys))
"""

PASCAL_CRT = """unit Crt; interface
const CO40 = 1; Black = 0; LightGray = 7;
var Screen: array[0..999] of char; At, Left: longint;
procedure ClrScr; procedure GotoXY(x, y: longint); function ReadKey: char;
procedure TextColor(c: byte); procedure TextBackground(c: byte); procedure NormVideo;
implementation
const Codes = 'HPKMHPKMHPKMHPKMHPKMGOIQ;R';
var Second: boolean;
procedure ClrScr; begin FillChar(Screen, 1000, ' '); At := 0 end;
procedure GotoXY(x, y: longint); begin if (x in [1..40]) and (y in [1..25]) then At := y * 40 + x - 41 end;
procedure TextColor(c: byte); begin end; procedure TextBackground(c: byte); begin end;
procedure NormVideo; begin end;
function ReadKey: char; var i, sum: longint;
begin
  ReadKey := Codes[1 + random(Length(Codes))];
  if Second then begin Second := false; exit end;
  sum := 0; for i := 0 to 839 do sum := sum + (i + 1) * ord(Screen[i]);
  writeln(StdErr, sum, ' ', At); dec(Left);
  if Left < 0 then halt(1) else if Left = 0 then ReadKey := #27
  else case random(10) of 0..2: ReadKey := #13; 3: ; else begin ReadKey := #0; Second := true end end
end;
procedure Put(var F: TextRec); var i: longint;
begin
  for i := 0 to F.BufPos - 1 do begin
    if F.BufPtr^[i] = #10 then At := At + 40 - At mod 40 else begin Screen[At] := F.BufPtr^[i]; inc(At) end;
    if At >= 1000 then begin Move(Screen[40], Screen[0], 960); At := At - 40 end
  end;
  F.BufPos := 0
end;
begin TextRec(Output).InOutFunc := @Put; TextRec(Output).FlushFunc := @Put end.
"""

PASCAL_DRIVER = """
procedure Fill(var G: tGen; MostH, MostW: integer); var h, w, top, left, full, i, j: integer;
begin
  h := 1 + random(MostH); w := 1 + random(MostW); full := random(5) * random(20);
  if random(2) = 0 then h := MostH - random(3); if random(2) = 0 then w := MostW - random(2) - random(2);
  if random(4) = 0 then h := 1; if random(6) = 0 then w := 1;
  top := random(22 - h); left := random(41 - w);
  if random(2) = 0 then top := random(2) * (21 - h); if random(2) = 0 then left := random(2) * (40 - w);
  for i := 1 to 21 do G[i] := StringOfChar('.', 40);
  for i := 1 to h do for j := 1 to w do if random(100) < full then G[top + i][left + j] := '*'
end;
procedure Show(var G: tGen); var i: integer; begin for i := 1 to 21 do writeln(StdErr, G[i]) end;
procedure ShowLife; var F: text; S: string;
begin assign(F, 'LIFE'); reset(F);
  while not eof(F) do begin readln(F, S); writeln(StdErr, S) end; close(F) end;
var A, B: tGen; Step: string; turn, i, j, I1, H, E, Count, Twin: integer;
begin
  RandSeed := 7; Step := ParamStr(1);
  if (Step = 'out') or (Step = 'period') then begin assign(Fout, 'LIFE'); rewrite(Fout) end;
  for turn := 0 to 399 do begin
    Fill(A, 21, 40); Fill(B, 21, 40); I1 := -5; H := -5; E := -5;
    if Step = 'near' then for i := 1 to 21 do for j := 1 to 40 do write(StdErr, Near(i, j, A));
    if Step = 'empty_line' then for i := 1 to 21 do write(StdErr, EmptyLine(i, A));
    if Step = 'empty_col' then for j := 1 to 40 do write(StdErr, EmptyCol(j, A));
    if Step = 'new_gen' then begin NewGen(A, B); Show(A); Show(B) end;
    if Step = 'transform' then begin
      Transform(A, B, I1, H, E); writeln(StdErr, E);
      if E <> 1 then begin Show(B); writeln(StdErr, I1, ' ', H) end
    end;
    if (Step = 'out') or (Step = 'period') then begin
      if turn mod 16 = 0 then begin close(Fout); rewrite(Fout); Count := 0 end;
      if (Step = 'period') and (turn mod 5 > 0) then Fill(A, 3, 3);
      Transform(A, B, I1, H, E); Twin := -1;
      if (Step = 'period') and (Count > 0) and (E <> 1) then begin Twin := -5; Period(B, I1, H, Twin) end;
      writeln(StdErr, Twin);
      if (Twin = -1) and (E <> 1) then begin OutGen(B, I1, H, Count); inc(Count) end;
      if turn mod 16 = 15 then begin close(Fout); ShowLife; append(Fout) end
    end;
    if (Step = 'evolve') and (turn < 60) then begin
      if turn mod 3 > 0 then Fill(A, 4, 5);
      if turn = 1 then for i := 1 to 21 do A[i] := StringOfChar('.', 40);
      if turn = 1 then for i := 3 to 4 do for j := 3 to 4 do A[i][j] := '*';
      writeln(StdErr, Evolve(A)); ShowLife
    end;
    if (Step = 'start_gen') and (turn < 6) then begin
      ClrScr; Left := 500; StartGen(B); Show(B); writeln(StdErr, Left)
    end
  end
end.
"""


def behaviour(text, dialect, step, seconds=20):
    """None if it does not compile."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        if dialect == "python":
            try:
                compile(text, "p.py", "exec")
            except SyntaxError:
                return None
            (folder / "p.py").write_text(text, encoding="utf-8")
            command = [sys.executable, "-S", "-c", PYTHON_DRIVER, step]
        else:
            (folder / "crt.pas").write_text(PASCAL_CRT)
            (folder / "p.pas").write_text(text[: text.index("\nvar Start")] + PASCAL_DRIVER, encoding="utf-8")
            if subprocess.run(["fpc", "-Cr", "p.pas"], cwd=folder, capture_output=True).returncode:
                return None
            command = ["./p", step]
        limited = [
            "sh",
            "-c",
            f'ulimit -t {seconds}; ulimit -f 40000; ulimit -c 0; exec "$@"',
            "sh",
            *command,
        ]
        done = subprocess.run(limited, cwd=folder, capture_output=True, env={"PYTHONHASHSEED": "0"})
    return "fails" if done.returncode else re.sub(rb"(?m)^[^\n\d.*]*(?=\d+$)", b"", done.stdout + done.stderr)
