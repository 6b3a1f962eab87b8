from io import BytesIO

import pytest
from openpyxl import Workbook

from retrolife.dos.disk import Disk
from retrolife.errors import Refusal
from retrolife.grading.roster.class_list import ClassList, read_class_list
from tests.grading.test_roster import zipped

BOTH = ["Первый Ученик", "Вторая Ученица"]
LISTS = [
    "Первый Ученик\r\n\r\n  Вторая   Ученица \r\n",
    "Список 8А класса\n1. Первый Ученик\n2) Вторая Ученица\nВсего: 2",
    "8А\n1 Первый Ученик\n2 Вторая Ученица",
    "Первый, Ученик\nВторая, Ученица",
    "Ученик\nПервый Ученик\nВторая Ученица",
    "Первый Ученик;учащийся\nВторая Ученица;учащийся",
    "8А класс\nФИО\nПервый Ученик\n8Б класс\nФИО\nВторая Ученица",
    "Ф.И.О.\nПервый Ученик\nВторая Ученица",
    "№;Фамилия;Имя;Класс\n1;Первый;Ученик;8А\n2;Вторая;Ученица;8А\n;;;\n",
    "Журнал;;\n№ п/п;ФИО ученика;ФИО родителя\n1;Первый Ученик;Его Мама\n2;Вторая Ученица;Её Папа",
    "1\tПервый\tУченик\t5\n2\tВторая\tУченица\t4",
    "1.;Первый;Ученик;м\n2.;Вторая;Ученица;ж",
    "1,Первый Ученик,есть\n2,Вторая Ученица,нет",
    'Student,ID,Section\n"Первый Ученик",12,Life\n"Вторая Ученица",13,Life',
    '"Last name","First name","Email address"\nПервый,Ученик,a@example.org\nВторая,Ученица,b@example.org',
    "1,Первый Ученик,был; болел\n2,Вторая Ученица,нет",
    "sep=;\nName;Group name\nПервый Ученик;one\nВторая Ученица;two",
]


@pytest.fixture
def read(tmp_path):
    def call(content):
        (tmp_path / "list").write_bytes(content)
        return list(read_class_list(Disk(tmp_path), "list").pupils)

    return call


def book(rows):
    content, made = BytesIO(), Workbook()
    for row in rows:
        made.active.append(row)
    made.save(content)
    return content.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251", "cp866", "koi8-r"])
@pytest.mark.parametrize("text", LISTS)
def test_a_list_as_teachers_save_it(read, text, encoding):
    assert read(text.encode(encoding, "replace")) == BOTH


@pytest.mark.parametrize("heading", [[], [["Список 8А"], [], [None, "№", "Фамилия", "Имя"]]])
def test_a_workbook(read, heading):
    assert read(book([*heading, [None, 1, "Первый", "Ученик", 5], [None, 2, "Вторая", "Ученица"]])) == BOTH


@pytest.mark.parametrize(
    "names",
    [
        ["pupil-1", "pupil-2"],
        ["007", "008"],
        ["Ученица", "Ученица Чистова"],
        ["Ученик 1", "Ученик 2"],
        ["A", "B"],
        ["8А Kim", "8А Lee"],
    ],
)
def test_no_name_is_taken_for_a_heading_or_a_number(read, names):
    assert read("\n".join(names).encode()) == names


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "no names"),
        ("№;Фамилия\n".encode(), "no names"),
        (b"%PDF-1.4", "a PDF document"),
        (b"\xd0\xcf\x11\xe0", "text, CSV or XLSX"),
        (b'Kim\n"Lee\nYu', "quotation mark"),
        (b"word " * 30, "does not look like a name"),
        (b"Kim\n" * 2001, "too large"),
        (b"," * (3 << 20), "too large"),
        (book([["Kim"]])[:-40], "damaged"),
        (zipped({"word/document.xml": ""}), "not an XLSX"),
        (zipped({"xl/sharedStrings.xml": bytes(9 << 20)}), "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_list_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(Refusal, match=cause):
        read(content)


CLASS = ["Ёлкин Пётр Ильич", "Ёлкина Анна", "Ёлкина Вера", "Соснов И.И.", "pupil-1", "pupil-a", "Старый Олег"]


@pytest.mark.parametrize(
    ("title", "pupils"),
    [
        *((title, [0]) for title in ("петр елкин", "ЕЛКИН", "Ёлкин П.И", "ЁлкинПётр (1)", "елкинпетр")),
        *((title, [0]) for title in ("Жизнь_Ёлкин_8А", "Ёлкин v2", "Ёлкин_final")),
        *((title, [1]) for title in ("Ёлкина А", "Анна Петровна Ёлкина", "Ёлкина Анна П.")),
        ("Ёлкина", [1, 2]),
        ("Иван Соснов", [3]),
        ("Pupil 1", [4]),
        ("Олег Старый", [6]),
        ("старый", []),
        *(
            (title, [])
            for title in ("Ёлкин Иван Сергеевич", "Ёлкина Ольга", "Пётр Соснов", "Ёлкина Анна Дубова")
        ),
        *((title, []) for title in ("pupil-7", "pupil-c", "pupil-11", "life", "П", "Ёлкин Иван", "")),
    ],
)
def test_whom_a_name_may_mean(title, pupils):
    assert ClassList(CLASS).matches(title) == [CLASS[at] for at in pupils]
