{$I-}
var f, g: Text; numbers: file of Integer; n, first: Integer; isAtEnd: Boolean;

procedure Show(what: string);
var number: Integer;
begin number := IOResult; Writeln(what, ' ', number) end;

begin
  Reset(f); Show('not assigned');
  Assign(f, 'absent'); Reset(f); Show('reset'); Show('asked again');
  Append(f); Show('append'); Erase(f); Show('erase'); Rename(f, 'other'); Show('rename');
  Close(f); Show('close'); Write(f, 1); Show('write'); Read(f, n); Show('read');
  Assign(f, 'words'); Rewrite(f); Read(f, n); Show('read what is written');
  Writeln(f, '12x 7'); Reset(f); Write(f, 1); Show('write what is read'); Flush(f); Show('flush');
  Read(f, n); Show('no number');
  Close(f); Close(f); Show('close twice');
  Assign(numbers, 'numbers'); Seek(numbers, 0); Show('seek'); Rewrite(numbers); Read(numbers, n); Show('past the end');
  Assign(g, 'absent'); Reset(g); first := InOutRes;
  Writeln('never seen'); isAtEnd := Eof(g); Assign(g, 'words'); Show('kept');
  Reset(g); Show('assigned meanwhile'); Writeln(first, isAtEnd)
end.
