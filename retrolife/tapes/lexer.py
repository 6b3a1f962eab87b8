"""A tape's text: taken word by word and spelled out again."""

import json
import re
import warnings
from collections.abc import Callable
from typing import NamedTuple, NoReturn

from retrolife.content import prose
from retrolife.dos.video import Position, Size
from retrolife.drivers.inputs import nearest
from retrolife.errors import Refusal
from retrolife.formats.decoding import decode_unicode
from retrolife.language import Text, printable

LONGEST_SIDE = 1000  # of a window, in characters
LONGEST_TIME = 24 * 60 * 60 * 1000  # ms

_WORD = re.compile(
    r"""\s*+(?:
        (?P<end>\#.*|$)
      | (?P<string>"(?:[^"\\]|\\.)*+" | '[^']*+' | `[^`]*+`)
      | (?P<regex>/(?:[^/\\]|\\.)++/)(?!\S)
      | (?P<bare>[^\s"'`]\S*)
    )""",
    re.VERBOSE,
)
_QUOTES = "“”„‟«»‘’‚‛‹›＂"
# In a bare word: an opening quote, or a closing one alone. «Жизнь».txt and pupil’s.life are names.
_MEANT_AS_QUOTE = re.compile(
    rf"(?:-[\w-]*+=)?([{_QUOTES}])(?![^{_QUOTES}]*+[{_QUOTES}][._-]?\w)|[^{_QUOTES}]++([“”»])$"
)
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_TIME = re.compile(r"([0-9]{1,9}(?:\.[0-9]{0,9})?|\.[0-9]{1,9})(ms|s|m|)")
_UNITS = {"ms": 1, "s": 1000, "": 1000, "m": 60_000}

_EXPECTED = Text("expected {wanted}, found '{word}'.", "ожидается {wanted}, а стоит '{word}'.")
_MISSING = Text("expected {wanted}, but the line ends.", "ожидается {wanted}, но строка кончилась.")
_GUESS = Text(" Did you mean {guess}?", " Может быть, {guess}?")
_UNCLOSED = Text("the quote {quote} is never closed.", "кавычка {quote} не закрыта.")
_END = Text("the end of the line", "конец строки")
_NUMBER = Text("{what} from {least} to {most}", "{what} от {least} до {most}")
_COLUMN, _ROW = Text("a column", "номер столбца"), Text("a row", "номер строки")
_A_TIME = Text("a time such as 500ms, 2s or 1m, up to a day", "время вида 500ms, 2s или 1m, не больше суток")
_A_SIZE = Text("a size such as 80x25, up to {most}", "размер вида 80x25, не больше {most}")
_A_STRING = Text('"text" in quotes', '"текст" в кавычках')
_A_SEARCH = Text('"text" in quotes or a /regex/', '"текст" в кавычках или /выражение/')
_A_NAME = Text("a file's name", "имя файла")
_NOTHING = Text("empty text is found everywhere.", "пустой текст найдётся где угодно.")


class Search(NamedTuple):
    """Text or a regular expression to look for."""

    pattern: re.Pattern[str]
    written: str
    text: str | None  # None for a regular expression


def quoted(text: str) -> str:
    """As a tape would write it."""
    spelled = json.dumps(text, ensure_ascii=False)
    return "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in spelled)


def name_word(name: str) -> str:
    return name if re.fullmatch(r"[\w.=+-][\w./=+-]*", name) else quoted(name)


def milliseconds(word: str) -> int:
    time = _TIME.fullmatch(word)
    if not time or float(time[1]) * _UNITS[time[2]] > LONGEST_TIME:
        refuse(_A_TIME, word)
    return round(float(time[1]) * _UNITS[time[2]])


def refuse(wanted: Text | str, word: str, guess: str | None = None) -> NoReturn:
    message = (_EXPECTED if word else _MISSING).format(wanted=wanted, word=printable(word[:60]))
    raise Refusal(message + _GUESS.format(guess=printable(guess[:80])) if guess else message)


