uses Dos;
var moment: DateTime; time: LongInt; dir: DirStr; name: NameStr; ext: ExtStr; f: Text; raw: file;
  found: SearchRec; total: LongInt;

procedure Split(path: string);
begin FSplit(path, dir, name, ext); Writeln(dir, '|', name, '|', ext) end;

begin
  with moment do begin Year := 1996; Month := 2; Day := 29; Hour := 23; Min := 58; Sec := 57 end;
  PackTime(moment, time); FillChar(moment, SizeOf(moment), 0); UnpackTime(time, moment);
  with moment do Writeln(time, ' ', Year, ' ', Month, ' ', Day, ' ', Hour, ' ', Min, ' ', Sec);
  Split('life.pas'); Split('life'); Split('a/b.c/life.p'); Split('a/b.c/life'); Split('');
  Assign(f, 'one.txt'); Write(TextRec(f).Mode = fmClosed);
  Rewrite(f); Write(TextRec(f).Mode = fmOutput); Write(f, 'four');
  Reset(f); Write(TextRec(f).Mode = fmInput); Close(f); Writeln(TextRec(f).Mode = fmClosed, TextRec(f).Name[2]);
  Assign(raw, 'two.txt'); Rewrite(raw, 8); BlockWrite(raw, moment, 1);
  Writeln(FileRec(raw).Mode = fmInOut, FileRec(raw).RecSize); Close(raw);
  total := 0; FindFirst('*.txt', Archive, found);
  while DosError = 0 do begin Inc(total, found.Size); FindNext(found) end;
  Writeln(total, ' ', DosError); FindClose(found);
  Writeln('[', FSearch('absent', ''), ']', FSearch('one.txt', ''))
end.
