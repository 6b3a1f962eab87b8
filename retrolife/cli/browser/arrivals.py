"""Files that are dropped on the page: a pupil's own work, a class's, or just files."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from retrolife.backends.browser.port import Message
from retrolife.dos.disk import Disk
from retrolife.errors import Refusal
from retrolife.grading.handover.packing import Carried, is_work
from retrolife.grading.roster.names import is_person
from retrolife.grading.roster.pupils import roster
from retrolife.language import printable


def write_files(folder: Path, files: Iterable[Carried]) -> None:
    """A name that ends in a slash is a folder's: a pupil's may be empty."""
    for name, content, _ in files:
        (folder / name.rpartition("/")[0]).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            (folder / name).write_bytes(content)


def lay_out_class(folder: Path, files: Sequence[Carried], wrapper: str) -> str:
    """Its name in `folder`. Whatever is not one zip or one folder is put in `wrapper`."""
    top, *others = {file.name.partition("/")[0] for file in files}
    is_whole = not others and ("/" in files[0].name or files[0].content.startswith(b"PK"))
    write_files(folder if is_whole else folder / wrapper, files)
    return top if is_whole else wrapper


def inspected(files: Sequence[Carried]) -> Message:
    """With `pupils` and no `isClass`, the page must ask."""
    is_own = is_work([file for file in files if not file.name.endswith("/")])
    with TemporaryDirectory() as folder:
        name = lay_out_class(Path(folder), files, "class")
        try:
            with roster(Disk(Path(folder), confined=True), [name]) as found:
                works = [
                    work
                    for work in found.works
                    if work.problems or any(file.is_work for file in work.files.values())
                ]
        except Refusal:
            works = []
    people = sum(is_person(work.pupil) for work in works)
    are_loose = not any("/" in file.name or file.name.lower().endswith(".zip") for file in files)
    is_closed = not is_own and any(work.problems for work in works)  # a RAR, or a zip with a password
    if not is_closed and (len(works) < 2 or (are_loose and not people)):
        return {"isWork": is_own, "isClass": False}
    is_class = not is_own and people > 1 and 2 * people > len(works)
    return {"isWork": is_own, "isClass": is_class, "pupils": [printable(work.pupil) for work in works]}
