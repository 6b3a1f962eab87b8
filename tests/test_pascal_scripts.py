"""A Pascal program under a tape, and under `retrolife.testing`."""

from retrolife.testing import script


def written(folder, text, name="game.pas"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def test_it_takes_keys_and_waits_on_a_virtual_clock(tmp_path):
    text = "uses Crt; begin write('Имя? ', ReadKey); Delay(60000); write(' готово'); Halt(3) end."
    with script(written(tmp_path, text)) as program:
        program.type("Я")
        program.wait_for("Имя? Я")
        program.advance(60_000)
        program.wait_for("готово")
        assert program.exit_status == 3


def test_an_error_is_on_the_screen_with_its_place(tmp_path):
    with script(written(tmp_path, "begin\n  write(1 +)\nend.")) as program:
        program.wait_for("game.pas:2:12:")
        assert program.exit_status == 1 and "(Error 42)" in program.output
    with script(written(tmp_path, "var n: byte; begin\n  write(1 div n)\nend."), language="ru") as program:
        program.wait_for("game.pas:2: Деление на ноль.")
        assert program.exit_status == 200


def test_randomize_gives_the_same_each_time(tmp_path):
    path, seen = written(tmp_path, "begin Randomize; write(Random(30000), ' ', Random(30000)) end."), []
    for _ in range(2):
        with script(path) as program:
            seen.append(program.lines[0].split())
    assert seen[0] == seen[1] and len(set(seen[0])) == 2


def test_it_has_its_units_beside_it_and_its_files_in_the_folder(tmp_path):
    folder = tmp_path / "work"
    folder.mkdir()
    (folder / "input.txt").write_text("20 22")
    written(tmp_path, "unit Names; interface const Given = 'INPUT.TXT'; implementation end.", "NAMES.PAS")
    text = """uses Names; var a, b: integer;
    begin assign(input, Given); reset(input); assign(output, 'output.txt'); rewrite(output);
    read(a, b); writeln(a + b) end."""
    with script(written(tmp_path, text), folder=folder) as program:
        assert program.exit_status == 0
    assert (folder / "output.txt").read_bytes() == b"42\r\n"