class Words:
    """Each method takes what it names, or raises a Refusal that says what should be there."""

    def __init__(self, line: str, is_command: Callable[[str], bool] = lambda word: False) -> None:
        self._line, self._place, self._is_command = line, 0, is_command
        self._found: re.Match[str] | None = None

    @property
    def ended(self) -> bool:
        return self.kind == "end"

    @property
    def command_ended(self) -> bool:
        """The line ends, or goes on with another command."""
        return self.ended or self._is_command(self.peek())

    @property
    def kind(self) -> str:
        """Of the next word: bare, string, regex or end."""
        return self._next().lastgroup or "end"

    def peek(self) -> str:
        return "" if self.ended else self._next()[0].strip()

    def take(self) -> str:
        word, self._place = self.peek(), self._next().end()
        return word

    def take_start(self, pattern: str) -> str:
        """What matches next, in any case and whatever words it cuts through; empty if nothing does."""
        found = re.compile(rf"\s*({pattern})", re.IGNORECASE).match(self._line, self._place)
        self._place = found.end() if found else self._place
        return found[1] if found else ""

    def finish(self) -> None:
        if not self.command_ended:
            refuse(_END, self.peek())

    def accept(self, *keywords: str) -> str | None:
        """The next word if it is one of these, in any case."""
        found = next((keyword for keyword in keywords if keyword.lower() == self.peek().lower()), None)
        if found:
            self.take()
        return found

    def choose(self, *keywords: str, wanted: Text | None = None) -> str:
        word = self.peek()
        return self.accept(*keywords) or refuse(wanted or " | ".join(keywords), word, nearest(word, keywords))

    def number(self, what: Text, least: int, most: int) -> int:
        word = self.take()
        if not (re.fullmatch("[0-9]{1,20}", word) and least <= int(word) <= most):
            refuse(_NUMBER.format(what=what, least=least, most=most), word)
        return int(word)

    def position(self) -> Position:
        return Position(self.number(_COLUMN, 1, LONGEST_SIDE), self.number(_ROW, 1, LONGEST_SIDE))

    def size(self) -> Size:
        word = self.take()
        sides = re.fullmatch("([0-9]{1,4})[xXхХ×]([0-9]{1,4})", word)
        if not sides or not all(1 <= int(side) <= LONGEST_SIDE for side in sides.groups()):
            refuse(_A_SIZE.format(most=Size(LONGEST_SIDE, LONGEST_SIDE)), word)
        return Size(int(sides[1]), int(sides[2]))

    def time(self) -> int:
        word = self.take()
        return milliseconds(word + ((word[-1:].isdigit() and self.accept("ms", "s", "m")) or ""))

    def string(self) -> str:
        kind, word = self.kind, self.take()
        if kind != "string":
            refuse(_A_STRING, word, word and quoted(word))
        try:
            text: str = json.loads(word, strict=False) if word[0] == '"' else word[1:-1]
            text.encode()  # half a surrogate pair is no character
        except ValueError:
            raise Refusal(prose("tapes.word.bad_escape")) from None
        return text

    def name(self) -> str:
        return (self.string() if self.kind == "string" else self.take()) or refuse(_A_NAME, "")

    def search(self) -> Search:
        word = self.peek()
        if self.kind == "string":
            if not (text := self.string()):
                raise Refusal(_NOTHING)
            return Search(re.compile(re.escape(text)), printable(word), text)
        if self.kind != "regex":
            refuse(_A_SEARCH, word, quoted(word) if word and word[0] != "/" else None)
        try:
            with warnings.catch_warnings(action="ignore"):
                return Search(re.compile(self.take()[1:-1], re.MULTILINE), printable(word), None)
        except (re.error, OverflowError, RecursionError, ValueError) as error:
            raise Refusal(
                prose("tapes.word.bad_regex"), word=printable(word[:60]), cause=printable(str(error))
            ) from None

    def _next(self) -> re.Match[str]:
        if self._found and self._found.pos == self._place:
            return self._found
        found = _WORD.match(self._line, self._place)
        if not found:
            rest = self._line[self._place :].lstrip()
            if rest[-1] in _QUOTES:
                raise Refusal(prose("tapes.word.typographic"), quote=rest[-1])
            raise Refusal(_UNCLOSED, quote=rest[0])
        if quote := _MEANT_AS_QUOTE.match(found["bare"] or ""):
            raise Refusal(prose("tapes.word.typographic"), quote=quote[1] or quote[2])
        self._found = found
        return found


def listing(content: bytes) -> bytes:
    """A tape that parses, for `play --print`: safe on a terminal, and still the same tape when saved."""
    text = re.sub(r"\r(?!\n)", "\n", decode_unicode(content))
    return "\n".join(_spelled(line) if _CONTROL.search(line) else line for line in text.split("\n")).encode()


def _spelled(line: str) -> str:
    words, done, rest = Words(line), "", line
    while not words.ended:
        kind, word = words.kind, words.peek()
        meaning = words.string() if kind == "string" and _CONTROL.search(word) else words.take()
        gap, _, rest = rest.partition(word)
        if _CONTROL.search(word):  # only double quotes and regular expressions have escapes
            word = _escaped(word) if kind == "regex" else quoted(meaning)
        done += _CONTROL.sub(" ", gap) + word
    gap, sign, comment = rest.partition("#")
    return done + _CONTROL.sub(" ", gap) + sign + _escaped(comment)


def _escaped(text: str) -> str:
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
