"""A program's errors, by Turbo Pascal's numbers. The compiler's words are in content/turbo.toml."""

from typing import NamedTuple

from retrolife.content import load
from retrolife.formats.invisible import invisible_mistake
from retrolife.language import Text, printable

_LONGEST_QUOTATION = 64


class Place(NamedTuple):
    line: int
    column: int
    file: str = ""  # of a unit or an include
    origin: "Place | None" = None  # where the program names that file

    @property
    def in_program(self) -> "Place":
        return self.origin.in_program if self.origin else self


class CompileError(Exception):
    """A rule of the language raises it with no place, and the parser fills that in."""

    def __init__(self, cause: str, place: Place | None = None, **values: object) -> None:
        super().__init__(cause)
        self.cause, self.place = cause, place
        self.values = {name: printable(str(value)[:_LONGEST_QUOTATION]) for name, value in values.items()}

    @property
    def number(self) -> int | None:
        """None for what is left out here."""
        number: int | None = load("turbo")["errors"][self.cause].get("number")
        return number

    @property
    def lacks(self) -> str | None:
        """What the program needs, if it may be right for another compiler or another computer."""
        return self.values.get("absent")

    @property
    def words(self) -> Text:
        table = load("turbo")
        values: dict[str, Text | str] = {**self.values}
        if self.cause == "invisible":
            values["mistake"] = invisible_mistake(chr(int(self.values["code"])))
        words: Text = table["errors"][self.cause]["words"].format(**values)
        if self.place and self.place.file:
            words = table["in_file"].format(file=printable(self.place.file), line=self.place.line) + words
        return words + table["numbered"].format(number=self.number) if self.number else words


class RunError(Exception):
    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.number = number


class InOutError(RunError):
    """Under {$I-} it is kept for IOResult."""


class LongString(Exception):
    """Under {$H+}, a string has grown longer than ours can be."""


class Halt(BaseException):
    """The program ends here, with no error."""


FILE_NOT_FOUND, PATH_NOT_FOUND, TOO_MANY_FILES, ACCESS_DENIED = 2, 3, 4, 5
READ_PAST_END, DISK_FULL, NOT_ASSIGNED, NOT_OPEN, NOT_FOR_INPUT, NOT_FOR_OUTPUT, NOT_A_NUMBER = range(
    100, 107
)
DIVISION_BY_ZERO, OUT_OF_RANGE, STACK_OVERFLOW, HEAP_OVERFLOW, BAD_POINTER, REAL_OVERFLOW = range(200, 206)
BAD_REAL_OPERATION, NOT_CONSTRUCTED, OVERFLOW, NOT_OWN_MEMORY = 207, 210, 215, 216
