import io
import os
import stat
import struct
import warnings
import zlib
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pytest

from retrolife.dos.disk import Disk
from retrolife.grading.roster.names import russian_order
from retrolife.grading.roster.pupils import LIMITS, roster

NAMES = ["Ёлкин Пётр", "Иванов И.И", "Фролова", "Яковлев Андрей"]


def zipped(files, encoding=None, *, system=0):
    """With an encoding, the names are its bare bytes, as Windows writes them. `files` may be pairs."""
    data, true_names = io.BytesIO(), {}
    with ZipFile(data, "w") as archive, warnings.catch_warnings(action="ignore"):  # of a repeated name
        for name, content in files.items() if isinstance(files, dict) else files:
            if encoding:  # zipfile writes only ASCII without the flag for UTF-8
                raw = name.encode(encoding)
                name = ZipInfo(f"#{len(true_names)}".ljust(len(raw), "#"))
                name.create_system, true_names[name.filename.encode()] = system, raw
            archive.writestr(name, content, ZIP_DEFLATED)
    content = data.getvalue()
    for stand_in, raw in true_names.items():
        assert content.count(stand_in) == 2 and len(stand_in) == len(raw)
        content = content.replace(stand_in, raw)
    return content


@pytest.fixture
def read(tmp_path):
    def call(files, name="class", limits=LIMITS):
        for path, content in files.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_bytes(content)
        with roster(Disk(tmp_path), [name], limits=limits) as handed_in:
            return {
                work.pupil: [file.read(99) for file in work.files.values()]
                + [each.kind for each in work.problems]
                for work in handed_in.works
            }

    return call


WORK = {
    "pupil-1/src/deep/life.py": b"1",
    "pupil-1/.DS_Store": b"",
    "pupil-1.pas": b"1b",
    "pupil-2.zip": zipped({"work/inner.zip": zipped({"life.py": b"2"}), "__MACOSX/work/._x": b""}),
    "pupil-10.pas": b"10",
    "pupil-3/Thumbs.db": b"",
    "README.txt": b"",
}
FOUND = {"pupil-1": [b"1b", b"1"], "pupil-2": [b"2"], "pupil-3": [], "pupil-10": [b"10"]}


@pytest.mark.parametrize("wrapper", ["", "10A/", "class/class/"])
@pytest.mark.parametrize("in_a_zip", [False, True])
def test_a_class_however_it_is_wrapped(wrapper, in_a_zip, read):
    if in_a_zip:
        found = read({"c.zip": zipped({wrapper + name: data for name, data in WORK.items()})}, "c.zip")
    else:
        found = read({f"class/{wrapper}{name}": data for name, data in WORK.items()})
    assert list(found.items()) == list(FOUND.items())


def test_a_lone_pupil_is_not_a_wrapper(read):
    assert read({"class/pupil-1/src/a": b"a", "class/pupil-1/bin/b": b"b"}) == {"pupil-1": [b"b", b"a"]}


@pytest.mark.parametrize("encoding", ["cp866", "cp1251", "koi8-r", "utf-8", None])
def test_names_in_a_zip(encoding, read):
    files = {f"класс\\{name}\\жизнь.py": b"x" for name in NAMES}
    assert list(read({"c.zip": zipped(files, encoding, system=3 * (encoding == "koi8-r"))}, "c.zip")) == NAMES


@pytest.mark.posix
@pytest.mark.parametrize("encoding", ["cp866", "cp1251", "koi8-r"])
def test_names_on_the_disk(encoding, read):
    assert list(read({f"class/{os.fsdecode(name.encode(encoding))}/a": b"" for name in NAMES})) == NAMES


@pytest.mark.parametrize("encoding", ["cp866", "cp1251", "koi8-r"])
def test_names_in_capitals(encoding, read):
    names = [name.upper() for name in NAMES]
    assert (
        list(
            read(
                {
                    "c.zip": zipped(
                        {f"{name}/a": b"" for name in names}, encoding, system=3 * (encoding == "koi8-r")
                    )
                },
                "c.zip",
            )
        )
        == names
    )


@pytest.mark.parametrize("encoding", ["cp866", "cp1251"])
@pytest.mark.parametrize(
    "name", ["Ким", "Юн", "Ян", "Цой", "Ия", "ЮДИН", "Лев", "Усов", "РЫЖОВ", "ЛИ", "орлова"]
)
def test_one_short_name_in_a_zip_from_windows(name, encoding, read):
    assert list(read({"c.zip": zipped({f"{name}/LIFE": b"", "B/LIFE": b""}, encoding)}, "c.zip")) == [
        "B",
        name,
    ]


def with_unicode_path(stored, true_name, made_for=None):
    field = struct.pack("<BI", 1, zlib.crc32((made_for or stored).encode())) + true_name.encode()
    entry = ZipInfo(stored)
    entry.extra = struct.pack("<HHB", 0x5455, 1, 0) + struct.pack("<HH", 0x7075, len(field)) + field
    return entry


