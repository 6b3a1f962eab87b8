import json

import pytest
from PIL import Image

from retrolife.drivers.headless import HeadlessDriver
from tests.tapes.playing import played, tape_in

DRAWN = "Run edit --pure ; Enter ; Right ; Enter ; Scan 77 ; Enter ; Up"
WRITTEN = "Run run blinker --dos"


@pytest.mark.parametrize(
    ("start", "true", "false", "message"),
    [
        (DRAWN, '"стрелки"', '"стрелка"', 'the nearest is "стрелки"'),
        (DRAWN, r"/^\.\*{3}\.+$/", r"/\*{4}/", "is not on the screen"),
        (DRAWN, 'No "****"', 'No "***"', '"***" is on the screen'),
        (DRAWN, 'At 2 2 "***"', 'At 2 2 "*.*"', 'expected "*.*" at 2,2, found "***"'),
        (DRAWN, r"At 3 2 /\*+\./", 'At 41 2 "."', "41,2 is outside the 40x25 screen"),
        (DRAWN, 'No At 1 2 "*"', 'No At 2 2 "*"', "is on the screen at 2,2"),
        (DRAWN, "Colour 1 1 Black on LightGray", "Color 1 22 70h", "found 07h (LightGray on Black)"),
        (DRAWN, "Cursor 4 2", "Cursor Hidden", "found the cursor at 4,2"),
        (DRAWN, "Mode 40x25", "Mode 80x25", "found mode 40x25"),
        (DRAWN, "Keys 0 72", "Keys 72", "expected 72, found 0 72"),
        (DRAWN, "Running", "Exit 0", "found the program running"),
        (DRAWN, "No File LIFE", "File LIFE", "there is no file LIFE"),
        (WRITTEN, 'File LIFE "Поколение 2\\n"', 'File LIFE "Поколение 3"', "LIFE does not contain"),
        (WRITTEN, "No File LIFE /ие 3$/", "No File LIFE /ие 2$/", "LIFE contains"),
        (WRITTEN, "File LIFE", f"File {'n' * 300} /./", "there is no file nnn"),
        (WRITTEN, "Exit 0", "Exit 2", "found exit status 0"),
    ],
)
def test_each_expectation_can_pass_and_can_fail(start, true, false, message, tmp_path):
    outcome = played(tape_in(tmp_path, f"{start} ; Expect {true} ; Expect {false}"))
    assert outcome.checks == 1, outcome.report
    assert f": Expect {false[:100]}" in outcome.report and message in outcome.report


def test_a_failure_marks_the_difference(tmp_path):
    report = played(tape_in(tmp_path, f'{DRAWN} ; Expect At 2 2 "*.*"'), language="ru").report
    assert "a.tape:8: " in report and "ожидалось" in report
    assert f"  2|.***{'.' * 36}|\n          ^\n" in report


def test_fixtures_and_file_equality(tmp_path):
    (tmp_path / "in/deep").mkdir(parents=True)
    (tmp_path / "in/deep/p.cells").write_bytes(b"OO\nOO\n")
    (tmp_path / "model").write_bytes(b"OO\nO.\n")
    lines = "Fixture in ; Fixture in/deep/p.cells q ; Placeholder big 5000000000 ; Run edit in/deep/p.cells"
    checks = (
        'Expect "**" ; Expect File big ; Expect File q Equals in/deep/p.cells ; Expect File q Equals model'
    )
    outcome = played(tape_in(tmp_path, f"{lines} ; {checks}"))
    assert outcome.checks == 3
    assert 'q differs from model at line 2: expected "O.\\n", found "OO\\n"' in outcome.report


def test_runs_share_a_folder_and_settings(tmp_path):
    lines = 'Set Language ru ; Set Size 60x20 ; Run run glider ; Expect "Что осталось" ; Run convert LIFE'
    assert not played(tape_in(tmp_path, f"{lines} ; Expect Exit 0 ; Expect Mode 60x20")).failure


def test_a_program_cannot_leave_its_folder(tmp_path):
    outcome = played(tape_in(tmp_path, f'Run run glider -o "{tmp_path.as_posix()}/LIFE"'))
    assert "ended with exit status 2" in outcome.report and not (tmp_path / "LIFE").exists()


def test_keys_after_the_end_fail(tmp_path):
    assert "already ended: exit status 0" in played(tape_in(tmp_path, "Run run glider ; Enter")).report


def test_the_seed_decides_what_is_random(tmp_path):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        played(tape_in(tmp_path, f"Set Seed {seed} ; F7 ; Enter ; Screenshot {name}.txt"))
    a, b, c = ((tmp_path / f"{name}.txt").read_text("utf-8") for name in "abc")
    assert a == b != c


