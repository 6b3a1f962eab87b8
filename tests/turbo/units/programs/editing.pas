var s: string; short: string[5]; i: Integer; c: Char;
begin
  s := 'abcdef';
  for i := 1 to 8 do Write(Copy(s, i, 2), ','); Writeln(Copy(s, 2, 0), Copy(s, 2, -1), Copy(s, 0, 2), Copy(s, 3, 999));
  Writeln(Pos('cd', s), Pos('x', s), Pos('', s), Pos(s, s), Pos('abcdefg', s), Pos('f', s));
  for i := 0 to 5 do begin s := 'abc'; Insert('XY', s, i); Write(s, ',') end; Writeln;
  short := 'abcd'; Insert('XYZ', short, 2); Writeln(short);
  s := 'ab'; Insert(s, s, 2); Writeln(s);
  for i := 0 to 5 do begin s := 'abcd'; Delete(s, i, 2); Write(s, ',') end; Writeln;
  s := 'abcd'; Delete(s, 2, 0); Delete(s, 2, -1); Write(s); Delete(s, 2, 999); Writeln(s);
  for c := '_' to '|' do Write(UpCase(c)); Writeln(Ord(UpCase(#160)));
  s := ''; for i := 1 to 300 do s := s + 'x'; Insert('ab', s, 1); Writeln(Length(s), Copy(s, 1, 3));
  FillChar(s, 4, '-'); s[0] := #3; Writeln(s);
  s := 'abcdef'; Move(s[1], s[2], 4); Write(s); Move(s[3], s[1], 4); Move(s[1], s[2], 0); Writeln(s)
end.