def test_the_unicode_path_field_names_an_entry_unless_it_was_renamed(read):
    files = [(with_unicode_path("_____ _/LIFE", f"Оқушы {mark}/LIFE"), mark.encode()) for mark in "ӘҰ"]
    files.append((with_unicode_path("renamed/LIFE", "Оқушы/LIFE", "_____/LIFE"), b""))
    assert read({"c.zip": zipped(files)}, "c.zip") == {
        "renamed": [b""],
        "Оқушы Ұ": ["Ұ".encode()],
        "Оқушы Ә": ["Ә".encode()],
    }


def test_two_entries_of_one_name_are_both_kept(read):
    inner = zipped([("LIFE", b"3"), ("LIFE", b"4")])
    files = [("A/life.py", b"1"), ("A/life.py", b"2"), ("A/life (2).py", b"5"), ("B.zip", inner)]
    found = read({"c.zip": zipped(files)}, "c.zip")
    assert (sorted(found["A"]), found["B"]) == ([b"1", b"2", b"5"], [b"3", b"4"])


def test_names_from_macos(read):
    assert list(read({f"class/{normalize('NFD', name)}/a": b"" for name in NAMES})) == NAMES


def test_russian_order():
    names = ["Егоров", "Ёжиков", "елкин", "Жуков", "ученик 2", "Ученик 10"]
    assert sorted(names[3:] + names[2::-1], key=russian_order) == names


def test_what_cannot_be_opened_is_named(read):
    good = zipped({"life.py": b"print(1)" * 50})
    locked = bytearray(good)
    locked[good.index(b"PK\x01\x02") + 8] |= 1
    files = {"a.rar": b"Rar!\x1a\x07", "b.zip": b"7z\xbc\xaf\x27", "c.zip": good[:-30], "d.zip": locked}
    files |= {"e.zip": good[:40] + b"\xff\xff" + good[42:], "f.zip": b"", "g.docx": good}
    found = read({f"class/{name}": data for name, data in files.items()})
    assert list(found.values()) == [
        *(["archive"], ["archive"], ["broken"], ["encrypted"], ["broken"], ["broken"], [good[:99]])
    ]


def test_a_zip_over_a_limit_costs_the_others_nothing(read):
    deep = b"x"
    for _ in range(4):
        deep = zipped({"inner.zip": deep})
    files = {"a": zipped({"x": bytes(5000)}), "b": zipped(dict.fromkeys("123456", b"")), "c": deep}
    files |= {"d": zipped({"x/" * 40 + "y": b""}), "e": zipped({"x": b"e"})}
    limits = LIMITS._replace(zip_bytes=4000, zip_files=5)
    found = read({f"class/{name}.zip": data for name, data in files.items()}, limits=limits)
    assert list(found.values()) == [["limit"]] * 4 + [[b"e"]]


@pytest.mark.parametrize("limit", [{"class_bytes": 250}, {"class_files": 2}])
def test_zips_that_fit_one_by_one_add_up_to_the_classs_limit(limit, read):
    files = {f"class/{name}.zip": zipped({"x": b"x" * 100}) for name in "ABC"}
    assert list(read(files, limits=LIMITS._replace(**limit)).values()) == [[b"x" * 99]] * 2 + [["limit"]]


def test_the_zips_in_a_pupils_zip_share_its_limit(read):
    inner = zipped({"x": b"x" * 1000})
    files = {"class/A.zip": zipped({"1.zip": inner, "2.zip": inner}), "class/B.zip": inner}
    assert read(files, limits=LIMITS._replace(zip_bytes=1900)) == {
        "A": [b"x" * 99, "limit"],
        "B": [b"x" * 99],
    }


def test_files_are_unpacked_only_into_a_scratch_folder_that_goes(tmp_path):
    (tmp_path / "c.zip").write_bytes(zipped({"../../a/x": b"", str(tmp_path / "b"): b""}))
    with roster(Disk(tmp_path), ["c.zip"]) as handed_in:
        paths = [file.path for file in handed_in.files()]
        assert sorted(paths[0].parent.iterdir()) == sorted(paths)
    assert (len(paths), paths[0].parent.exists(), os.listdir(tmp_path)) == (2, False, ["c.zip"])


@pytest.mark.posix
def test_links_are_not_followed_out_of_the_class(read, tmp_path):
    link = ZipInfo("life.py")
    link.external_attr = stat.S_IFLNK << 16
    (tmp_path / "class/a").mkdir(parents=True)
    os.symlink("../../key/answers", tmp_path / "class/a/life.py")
    os.symlink("../key", tmp_path / "class/b")
    os.symlink("nowhere", tmp_path / "class/c")
    found = read({"key/answers": b"key", "class/d.zip": zipped({link: b"../key/answers"})})
    assert found == {name: ["link"] for name in "abcd"}


@pytest.mark.parametrize(
    "name", ["marks.xlsx", "8А.xlsx", "10-б итог.html", "report.html", "отчёт 2.html.BAK"]
)
def test_the_teachers_own_reports_are_no_pupil(name, read):
    assert list(read({"class/A/LIFE": b"", "class/B/LIFE": b"", f"class/{name}": b""})) == ["A", "B"]


@pytest.mark.parametrize("name", ["Петров.xlsx", "Петров.html", "Отчёт Петрова.docx", "007.xlsx"])
def test_a_pupil_who_hands_in_only_a_document_does_not_vanish(name, read):
    assert len(read({"class/A/LIFE": b"", f"class/{name}": b""})) == 2
