"""Running Free Pascal on a source in a scratch folder."""

import re
from pathlib import Path
from typing import NamedTuple

from retrolife.child.conversation import Conversation
from retrolife.child.fault import quoted
from retrolife.content import load
from retrolife.dialects.pascal.harness import HARNESS
from retrolife.dialects.runner import Built, Setup
from retrolife.errors import Refusal

SOURCE, PROGRAM = "pupil.pas", "pupil.exe"
_NO_WORDS = "pupil.msg"  # an empty file of messages leaves them in English, whatever fpc.cfg says

# Checks of ranges, input and output and the stack; lines in errors; goto; our link before any `uses`.
_FPC = f"fpc -Crit -gl -Sg -O- -v0ew -l- -Fu. -FaRetrolifeLink -Fr{_NO_WORDS} -o{PROGRAM} {SOURCE}".split()
_MESSAGE = re.compile(r"(?:(\S+?)\((\d+)(?:,(\d+))?\) )?(Error|Fatal|Warning): (.*)")
_CODE_PAGE = re.compile(r"\{\$codepage[^{}\n]*\}", re.IGNORECASE)  # it would have the bytes converted


class Message(NamedTuple):
    file: str
    line: int
    column: int | None
    is_error: bool
    words: str


def compiled(text: str, harness: str, encoding: str, setup: Setup, scratch: Path) -> list[Message]:
    """The compiler's messages. A Refusal says that it failed by no fault of the source's."""
    latest = (setup.built or Built()).by_fpc
    if (text, harness) not in latest or not (scratch / PROGRAM).exists():
        latest.clear()
        latest[text, harness] = _compiled(text, harness, encoding, setup, scratch)
    return list(latest[text, harness])


def _compiled(text: str, harness: str, encoding: str, setup: Setup, scratch: Path) -> list[Message]:
    for unit in ("crt.pas", "retrolifelink.pas"):
        if not (scratch / unit).exists():
            (scratch / unit).write_bytes(Path(__file__).with_name(unit).read_bytes())
    (scratch / SOURCE).write_bytes(_CODE_PAGE.sub("", text).encode(encoding, "replace"))
    (scratch / HARNESS).write_bytes(f"{{$R-}}{harness}{{$R+}}".encode())
    (scratch / _NO_WORDS).write_bytes(b"")
    seconds = setup.launcher.limits.compiling
    try:
        with setup.launcher.program(_FPC, scratch) as compiler:
            lines = Conversation(compiler, setup.meanwhile).lines(seconds)
            found = [_MESSAGE.match(line.decode(encoding, "replace").strip()) for line in lines]
            status, complaints = compiler.status, compiler.errors
    except OSError as error:
        raise Refusal(load("pascal_errors")["broken_fpc"], words=quoted(error.strerror)) from None
    except TimeoutError:
        raise Refusal(load("pascal_errors")["slow_fpc"], seconds=round(seconds)) from None
    messages = [_message(one) for one in found if one]
    errors = [message for message in messages if message.is_error]
    if status and not any(one.file in (SOURCE, HARNESS) or "end of file" in one.words for one in errors):
        words = quoted(errors[0].words if errors else complaints.strip())
        raise Refusal(load("pascal_errors")["broken_fpc"], words=words)
    return messages


def _message(found: re.Match[str]) -> Message:
    file, line, column, gravity, words = found.groups("")
    is_error = gravity != "Warning"
    return Message(Path(file).name, int(line or 0), int(column) if column else None, is_error, words)
