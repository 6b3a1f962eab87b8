{$mode objfpc}{$H+}
// Right: SysUtils, rows of characters, a forward heading, nested routines, a record, and an empty row
// that the main block makes. (* begin end *)
program Modern(input, output);
uses SysUtils, Math, Crt;
label Again;
type tGen = array[1..21, 1..40] of char;
     tBox = record case boolean of true: (Top, Left, Bottom, Right: integer); false: (All: array[1..4] of integer) end;
var Fout: text; Blank: tGen; Seen: array of string; Step, Answer: integer;

function EmptyLine(i: integer; var Gen: tGen): boolean; forward;

function NEAR(y, x: integer; var G: tGen): integer;
  function Alive(a, b: integer): integer;
  begin if InRange(a, 1, 21) and InRange(b, 1, 40) then Result := Ord(G[a, b] = '*') else Result := 0 end;
var Period: integer;
begin
  Result := -Alive(y, x);
  for Period := 0 to 8 do Result += Alive(y - 1 + Period div 3, x - 1 + Period mod 3)
end;

function EmptyLine(i: integer; var Gen: tGen): boolean;
var c: char;
begin Result := true; for c in Gen[i] do if c = '*' then Result := false end;

function EmptyCol(j: integer; const Gen: tGen): boolean;
var i: integer;
begin i := 1; repeat Result := Gen[i, j] = '.'; Inc(i) until not Result or (i > 21) end;

procedure NewGen(var Old, New: tGen);
var i, j: integer;
begin
  New := Blank; writeln('move; begin');
  for i := 1 to 21 do for j := 1 to 40 do
    case Near(i, j, Old) of 2: New[i, j] := Old[i, j]; 3: New[i, j] := '*' end
end;

procedure Transform(var Gen2, Gen1: tGen; var I1, H, SignEnd: integer);
var Box: tBox; i, W: integer;
begin
  with Box do begin
    Top := 99; Left := 99; Bottom := 0; Right := 0;
    for i := 1 to 21 do if not EmptyLine(i, Gen2) then begin Top := Min(Top, i); Bottom := i end;
    for i := 1 to 40 do if not EmptyCol(i, Gen2) then begin Left := Min(Left, i); Right := i end;
    H := Bottom - Top + 1; W := Right - Left + 1; I1 := (21 - H) div 2 + 1; Gen1 := Blank;
    SignEnd := IfThen(Bottom = 0, 1, IfThen(W > 38, 3, IfThen(H > 19, 2, 0)));
    for i := Top to Bottom do Move(Gen2[i, Left], Gen1[I1 + i - Top, (40 - W) div 2 + 1], W)
  end
end;

function Joined(var Gen: tGen; I1, H: integer): string;
var i: integer;
begin Result := ''; for i := I1 to I1 + H - 1 do Result := Result + Gen[i] + #13#10 end;

procedure OutGen(var Gen: tGen; I1, H, Count: integer);
begin
  SetLength(Seen, Count + 1); Seen[Count] := Joined(Gen, I1, H);
  write(Fout, Format('Поколение №%d'#13#10, [Count]), Seen[Count])
end;

procedure Period(var Gen: tGen; I1, H: integer; var CountP: integer);
begin CountP := High(Seen); while (CountP >= 0) and (Seen[CountP] <> Joined(Gen, I1, H)) do Dec(CountP) end;

function Evolve(var Gen2: tGen): integer;
var Gen1: tGen; Count, Twin, I1, H: integer;
begin
  rewrite(Fout); Seen := nil; Count := 0;
  repeat
    Transform(Gen2, Gen1, I1, H, Result);
    if Result = 1 then break;
    Period(Gen1, I1, H, Twin); if Twin >= 0 then Result := 4;
    OutGen(Gen1, I1, H, Count); NewGen(Gen1, Gen2); Inc(Count); Delay(200)
  until Result > 0;
  writeln('Конец'); repeat until KeyPressed
end;

procedure StartGen(var Gen: tGen);
var x, y: integer; Key: char;
begin
  Gen := Blank; TextAttr := $70; ClrScr;
  for y := 1 to 21 do write(Gen[y]);
  GotoXY(2, 2);
  repeat
    repeat until KeyPressed;
    x := WhereX; y := WhereY; Key := ReadKey;
    if Key = #13 then begin Gen[y, x] := Chr(Ord('*') + Ord('.') - Ord(Gen[y, x])); write(Gen[y, x]) end;
    if Key = #0 then
      case ReadKey of
        'H': Dec(y); 'P': Inc(y); 'K': Dec(x); 'M': Inc(x); 'G': x := 0; 'O': x := 40;
        'I': begin x := 0; y := 0 end; 'Q': begin x := 40; y := 21 end
      end;
    GotoXY(EnsureRange(x, 2, 39), EnsureRange(y, 2, 20))
  until Key = #27
end;

var Start: tGen;
begin
  FillChar(Blank, SizeOf(Blank), '.'); assign(Fout, 'LIFE'); TextMode(CO40);
  Again: StartGen(Start); Answer := Evolve(Start); close(Fout);
  if ReadKey = 'y' then goto Again
end.
