# The debugger in Pascal: from a wrong Near to a right one
# F7 runs into the error, and a step back leads to the test that let row 0 through.
Set Size 80x24
Set Language ru
Run workshop life.pas
Up
Home
Paste "var ii, jj, n: integer;" ""
Down
Paste "  n := 0;" "  for ii := i-1 to i+1 do" "    for jj := j-1 to j+1 do" "      if (ii <= NSmax) and (jj >= 1) and (jj <= NCscr) then" "        if ((ii <> i) or (jj <> j)) and (Gen[ii][jj] = '*') then" "          n := n+1;" "  Near := n"
F9
Expect "Runtime error 201"
F7
Expect "Gen[0][1] за краем"
Golden workshop-debug-pascal.golden
Screenshot workshop-debug-pascal.png
Shift+F7
Expect "1 шаг назад"
Expect "ii: 0"
Right 3
Type "(ii >= 1) and "
F9
Expect At 1 23 "√Near ►EmptyLine"
