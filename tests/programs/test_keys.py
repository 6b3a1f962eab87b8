from retrolife.testing import start


def test_each_key_shows_its_bytes_and_name_and_two_escs_leave():
    with start("keys") as program:
        program.press("Up", "H", "Alt+F9", "я", "Escape", "Enter", "Escape")
        shown = [line.strip() for line in program.lines if line.strip()[:1].isdigit()]
        assert shown == ["0 72 Up", "72 H", "0 112 Alt+F9", "239 я", "27 Escape", "13 Enter", "27 Escape"]
        program.press("Escape")
        assert program.exit_status == 0
