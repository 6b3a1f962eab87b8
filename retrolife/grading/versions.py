"""Which of a pupil's sources is the program: drop the drafts, mark up to three, and take the best."""

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from retrolife.dialects.source import Source
from retrolife.grading.programs import reading
from retrolife.grading.roster.names import calls_itself, listed, russian_order, says, stem
from retrolife.language import Text, printable

_MOST_MARKED = 3


class Version(NamedTuple):
    name: str  # within the pupil's work
    source: Source

    @property
    def module(self) -> str:
        return stem(as_sent(self.name))

    @property
    def imports(self) -> set[str]:
        return self.source.dialect.imports(self.source.text) - {self.module}


def as_sent(name: str) -> str:
    """A file's own name, without the number that Canvas or a browser adds when it comes again."""
    return re.sub(r"(-\d{1,2}| ?\(\d{1,2}\))(?=\.\w+$)", "", os.path.basename(name))


class Versions:
    """One pupil's sources. Of more than three, those called final are marked, and then the longest."""

    def __init__(self, versions: Sequence[Version] = (), pupil: str = "") -> None:
        drafts = [each for each in versions if calls_itself("draft", each.name, pupil)]
        meant = [each for each in versions if not calls_itself("draft", each.name, pupil)] or versions
        imported = {name.lower() for each in meant for name in each.imports}
        programs = [each for each in meant if not _is_a_module(each, imported)] or list(meant)
        programs.sort(
            key=lambda each: (
                calls_itself("final", each.name, pupil),
                len(each.source.text),
                russian_order(stem(each.name)),
            ),
            reverse=True,
        )
        self.to_mark = programs[:_MOST_MARKED]
        self._names = list(dict.fromkeys(each.name for each in programs + drafts))

    def why_taken(self, name: str) -> Text | None:
        """None if there was no choice."""
        used = next((one.imports for one in self.to_mark if one.name == name), set())
        others = [other for other in self._names if other != name and stem(as_sent(other)) not in used]
        why = "took_the_best" if len(self.to_mark) > 1 else "took_no_draft"
        return says(why, name=printable(name), others=listed(others)) if others else None


def _is_a_module(version: Version, imported: set[str]) -> bool:
    """Whether it only serves another source. One that is called life, or has the steps, is a program too."""
    name = version.module.lower()
    return name in imported - {"life", "retrolife"} and not reading.workshop_headings(version.source)
