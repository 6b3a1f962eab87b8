"""Reads a tape. Every mistake is found before anything runs."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Literal

from retrolife.content import prose
from retrolife.dos.disk import Disk
from retrolife.dos.events import Mouse, Paste
from retrolife.dos.keyboard import EXTENDED, Key
from retrolife.dos.video import Position
from retrolife.drivers.inputs import (
    KEY_NAMES,
    MOUSE_ACTIONS,
    Input,
    Silent,
    dos_key,
    nearest,
    stroke,
    terminal_key,
    typing_key,
)
from retrolife.errors import Refusal
from retrolife.formats.decoding import decode_unicode
from retrolife.language import Text, joined, printable
from retrolife.tapes import script
from retrolife.tapes.checks.context import Expectation
from retrolife.tapes.checks.expectations import FileEquals, FileHolds
from retrolife.tapes.checks.masks import Mask
from retrolife.tapes.checks.text import CursorRowHolds, ScreenHolds
from retrolife.tapes.fixtures import NamedFiles, scratch_name
from retrolife.tapes.lexer import Words, milliseconds, quoted, refuse
from retrolife.tapes.parser import vhs
from retrolife.tapes.parser.environment import check_apart, variable
from retrolife.tapes.parser.expect import expectation, mask
from retrolife.tapes.script import VERSION, Fixture, Send, Tape, TapeAction, TapeStep

LARGEST_TAPE = 16 * 1024 * 1024
_MOST_TIMES, _MOST_MISTAKES, _LARGEST_PLACEHOLDER = 1_000_000, 5, 2**40
_MOST_SOURCES, _DEEPEST_SOURCE = 1000, 10
_UNTIL_TIMES = 100
_TYPE_BEFORE_A_QUOTE = r"""type(@[0-9.ms]+)?(?=["'`])"""

_SETTINGS = (
    "Size",
    "Language",
    "Seed",
    "TimeLimit",
    "TypingSpeed",
    "WaitTimeout",
    "QuietTime",
    "Encoding",
    "Version",
    "WaitPattern",
    "FileNames",
    "Screen",
    "Mask",
    "Home",
)
_UNTIMED = (
    "Run",
    "Set",
    "Env",
    "Fixture",
    "Placeholder",
    "Output",
    "Screenshot",
    "Sleep",
    "Resize",
    "Hide",
    "Show",
    "Source",
    "Require",
    "Copy",
    "Hint",
)

_COUNT, _CODE = Text("a count", "число повторов"), Text("a scan code", "скан-код")
_SEED, _BYTES = Text("a seed", "целое число"), Text("a size in bytes", "размер в байтах")
_NO_TIME = Text("{command} takes no @time.", "команде {command} нельзя задать время через @.")
_SOURCES_ITSELF = Text("{name} would take itself in.", "сценарий {name} включает сам себя.")
_MORE = Text("(and further mistakes)", "(есть и другие ошибки)")


def read_tape(name: str, *, whole_keyboard: bool = False) -> Tape:
    return parse(_text(Disk(), name), name, whole_keyboard=whole_keyboard)


def _text(disk: Disk, name: str) -> str:
    content = disk.read(name, LARGEST_TAPE + 1)
    if len(content) > LARGEST_TAPE:
        raise Refusal(prose("tapes.parser.too_large"), name=printable(name))
    try:
        return decode_unicode(content)
    except UnicodeDecodeError:
        raise Refusal(prose("tapes.parser.not_text"), name=printable(name)) from None


def parse(text: str, name: str, *, whole_keyboard: bool = False) -> Tape:
    """`name` is the tape's path; the files it names lie beneath its folder.

    Without `whole_keyboard`, a key or a character that DOS lacks is a mistake.
    """
    parser = _Parser(name, whole_keyboard)
    parser.read(text, name)
    if mistakes := parser.mistakes:
        if len(mistakes) > _MOST_MISTAKES:
            mistakes[_MOST_MISTAKES:] = [_MORE]
        raise Refusal(joined("\n", mistakes))
    tape = parser.tape
    if not tape.steps:
        raise Refusal(prose("tapes.line.empty"), name=printable(name))
    try:
        check_apart(tape.settings.environment, (fixture.name for fixture in tape.fixtures if fixture.source))
    except Refusal as refusal:
        raise Refusal(joined(": ", [tape.name, refusal.text])) from None
    return tape


class _Parser:
    def __init__(self, name: str, whole_keyboard: bool) -> None:
        self._whole_keyboard = whole_keyboard
        self.tape = Tape(printable(name), Disk(Path(name).parent, confined=True))
        self._files = NamedFiles(self.tape.disk, os.path.basename(name))
        self.mistakes: list[Text] = []
        self._folder = os.path.dirname(name)
        self._reading = [Path(os.path.realpath(name))]  # each takes in the next
        self._sources = self._sourced_text = 0
        self._in_theme = False
        self._hint: Text | None = None
        self._copied: str | None = None
        self._prompt = vhs.PROMPT
        self._typing_speed: int | None = None
        self._timeout = script.WAIT_TIMEOUT
        self._masks: tuple[Mask, ...] = ()
        self._commands: dict[str, Callable[[Words], TapeAction | None]] = {
            "Run": _run,
            "Set": self._set,
            "Fixture": self._fixture,
            "Placeholder": self._placeholder,
            "Env": self._env,
            "Type": self._type,
            "Scan": lambda words: Send((Key(EXTENDED, words.number(_CODE, 1, 255)),), _count(words)),
            "Paste": self._paste,
            "Copy": self._copy,
            "Source": self._source,
            "Require": _require,
            "Hint": self._set_hint,
            "Click": lambda words: Send(tuple(stroke(*[words.position()] * 2))),
            "Drag": lambda words: Send(tuple(stroke(words.position(), words.position()))),
            "Mouse": _mouse,
            "ScrollUp": lambda words: _scroll(words, "wheel-up"),
            "ScrollDown": lambda words: _scroll(words, "wheel-down"),
            "Resize": lambda words: script.SetWindow(words.size()),
            "Sleep": lambda words: script.Sleep(words.time()),
            "Wait": self._wait,
            "Wait+Screen": self._wait_for_screen,
            "Wait+Line": self._wait_for_line,
            "Expect": self._expect,
            "Golden": lambda words: script.Golden(
                self._files.golden(words.name()), self._timeout, self._masks
            ),
            "Screenshot": lambda words: script.Screenshot(self._files.output(words.name(), ".png", ".txt")),
            "Output": self._output,
            "Hide": lambda words: script.Visibility(visible=False),
            "Show": lambda words: script.Visibility(visible=True),
        }
        self._spellings = {command.lower(): command for command in self._commands}

    def read(self, text: str, name: str) -> None:
        sourced = printable(name) if self._reading[1:] else None
        for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
            words = Words(line := line.strip(), self._is_command)
            self._in_theme = self._in_theme and not vhs.skip_theme(words)
            try:
                while not words.ended:
                    if action := self._action(words):
                        self.tape.steps.append(TapeStep(number, line, action, self._hint, sourced))
            except Refusal as refusal:
                self.mistakes.append(
                    joined("", [f"{printable(name)}:{number}: ", refusal.text, vhs.advice(line)])
                )
            if len(self.mistakes) > _MOST_MISTAKES:
                return
        if self._in_theme:
            self._in_theme = False
            self.mistakes.append(prose("tapes.line.open_theme", name=printable(name)))

    def _is_command(self, word: str) -> bool:
        name = _timed(word)[0]
        is_typing = re.match(_TYPE_BEFORE_A_QUOTE, word, re.IGNORECASE)
        return bool(name.lower() in self._spellings or is_typing or terminal_key(name))

    def _action(self, words: Words) -> TapeAction | None:
        word, timed, time = _timed(words.take_start(_TYPE_BEFORE_A_QUOTE) or words.take())
        if command := self._spellings.get(word.lower()):
            if timed and command in _UNTIMED:
                raise Refusal(_NO_TIME, command=command)
            action = self._commands[command](words)
        elif key := terminal_key(word):
            if not (self._whole_keyboard or dos_key(key.name) or isinstance(key, Key)):
                raise Refusal(prose("tapes.line.not_in_dos"), key=printable(key.name))
            action = self._key(key, words)
        else:
            guess = f"Type {quoted(word)}" if len(word) == 1 else nearest(word, (*self._commands, *KEY_NAMES))
            refuse(prose("tapes.parser.a_command"), word + timed + time, guess)
        words.finish()
        delay = milliseconds(time) if timed else self._typing_speed
        if isinstance(action, Send):
            action = replace(action, delay=delay)
        elif isinstance(action, script.SendUntil):
            action = replace(action, send=replace(action.send, delay=delay))
        elif timed and isinstance(action, script.Check | script.Golden):
            action = replace(action, timeout=milliseconds(time))
        return action

    @property
    def _has_begun(self) -> bool:
        preparing = script.RunCommand | script.Visibility | script.Require
        return any(not isinstance(step.action, preparing) for step in self.tape.steps)

    def _key(self, key: Input, words: Words) -> TapeAction:
        times = _UNTIL_TIMES if words.peek().lower() == "until" else _count(words)
        send = Send((key,), times)
        return script.SendUntil(send, self._expectation(words)) if words.accept("Until") else send

    def _source(self, words: Words) -> None:
        name = self._files.input(words.name())
        if (path := self.tape.disk.path(name)) in self._reading:
            raise Refusal(_SOURCES_ITSELF, name=printable(name))
        self.tape.sources.add(path)
        text = _text(self.tape.disk, name)
        self._sources, self._sourced_text = self._sources + 1, self._sourced_text + len(text)
        too_deep = len(self._reading) > _DEEPEST_SOURCE
        if too_deep or self._sources > _MOST_SOURCES or self._sourced_text > LARGEST_TAPE:
            raise Refusal(prose("tapes.line.too_many_sources"))
        self._reading.append(path)
        self.read(text, os.path.join(self._folder, name))
        self._reading.pop()

    def _set_hint(self, words: Words) -> None:
        english = words.string()
        russian = english if words.command_ended else words.string()
        self._hint = Text(english, russian) if english else None

    def _output(self, words: Words) -> None:
        name = words.name()
        if name.lower().endswith(vhs.OUTPUTS):
            self.tape.passed_over.append(f"Output {name}")
        elif not self._reading[1:]:  # a film belongs to the tape that is played
            self.tape.films.append(self._files.output(name, ".gif", ".cast"))

    def _copy(self, words: Words) -> None:
        self._copied = " ".join(_strings(words))

    def _paste(self, words: Words) -> TapeAction:
        copied = self._copied if words.command_ended else None
        return Send((Paste("\n".join(_strings(words)) if copied is None else copied),))

    def _env(self, words: Words) -> None:
        if self._has_begun:
            raise Refusal(prose("tapes.line.too_late"), setting="Env")
        self.tape.settings.environment.update([variable(words)])

    def _type(self, words: Words) -> TapeAction:
        keys: list[Input] = []
        is_bare = not words.command_ended and re.fullmatch(r"[A-Za-z.][\w./-]*", words.peek())
        for character in words.take() if is_bare else " ".join(_strings(words)):
            if not ((key := typing_key(character)) or self._whole_keyboard):
                raise Refusal(prose("tapes.line.no_key"), character=quoted(character))
            keys.append(key or Silent(character))
        return Send(tuple(keys))

    def _set(self, words: Words) -> None:
        setting, settings = words.accept(*vhs.SETTINGS) or words.choose(*_SETTINGS), self.tape.settings
        match setting:
            case _ if setting in vhs.SETTINGS:
                self._in_theme = not vhs.skip_value(words)
                self.tape.passed_over.append(f"Set {setting}")
            case "WaitPattern":
                self._prompt = words.search()
            case "TypingSpeed":
                self._typing_speed = words.time()
            case "WaitTimeout":
                self._timeout = words.time()
            case "Mask":
                self._masks = () if words.accept("none") else (*self._masks, mask(words))
            case _ if self._has_begun:
                raise Refusal(prose("tapes.line.too_late"), setting=f"Set {setting}")
            case "QuietTime":
                settings.quiet_time = words.time()
            case "Encoding":
                settings.encoding = words.choose("utf-8", "cp866")
            case "FileNames":
                self.tape.ignores_case = words.choose("dos", "exact") == "dos"
            case "Screen":
                settings.dos_positions = words.choose("dos", "terminal") == "dos"
            case "Home":
                settings.scratch_home = words.choose("scratch", "real") == "scratch"
            case "Size":
                settings.size = words.size()
            case "Language":
                settings.language = "ru" if words.choose("en", "ru") == "ru" else "en"
            case "Seed":
                settings.seed = words.number(_SEED, 0, 2**64 - 1)
            case "TimeLimit":
                settings.time_limit = words.time()
            case "Version":
                if (version := words.take()) != str(VERSION):
                    raise Refusal(
                        prose("tapes.line.newer"), version=printable(version[:20]) or "?", ours=VERSION
                    )

    def _fixture(self, words: Words) -> None:
        self.tape.fixtures += self._files.fixtures(words.name(), None if words.ended else words.name())

    def _placeholder(self, words: Words) -> None:
        name = scratch_name(words.name())
        size = 0 if words.command_ended else words.number(_BYTES, 0, _LARGEST_PLACEHOLDER)
        self.tape.fixtures.append(Fixture(name, size=size))

    def _wait(self, words: Words) -> TapeAction:
        return self._wait_for_line(words) if words.command_ended else self._wait_for_screen(words)

    def _wait_for_screen(self, words: Words) -> TapeAction:
        wanted = ScreenHolds(self._prompt) if words.command_ended else self._expectation(words)
        return script.Check(wanted, self._timeout, waits=True)

    def _wait_for_line(self, words: Words) -> TapeAction:
        wanted = CursorRowHolds(self._prompt if words.command_ended else words.search())
        return script.Check(wanted, self._timeout, waits=True)

    def _expect(self, words: Words) -> TapeAction:
        return script.Check(self._expectation(words), self._timeout)

    def _expectation(self, words: Words) -> Expectation:
        wanted = expectation(words)
        if isinstance(wanted, FileHolds | FileEquals):
            scratch_name(wanted.name)
        if isinstance(wanted, FileEquals):
            self._files.input(wanted.model)
        return wanted


def _timed(word: str) -> tuple[str, str, str]:
    """A command, the @ if there is one, and its time. In `Ctrl+@` the sign is the key."""
    place = word.find("@", word.find("+@") + 2 if "+@" in word else 0)
    return (word, "", "") if place < 0 else (word[:place], "@", word[place + 1 :])


def _run(words: Words) -> TapeAction:
    words.accept("retrolife")
    arguments = []
    while not words.ended:
        arguments.append(words.string() if words.kind == "string" else words.take())
    command = next(
        (word for word in arguments if not word.startswith("--lang") and word not in ("en", "ru")), ""
    )
    if command == "play" or any(word.partition("=")[0] == "--record" for word in arguments):
        raise Refusal(prose("tapes.line.no_nesting"))
    if "\0" in "".join(arguments):
        raise Refusal(prose("tapes.parser.no_nul"))
    return script.RunCommand(tuple(arguments))


def _require(words: Words) -> TapeAction:
    word = words.peek()
    if not re.fullmatch(r"[\w.+-]+", name := words.name()):
        refuse(prose("tapes.parser.a_program"), word)
    return script.Require(name)


def _count(words: Words) -> int:
    return 1 if words.command_ended else words.number(_COUNT, 1, _MOST_TIMES)


def _strings(words: Words) -> list[str]:
    strings = [words.string()]
    while not words.command_ended:
        strings.append(words.string())
    return strings


def _mouse(words: Words) -> TapeAction:
    return Send((Mouse(MOUSE_ACTIONS[words.choose(*MOUSE_ACTIONS)], *words.position()),))


def _scroll(words: Words, way: Literal["wheel-up", "wheel-down"]) -> TapeAction:
    times = 1 if words.peek().lower() == "at" else _count(words)
    return Send((Mouse(way, *(words.position() if words.accept("At") else Position(1, 1))),), times)
