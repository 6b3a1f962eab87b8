var f: Text; a, b: Integer; r: Real; c: Char; s: string; short: string[3]; buffer: array[1..512] of Char;
begin
  Assign(f, 'data.txt'); SetTextBuf(f, buffer); Rewrite(f);
  Writeln(f, ' 1'#9'-2  rest'); Writeln(f); Writeln(f, '  3.5e1 x');
  Writeln(f, 'abcdefg'); Writeln(f, '4 5  '); Writeln(f, '  '); Flush(f); Close(f);
  Append(f); Write(f, '6 '); Close(f);
  Reset(f);
  Readln(f, a, b); Writeln(a, b, Eoln(f), Eof(f));
  Read(f, r, c, s); Writeln(r:0:1, '[', c, '][', s, ']', Eoln(f));
  Read(f, s); Writeln('[', s, ']'); Readln(f);
  Read(f, short); Readln(f, s); Writeln(short, '|', s);
  while not SeekEoln(f) do begin Read(f, a); Write(a, ',') end; Writeln(Eof(f));
  while not SeekEof(f) do begin Read(f, a); Write(a, ';') end; Writeln(Eof(f), Eoln(f));
  Read(f, c); Readln(f, s); Read(f, a); Writeln(Ord(c), '[', s, ']', a);
  Reset(f); Read(f, a); Writeln(a); Close(f);
  Assign(Input, 'data.txt'); Reset(Input); a := 0;
  while not Eof do begin while not Eoln do begin Read(c); Inc(a) end; Readln end;
  Writeln(a)
end.
