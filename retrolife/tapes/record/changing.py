"""What changes by itself on a screen, and so is no use to a recorded check."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

PROMPT = 300  # ms; a change that comes sooner after a key is taken for the program's answer to it

_DAYS = "(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?"
_MONTHS = (
    "Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:tember)?"
    "|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?"
)
# What will be different another time, even if it stood still in the recording.
UNREPEATABLE = re.compile(
    rf"""(?<!\S)\S*retrolife-\S* | /tmp/\S+ | /dev/pts/\d+                    # scratch folders, the pty
      | (?<!\d)\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?(?:\ ?[AP]M\b)?(?:\ [A-Z]{{3,4}}\b)?(?:\ \d{{4}}\b)?  # a time
      | \b\d{{4}}-\d\d-\d\dT? | \b\d\d?[./]\d\d?[./]\d{{4}}\b | \b\d\d?/\d\d?/\d\d\b   # dates
      | \b{_DAYS}\b | (?:\b\d\d?\ )?\b(?:{_MONTHS})\b(?:,?\ +\d{{1,4}}\b(?!:))*
      | \b(?:\d+[hm])*\d+(?:[.,]\d+)?\ ?(?:[mnuµμ]?s|sec(?:ond)?s?|min(?:ute)?s?|м?с|сек)\b   # a duration
      | \b0x[0-9a-fA-F]{{6,}} | \b[0-9a-f]{{8}}(?:-[0-9a-f]{{4,12}}){{4}}\b     # addresses, identifiers
      | \b1[0-9]{{9}}(?:[0-9]{{3}}|\.[0-9]+)?\b                                 # seconds since 1970
      | (?<=\b[Pp][Ii][Dd])[\ :=]+\d+ | (?<=^\[\d\]\ )\d+                       # process numbers
    """,
    re.VERBOSE | re.MULTILINE,
)


@dataclass
class _RowHistory:
    changes: list[int] = field(default_factory=list)  # when
    ticks: int = 0  # changes that followed another with no input between
    longest_gap: int = 0  # before a tick
    places: set[int] = field(default_factory=set)  # that ticks have changed
    counts: bool = False  # a tick changed only a number


class RowChanges:
    """When each row of a screen has changed, in one respect such as its text. Times are in ms."""

    def __init__(self) -> None:
        self._rows: Sequence[Sequence[object]] = ()
        self._histories: dict[int, _RowHistory] = {}

    def see(self, rows: Sequence[Sequence[object]], now: int, last_input: int, *, moved: bool) -> None:
        """If the rows have `moved`, as in scrolling, a change says nothing about any one of them."""
        for number, (old, new) in enumerate(zip_longest(self._rows, rows, fillvalue=""), 1):
            if old == new:
                continue
            row = self._histories.setdefault(number, _RowHistory())
            if not moved and row.changes and row.changes[-1] >= last_input and now > last_input + PROMPT:
                row.ticks += 1
                row.longest_gap = max(row.longest_gap, now - row.changes[-1])
                row.places |= {x for x, (was, is_now) in enumerate(zip_longest(old, new)) if was != is_now}
                row.counts |= _without_numbers(old) == _without_numbers(new)
            row.changes.append(now)
        self._rows = rows

    def lasted(self, row: int, time: int, end: int) -> range:
        """From when till when a row stayed as it was at that time. `end` is the recording's."""
        changes = self._histories.get(row, _RowHistory()).changes
        after = bisect_right(changes, time)
        return range(changes[after - 1] if after else 0, changes[after] if after < len(changes) else end)

    def ticking(self, row: int, time: int, end: int) -> set[int]:
        """The places of a row, from 0, that were changing by themselves at that time.

        A clock never stands still for much longer than its tick. A progress bar does, once it is full.
        """
        history = self._histories.get(row, _RowHistory())
        has_ticked = history.ticks > 1 or history.counts
        if has_ticked and len(self.lasted(row, time, end)) <= 2 * history.longest_gap:
            return history.places
        return set()


def _without_numbers(row: Sequence[object]) -> Sequence[object]:
    return re.sub(r" *\d+ *", "0", row).rstrip() if isinstance(row, str) else row