def test_only_sleep_wait_and_typing_speed_pass_time(tmp_path):
    lines = (
        'Run edit r-pentomino ; Escape ; Sleep 1s ; Expect "Generation 8 " ; Wait /Generation 9 / ; '
        'Set TypingSpeed 250ms ; Insert 2 ; Expect "Generation 13 " ; Wait@1s "Generation 30"'
    )
    outcome = played(tape_in(tmp_path, lines))
    assert (outcome.checks, outcome.failure.step.number) == (3, 9)
    assert "Generation 21 " in outcome.report


def test_a_long_sleep_on_a_still_screen_fits_the_time_limit(tmp_path):
    assert played(tape_in(tmp_path, "Sleep 1000m ; Expect Running")).checks == 1


@pytest.mark.parametrize(
    "endless",
    [
        "Right 1000000 ; " * 50,
        "F11 1000000 ; " * 500,
        "Run kaleidoscope ; Sleep 1000m ; " * 50,
        "Expect /(.*)*(.*)*x{9}/",
    ],
    ids=["keys", "silent keys", "animation", "regex"],
)
def test_a_tape_always_ends(endless, tmp_path):
    assert "time limit of 0.2 s" in played(tape_in(tmp_path, f"Set TimeLimit 200ms ; {endless}")).report


class Broken:
    def __init__(self, *_):
        pass

    def launch(self, arguments):
        while arguments == ("spin",):
            pass
        raise ZeroDivisionError


@pytest.mark.parametrize(("program", "message"), [("spin", "time limit"), ("fall", "crashed: ZeroDivision")])
def test_a_program_that_spins_or_crashes_fails_its_tape(program, message, tmp_path):
    tape = tape_in(tmp_path, f"Set TimeLimit {'100ms' if program == 'spin' else '60s'} ; Run {program}")
    assert message in played(tape, lambda *given: HeadlessDriver(Broken, *given)).report


def test_a_golden_is_written_only_by_update(tmp_path):
    tape = tape_in(tmp_path, f"{DRAWN} ; Golden sub/a.golden")
    assert "there is no golden" in played(tape).report and not (tmp_path / "sub").exists()
    assert "wrote sub/a.golden" in played(tape, update=True).report
    assert played(tape).report == "ok   a.tape: 1 check"


@pytest.mark.parametrize(
    ("start", "old", "new", "message"),
    [
        (DRAWN, ".***.", ".*.*.", 'expected "." at 3,2, found "*"'),
        (DRAWN, "07*40", "07*39 1E*1", "expected 1Eh (Yellow on Blue) at 40,22"),
        (DRAWN, "cursor 4 2", "cursor hidden", "expected the cursor hidden"),
        (DRAWN, "07*40", "07*41", "damaged"),
        (DRAWN, "golden 1", "golden 3", "not a golden of version 1 or 2"),
        ("Run kaleidoscope", "sha256 ", "sha256 0", "expected pixels"),
    ],
)
def test_a_golden_notices(start, old, new, message, tmp_path):
    tape, golden = tape_in(tmp_path, f"{start} ; Golden a.golden"), tmp_path / "a.golden"
    played(tape, update=True)
    golden.write_text(golden.read_text("utf-8").replace(old, new), "utf-8")
    assert message in played(tape).report


def test_update_never_makes_a_golden_of_another_file(tmp_path):
    (tmp_path / "life.pas").write_text("begin end.")
    assert "is not a golden" in played(tape_in(tmp_path, "Golden life.pas"), update=True).report
    assert (tmp_path / "life.pas").read_text("utf-8") == "begin end."


@pytest.mark.parametrize("line", ["Screenshot a.txt", "Screenshot a.png", "Output a.gif", "Output a.cast"])
def test_a_picture_is_replaced_only_by_update(line, tmp_path):
    tape, picture = tape_in(tmp_path, f"Enter ; {line}"), tmp_path / line.split()[1]
    picture.write_bytes(b"old")
    assert "kept the old" in played(tape).report and picture.read_bytes() == b"old"
    assert "wrote" in played(tape, update=True).report and len(picture.read_bytes()) > 500


def test_films_pace_the_keys_and_leave_out_what_is_hidden(tmp_path):
    lines = "Output a.gif ; Output a.cast ; Right ; Hide ; Right 5 ; Sleep 9s ; Show ; Down@400ms ; Sleep 1s"
    assert not played(tape_in(tmp_path, lines)).failure
    _, *events = map(json.loads, (tmp_path / "a.cast").read_text("utf-8").splitlines())
    assert [event[0] for event in events] == [0, 0.15, 0.55, 1.55]
    with Image.open(tmp_path / "a.gif") as film:
        assert (film.size, film.n_frames) == ((720, 400), 3)


def test_headless_no_shown_fails_on_what_is_on_the_screen(tmp_path):
    assert played(tape_in(tmp_path, 'Expect No Shown "cells 0"')).failure
