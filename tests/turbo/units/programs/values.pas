procedure Whole(s: string);
var n: LongInt; code: Integer;
begin Val(s, n, code); if code = 0 then Writeln(s, '=', n) else Writeln(s, '?', code) end;

procedure Fraction(s: string);
var r: Real; code: Integer;
begin Val(s, r, code); if code = 0 then Writeln(s, '=', r:0:4) else Writeln(s, '?', code) end;

begin
  Whole('0'); Whole('-12'); Whole('+12'); Whole('  12'); Whole('12 '); Whole('1 2'); Whole('007'); Whole('');
  Whole('-'); Whole('12a'); Whole('a'); Whole('1.5'); Whole('$ff'); Whole('-$10'); Whole('$'); Whole('$1G');
  Whole('2147483647'); Whole('--1'); Whole('1_0');
  Fraction('1'); Fraction('-1.5'); Fraction(' 2.5e2'); Fraction('1E-2'); Fraction('5.'); Fraction('.5');
  Fraction('1,5'); Fraction('1.5x'); Fraction('x'); Fraction(''); Fraction('1.2.3'); Fraction('-');
  Fraction('1ex')
end.
