var r: Real; w: Word;
begin
  r := 2;
  Writeln(Sqrt(r):0:8, ' ', Sin(r):0:8, ' ', Cos(r):0:8, ' ', ArcTan(r):0:8, ' ', Exp(r):0:8, ' ', Ln(r):0:8, ' ', Pi:0:8);
  r := -2.75;
  Writeln(Int(r):0:2, ' ', Frac(r):0:2, ' ', Trunc(r), ' ', Round(r), ' ', Abs(r):0:2, ' ', Sqr(r):0:4);
  w := $1234;
  Writeln(Hi(w), ' ', Lo(w), ' ', Swap(w), ' ', ParamCount, '[', ParamStr(1), ']')
end.
