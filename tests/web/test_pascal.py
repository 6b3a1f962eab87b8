"""Turbo Pascal in the page."""

from retrolife.assignment.templates import solution
from retrolife.dialects.pascal.dialect import PASCAL
from tests.web.browser import build, visit

PROGRAMS = {
    "life.pas": solution(PASCAL, "ru").partition("function EmptyLine")[0].encode("cp866") + b"begin end.",
    "loop.pas": b"var n: integer;\nbegin\n  while true do n := n + 1\nend.",
    "deep.pas": b"procedure P; begin\n  P\nend; begin P end.",
    "nested.pas": b"var n: integer; begin n := " + b"(n + " * 5000 + b"1" + b")" * 5000 + b" end.",
}


def test_a_step_is_checked_and_no_program_brings_the_page_down(playwright, tmp_path):
    path = build(tmp_path / "page.html", "workshop", "life.pas", files=PROGRAMS)
    with visit(playwright, path, tmp_path / "profile") as tab:
        tab.say_name("pupil")
        tab.sees("function Near")
        tab.press("F9")
        tab.sees("√Near")
        tab.press("Alt+x")
        tab.command("workshop deep.pas --run")
        tab.sees("deep.pas:2: A routine calls itself")
        tab.command("workshop nested.pas --run")
        tab.sees("nested too deeply")
        tab.command("workshop loop.pas")
        tab.sees("while true")
        tab.press("Ctrl+r")
        tab.until("!text.includes('while true')")
        tab.press("Ctrl+c")
        tab.sees("while true")
