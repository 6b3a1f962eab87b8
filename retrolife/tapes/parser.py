"""Reads a tape. Every mistake is found before anything runs."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Literal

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
from retrolife.language import Text, joined, printable
from retrolife.tapes import script
from retrolife.tapes.environment import variable
from retrolife.tapes.expectations import Expectation, FileEquals, FileHolds, expectation
from retrolife.tapes.fixtures import NamedFiles, scratch_name
from retrolife.tapes.lexer import Words, milliseconds, quoted, refuse, tape_text
from retrolife.tapes.script import VERSION, Action, Fixture, Send, Step, Tape

LARGEST_TAPE = 16 * 1024 * 1024
_MOST_TIMES, _MOST_MISTAKES, _LARGEST_PLACEHOLDER = 1_000_000, 5, 2**40
_WAIT_TIMEOUT = 15_000  # ms, as in VHS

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
)

_A_COMMAND = Text("a command or a key's name", "команда или название клавиши")
_COUNT, _CODE = Text("a count", "число повторов"), Text("a scan code", "скан-код")
_SEED, _BYTES = Text("a seed", "целое число"), Text("a size in bytes", "размер в байтах")
_NO_KEY = Text(
    "a DOS keyboard cannot type {character}: it is not in CP866.",
    "на клавиатуре DOS не набрать {character}: такого знака нет в CP866.",
)
_NOT_IN_DOS = Text(
    "a DOS keyboard has no {key}. Only a program given to --exec can get it.",
    "на клавиатуре DOS нет сочетания {key}. Его может получить только программа, заданная в --exec.",
)
_NO_TIME = Text("{command} takes no @time.", "у команды {command} не бывает @времени.")
_TOO_LATE = Text(
    "{setting} holds for the whole tape, so it goes before the first key or check.",
    "{setting} действует на всю ленту и ставится до первой клавиши или проверки.",
)
_NEWER = Text(
    "this tape is of version {version}; this retrolife plays version {ours}.",
    "это лента версии {version}, а эта программа понимает версию {ours}.",
)
_NO_NESTING = Text("a tape cannot run `play` or use --record.", "лента не может запускать `play` и --record.")
_NO_NUL = Text("a command line cannot hold character 0.", "в командной строке не бывает знака с кодом 0.")
_TOO_LARGE = Text("{name}: is too large for a tape.", "{name}: файл слишком велик для ленты.")
_NOT_TEXT = Text("{name}: is not text in UTF-8.", "{name}: это не текст в UTF-8.")
_EMPTY = Text(
    '{name}: has nothing to play. A tape has a command a line, such as Enter or Expect "text".',
    '{name}: нечего проигрывать. В ленте по команде на строку, например Enter или Expect "текст".',
)
_MORE = Text("(and further mistakes)", "(есть и другие ошибки)")


def read_tape(name: str, *, whole_keyboard: bool = False) -> Tape:
    content = Disk().read(name, LARGEST_TAPE + 1)
    if len(content) > LARGEST_TAPE:
        raise Refusal(_TOO_LARGE, name=printable(name))
    try:
        return parse(tape_text(content), name, whole_keyboard=whole_keyboard)
    except UnicodeDecodeError:
        raise Refusal(_NOT_TEXT, name=printable(name)) from None


def parse(text: str, name: str, *, whole_keyboard: bool = False) -> Tape:
    """`name` is the tape's path; the files it names lie beneath its folder.

    Without `whole_keyboard`, a key or a character that DOS lacks is a mistake.
    """
    parser, mistakes = _Parser(name, whole_keyboard), []
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        try:
            parser.take(number, line.strip())
        except Refusal as refusal:
            mistakes.append(joined("", [f"{printable(name)}:{number}: ", refusal.text]))
            if len(mistakes) > _MOST_MISTAKES:
                mistakes[-1] = _MORE
                break
    if mistakes:
        raise Refusal(joined("\n", mistakes))
    if not parser.tape.steps:
        raise Refusal(_EMPTY, name=printable(name))
    return parser.tape


class _Parser:
    def __init__(self, name: str, whole_keyboard: bool) -> None:
        self._whole_keyboard = whole_keyboard
        self.tape = Tape(printable(name), Disk(Path(name).parent, confined=True))
        self._files = NamedFiles(self.tape.disk, os.path.basename(name))
        self._typing_speed: int | None = None
        self._timeout = _WAIT_TIMEOUT
        self._commands: dict[str, Callable[[Words], Action | None]] = {
            "Run": _run,
            "Set": self._set,
            "Fixture": self._fixture,
            "Placeholder": self._placeholder,
            "Env": self._env,
            "Type": self._type,
            "Scan": lambda words: Send((Key(EXTENDED, words.number(_CODE, 1, 255)),), _count(words)),
            "Paste": lambda words: Send((Paste("\n".join(_strings(words))),)),
            "Click": lambda words: Send(tuple(stroke(*[words.position()] * 2))),
            "Drag": lambda words: Send(tuple(stroke(words.position(), words.position()))),
            "Mouse": _mouse,
            "ScrollUp": lambda words: _scroll(words, "wheel-up"),
            "ScrollDown": lambda words: _scroll(words, "wheel-down"),
            "Resize": lambda words: script.SetWindow(words.size()),
            "Sleep": lambda words: script.Sleep(words.time()),
            "Wait": self._wait,
            "Wait+Screen": self._wait,
            "Expect": self._expect,
            "Golden": lambda words: script.Golden(self._files.golden(words.name()), self._timeout),
            "Screenshot": lambda words: script.Screenshot(self._files.output(words.name(), ".png", ".txt")),
            "Output": lambda words: self.tape.films.append(self._files.output(words.name(), ".gif", ".cast")),
            "Hide": lambda words: script.Visibility(visible=False),
            "Show": lambda words: script.Visibility(visible=True),
        }
        self._spellings = {command.lower(): command for command in self._commands}

    def take(self, number: int, line: str) -> None:
        words = Words(line, self._is_command)
        while not words.ended:
            if action := self._action(words):
                self.tape.steps.append(Step(number, line, action))

    def _is_command(self, word: str) -> bool:
        name = _timed(word)[0]
        return name.lower() in self._spellings or terminal_key(name) is not None

    def _action(self, words: Words) -> Action | None:
        word, timed, time = _timed(words.take())
        if command := self._spellings.get(word.lower()):
            if timed and command in _UNTIMED:
                raise Refusal(_NO_TIME, command=command)
            action = self._commands[command](words)
        elif key := terminal_key(word):
            if not (self._whole_keyboard or dos_key(key.name) or isinstance(key, Key)):
                raise Refusal(_NOT_IN_DOS, key=printable(key.name))
            action = Send((key,), _count(words))
        else:
            guess = f"Type {quoted(word)}" if len(word) == 1 else nearest(word, (*self._commands, *KEY_NAMES))
            refuse(_A_COMMAND, word + timed + time, guess)
        words.finish()
        if isinstance(action, Send):
            action = replace(action, delay=milliseconds(time) if timed else self._typing_speed)
        elif timed and isinstance(action, script.Check | script.Golden):
            action = replace(action, timeout=milliseconds(time))
        return action

    @property
    def _has_begun(self) -> bool:
        return any(
            not isinstance(step.action, script.RunCommand | script.Visibility) for step in self.tape.steps
        )

    def _env(self, words: Words) -> None:
        if self._has_begun:
            raise Refusal(_TOO_LATE, setting="Env")
        self.tape.settings.environment.update([variable(words)])

    def _type(self, words: Words) -> Action:
        keys: list[Input] = []
        for character in " ".join(_strings(words)):
            if not ((key := typing_key(character)) or self._whole_keyboard):
                raise Refusal(_NO_KEY, character=quoted(character))
            keys.append(key or Silent(character))
        return Send(tuple(keys))

    def _set(self, words: Words) -> None:
        setting, settings = words.choose(*_SETTINGS), self.tape.settings
        match setting:
            case "TypingSpeed":
                self._typing_speed = words.time()
            case "WaitTimeout":
                self._timeout = words.time()
            case _ if self._has_begun:
                raise Refusal(_TOO_LATE, setting=f"Set {setting}")
            case "QuietTime":
                settings.quiet_time = words.time()
            case "Encoding":
                settings.encoding = words.choose("utf-8", "cp866")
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
                    raise Refusal(_NEWER, version=printable(version[:20]) or "?", ours=VERSION)

    def _fixture(self, words: Words) -> None:
        self.tape.fixtures += self._files.fixtures(words.name(), None if words.ended else words.name())

    def _placeholder(self, words: Words) -> None:
        name = scratch_name(words.name())
        size = 0 if words.command_ended else words.number(_BYTES, 0, _LARGEST_PLACEHOLDER)
        self.tape.fixtures.append(Fixture(name, size=size))

    def _wait(self, words: Words) -> Action:
        return script.Check(self._expectation(words), self._timeout, waits=True)

    def _expect(self, words: Words) -> Action:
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


def _run(words: Words) -> Action:
    words.accept("retrolife")
    arguments = []
    while not words.ended:
        arguments.append(words.string() if words.kind == "string" else words.take())
    command = next(
        (word for word in arguments if not word.startswith("--lang") and word not in ("en", "ru")), ""
    )
    if command == "play" or any(word.partition("=")[0] == "--record" for word in arguments):
        raise Refusal(_NO_NESTING)
    if "\0" in "".join(arguments):
        raise Refusal(_NO_NUL)
    return script.RunCommand(tuple(arguments))


def _count(words: Words) -> int:
    return 1 if words.command_ended else words.number(_COUNT, 1, _MOST_TIMES)


def _strings(words: Words) -> list[str]:
    strings = [words.string()]
    while not words.command_ended:
        strings.append(words.string())
    return strings


def _mouse(words: Words) -> Action:
    return Send((Mouse(MOUSE_ACTIONS[words.choose(*MOUSE_ACTIONS)], *words.position()),))


def _scroll(words: Words, way: Literal["wheel-up", "wheel-down"]) -> Action:
    times = 1 if words.peek().lower() == "at" else _count(words)
    return Send((Mouse(way, *(words.position() if words.accept("At") else Position(1, 1))),), times)
