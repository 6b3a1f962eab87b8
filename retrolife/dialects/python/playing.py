"""The parent's side of a Python file that a tape or a test plays."""

import os
from pathlib import Path

from retrolife.child.conversation import Conversation
from retrolife.child.launcher import Child, Launcher
from retrolife.child.limits import Limits
from retrolife.child.protocol import Garbled, Script
from retrolife.content import prose
from retrolife.dialects.python.dialect import CHILD
from retrolife.dos.screen import Console
from retrolife.errors import Refusal
from retrolife.language import Language, printable


def play_script(path: str, console: Console, folder: Path, language: Language) -> Child:
    """The child that has ended, for its status and its errors. It works in `folder`, with no limits."""
    with Launcher(Limits(memory=0)).python(CHILD, folder, language) as child:
        conversation = Conversation(child)
        conversation.send(Script(os.path.abspath(path)))
        try:
            for event in conversation.events():
                conversation.serve(event, console)
        except Garbled as line:
            raise Refusal(prose("tapes.script.no_call"), line=printable(str(line))) from None
    return child
