"""The workshop's files, with no screen but its questions. These tests also run in Pyodide."""

from contextlib import contextmanager

import pytest

from retrolife.dos.disk import Disk
from retrolife.dos.keyboard import typed
from retrolife.dos.machine import Machine
from retrolife.dos.video import MODE_80X25
from retrolife.errors import Refusal, Terminated
from retrolife.programs.drafts import Drafts
from retrolife.programs.workshop.document import Document


class Answering:
    """A backend that presses these keys in turn."""

    def __init__(self, keys):
        self.keys = list(keys)

    def show(self, frame):
        pass

    def wait(self, until):
        return typed(self.keys.pop(0))

    def window(self):
        return MODE_80X25


@pytest.fixture
def opened(tmp_path):
    def call(name="life.py", answers=""):
        return Document(Machine(Answering(answers), Disk(tmp_path, confined=True)), name)

    return call


def write(document, text):
    document.editor.load(text)
    assert document.save()


def texts(folder):
    return {path.name: path.read_text("utf-8") for path in folder.iterdir() if path.is_file()}


def test_each_visit_keeps_the_file_as_it_was_opened(opened, tmp_path):
    write(opened(), "first visit")
    document = opened()
    write(document, "second visit")
    write(document, "second visit, again")
    assert texts(tmp_path) == {"life.py": "second visit, again", "life.py.BAK": "first visit"}


def test_two_workshops_on_one_file_lose_no_text(opened, tmp_path):
    a, b = opened(), opened(answers="k")
    write(a, "A's first")
    write(b, "B's own text")
    assert a.follow_disk()
    write(a, "A's second try")
    write(opened(), "a later visit's")
    assert texts(tmp_path)[b.kept_as] == "A's first"


def test_a_text_that_is_given_up_for_the_files_is_kept_too(opened, tmp_path):
    a, b = opened(), opened(answers="l")
    write(a, "A's")
    write(b, "B's own")
    assert texts(tmp_path) == {"life.py": "A's", "life.py.kept-1.BAK": "B's own"}


@pytest.mark.parametrize("backup", ["life.py.BAK", "life.py.1.BAK", "life.py.kept-2.BAK", "life.py.bak"])
def test_a_backup_opens_as_changes_to_its_file(opened, tmp_path, backup):
    (tmp_path / "life.py").write_text("newer")
    (tmp_path / backup).write_text("older")
    document = opened(backup)
    assert (document.name, document.editor.text, document.modified) == ("life.py", "older", True)
    assert document.save()
    assert texts(tmp_path)["life.py"] == "older"
    assert "newer" in texts(tmp_path).values()


def test_a_backup_brings_back_a_deleted_file_and_a_missing_one_begins_nothing(opened, tmp_path):
    with pytest.raises(Refusal, match="no such file"):
        opened("life.py.BAK")
    assert not texts(tmp_path)
    (tmp_path / "life.py.BAK").write_text("older")
    opened("life.py.BAK")
    assert texts(tmp_path)["life.py"] == "older"


@pytest.mark.desktop
def test_turbo_pascals_backup_opens(opened, tmp_path):
    (tmp_path / "LIFE.PAS").write_text("newer")
    (tmp_path / "LIFE.BAK").write_text("older")
    document = opened("LIFE.BAK")
    assert (document.name, document.editor.text) == ("LIFE.PAS", "older")


def test_a_rescued_text_is_the_next_visits_draft(tmp_path):
    @contextmanager
    def visit():
        pc = Machine(Answering(""), Disk(tmp_path, confined=True))
        document = Document(pc, "life.py")
        drafts = Drafts(pc, lambda: "life.py", lambda: document.editor.text)
        with pytest.raises(Terminated), drafts.keeping(document.rescue):
            yield document, drafts
            raise Terminated(15)

    with visit() as (document, _):
        document.editor.load("unsaved")
    with visit() as (_, drafts):
        assert (
            [draft.text for draft in drafts.earlier] == [texts(tmp_path)["life-rescue-1.py"]] == ["unsaved"]
        )
