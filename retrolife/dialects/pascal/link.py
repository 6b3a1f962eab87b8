"""In the child: the unit through which the harness takes a call and gives its results."""

from contextlib import suppress

from retrolife.child.protocol import MOST_ITEMS, Call
from retrolife.turbo.errors import InOutError
from retrolife.turbo.process import Process

NAME = "retrolifelink"
INTERFACE = """unit RetrolifeLink;
interface
var Step: string; Numbers: array[1..3] of LongInt;
procedure Start;
function NextCall: Boolean;
function GivenRow(Row: LongInt): string;
function DirtyRow(Row: LongInt): string;
procedure GiveNumber(Value: LongInt);
procedure GiveTruth(Value: Boolean);
procedure GiveRow(Row: string);
procedure Answer;
procedure OpenLife(var Life: Text);
procedure CloseLife(var Life: Text);
procedure FlushLife(var Life: Text);
function IsOpen(var Life: Text): Boolean;
implementation
end."""


class Prepared(BaseException):
    """The main block has come to the harness, and goes no further."""


class Link:
    def __init__(self, process: Process) -> None:
        self._process, self._files = process, process.files
        self.is_prepared = self._is_asked = self._has_opened_life = False

    def begin(self, call: Call, values: list[object]) -> None:
        self._call, self._values, self._is_asked = call, values, True
        self._process.put(f"{NAME}.step", call.step.encode())
        self._process.put(f"{NAME}.numbers", call.numbers[0])

    def start(self) -> None:
        """Only Free Pascal has anything to do here."""

    answer = start

    def next_call(self) -> bool:
        if not self.is_prepared:
            self.is_prepared = True
            if not self._is_asked:  # or else the main block itself is the step
                raise Prepared
        is_asked, self._is_asked = self._is_asked, False
        return is_asked

    def given_row(self, row: int) -> bytes:
        return self._call.board[row - 1].encode()

    def dirty_row(self, row: int) -> bytes:
        return self._call.dirt[row - 1].encode()

    def give_number(self, value: int) -> None:
        self._values.append(int(value))

    def give_truth(self, value: int) -> None:
        self._values.append(bool(value))

    def give_row(self, row: bytes) -> None:
        self._values.append(row[:MOST_ITEMS].decode("cp866"))

    def is_open(self, life: int) -> bool:
        return self._files.is_open(life)

    def close_life(self, life: int) -> None:
        with suppress(InOutError):
            self._files.close(life)
        self._files.assign(life, b"LIFE")

    def open_life(self, life: int) -> None:
        """Only once: after that, Fout is as the pupil's procedures leave it."""
        if not self._has_opened_life:
            self.close_life(life)
            with suppress(InOutError):
                self._files.append(life)
        self._has_opened_life = True

    def flush_life(self, life: int) -> None:
        with suppress(InOutError):
            self._files.flush(life)
