var s: string; short: string[3]; r: Real; i: Integer; letters: array[1..3] of Char;
begin
  Writeln(7, 7:3, -7:3, 1234:2, MaxInt:6, MaxLongInt:11, -1:0);
  Writeln('a', 'a':3, 'abc':2, 'abc':5, '':2, '|');
  Writeln(True, False, True:6, False:1);
  letters := 'xyz'; Writeln(letters, letters:5);
  r := 3.14159;
  Writeln(r:0:0, ' ', r:0:2, r:8:3, -r:8:1, r:2:4, ' ', 1e10:0:1, ' ', 0.0:0:3);
  Writeln(0.5:0:0, ' ', 1.5:0:0, ' ', 2.5:0:0, ' ', 0.125:0:2, ' ', 99.999:0:2, ' ', 0.05:0:1);
  for i := -1 to 3 do Write(i:i, ','); Writeln;
  Writeln('':300, '|');
  Str(42, s); Write(s, '|'); Str(42:5, s); Write(s, '|'); Str(r:7:2, s); Write(s, '|');
  Str(123456, short); Writeln(short);
  Writeln(Output, 'named')
end.
