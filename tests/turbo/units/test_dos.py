import os
from datetime import datetime

import pytest

from tests.turbo.units.machine import ROOM, printed


def shown(statements):
    variables = "a, b, c, d: Word; found: SearchRec; f: file; time: LongInt; moment: DateTime; isOn: Boolean;"
    return printed(f"uses Crt, Dos; var {variables} begin {statements} end.")


def test_the_clock_is_the_computers():
    before = datetime.now()
    told = shown("GetDate(a, b, c, d); Write(a, ' ', b, ' ', c, ' ', d)")
    assert told in [f"{now.year} {now.month} {now.day} {now:%w}" for now in (before, datetime.now())]


def test_the_clock_is_set_for_this_program_and_moves_on_by_a_delay():
    statements = """SetTime(23, 30, 0, 0); SetDate(1996, 2, 28); SetDate(1995, 2, 29); SetTime(24, 0, 0, 0);
      Delay(3600000); GetDate(a, b, c, d); Write(a, ' ', b, ' ', c, ' ', d);
      GetTime(a, b, c, d); Write(a:2, b:3)"""
    assert shown(statements) == "1996 2 29 4 0 30"


def test_a_loop_may_wait_for_the_clock():
    assert shown("SetTime(1, 0, 0, 0); repeat GetTime(a, b, c, d) until c >= 20; Write(a, b)") == "10"


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("*.*", "A.PAS A LONG NAME.TXT LIFE ПОЛЕ.TXT "),
        (r"c:\tp\*.Txt", "A LONG NAME.TXT ПОЛЕ.TXT "),
        ("?.pas", "A.PAS "),
        ("*.", "LIFE "),
        ("[a].pas", ""),
    ],
)
def test_files_are_found(pattern, names, folder):
    for name in ("A.pas", "a long name.txt", "life", "поле.txt"):
        (folder / name).touch()
    (folder / "folder.txt").mkdir()
    loop = "while DosError = 0 do begin Write(found.Name, ' '); FindNext(found) end; Write(DosError)"
    assert shown(f"FindFirst('{pattern}', AnyFile, found); {loop}") == f"{names}18"


def test_a_file_that_has_gone_is_not_found(folder):
    for name in "abc":
        (folder / name).touch()
    statements = "FindFirst('*', 0, found); Assign(f, 'b'); Erase(f); FindNext(found); Write(found.Name);"
    assert shown(statements + "FindFirst('*.*', VolumeID, found); Write(DosError)") == "C18"


def test_a_files_time_and_attributes_are_told_but_not_changed(folder):
    (folder / "a").write_text("12345")
    os.utime("a", (datetime(1997, 5, 6, 7, 8, 10).timestamp(),) * 2)
    statements = """Assign(f, 'A'); SetFTime(f, 0); SetFAttr(f, ReadOnly); GetFAttr(f, a); GetFTime(f, time);
      UnpackTime(time, moment); with moment do Write(Year, Month, Day, Hour, Min, Sec, a:3);
      FindFirst('a', 0, found); Write(found.Time = time, found.Size, found.Attr:3);
      Assign(f, 'b'); GetFAttr(f, a); Write(DosError:2)"""
    assert shown(statements) == "1997567810 32TRUE5 32 2"


def test_the_disk_is_the_programs_room():
    statements = "Assign(f, 'a'); Rewrite(f, 1); BlockWrite(f, time, 4); Write(DiskSize(0), ' ', DiskFree(0))"
    assert shown(statements) == f"{ROOM} {ROOM - 4}"


def test_nothing_is_told_of_the_real_computer():
    statements = (
        "Write(FExpand('../a.b'), GetEnv('PATH'), EnvStr(1), EnvCount, Lo(DosVersion):2, Hi(DosVersion):3)"
    )
    assert shown(statements) == r"C:\A.B0 6 22"


def test_settings_are_remembered():
    statements = "SetCBreak(True); GetCBreak(isOn); Write(isOn); GetVerify(isOn); Write(isOn);"
    assert shown(statements + "SetVerify(True); GetVerify(isOn); Write(isOn)") == "TRUEFALSETRUE"
