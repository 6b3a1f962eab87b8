{$F+}
var before: Pointer; zero: Integer;

procedure Last;
begin Writeln('last ', ExitCode, ErrorAddr = nil) end;

procedure First;
begin ExitProc := before; Writeln('first ', ExitCode, ErrorAddr = nil); ErrorAddr := nil; ExitCode := 0 end;

begin
  ExitProc := @Last; before := ExitProc; ExitProc := @First;
  zero := 0; Writeln(1 div zero);
  Writeln('never seen')
end.
