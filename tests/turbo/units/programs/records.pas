type Pupil = record Name: string[7]; Age: Integer end;
var f: file of Pupil; p: Pupil; raw: file; bytes: array[1..300] of Byte; done: Word; i: Integer;
begin
  Assign(f, 'class.dat'); Rewrite(f); Writeln(Eof(f), FileSize(f), FilePos(f));
  for i := 1 to 5 do begin FillChar(p, SizeOf(p), 0); p.Name := Chr(96 + i); p.Age := 10 * i; Write(f, p) end;
  Writeln(Eof(f), FileSize(f), FilePos(f));
  Seek(f, 1); Read(f, p); Writeln(p.Name, p.Age, Eof(f), FilePos(f)); Close(f);
  Reset(f); Seek(f, 2); Write(f, p); Seek(f, 4); Truncate(f); Writeln(Eof(f), FileSize(f));
  Seek(f, 6); Writeln(Eof(f), FileSize(f), FilePos(f)); Write(f, p); Writeln(FileSize(f));
  Seek(f, 0); while not Eof(f) do begin Read(f, p); Write(p.Age, ',') end; Writeln; Close(f);
  Rename(f, 'other.dat'); Reset(f); Writeln(FileSize(f)); Close(f);
  Assign(raw, 'other.dat'); Reset(raw, 1); BlockRead(raw, bytes, 300, done); Writeln(done, ' ', bytes[9], Eof(raw));
  Reset(raw, 16); BlockRead(raw, bytes, 2); Write(FileSize(raw), FilePos(raw));
  BlockRead(raw, bytes, 9, done); Writeln(done); Close(raw);
  Rewrite(raw); BlockWrite(raw, bytes, 2, done); Write(done, FileSize(raw)); Reset(raw, 1); Writeln(' ', FileSize(raw));
  Close(raw); Erase(raw);
  {$I-} Reset(raw); Writeln(IOResult)
end.
