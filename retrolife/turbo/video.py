"""The text screen at B800h, for a program that reaches it by its address."""

from typing import Any

from retrolife.dos.calls import Perform
from retrolife.turbo.memory import VIDEO, Memory


def with_video_memory(perform: Perform, memory: Memory) -> Perform:
    """The screen is brought up to date before each call, and the memory after it."""
    known = b""

    def synchronised(name: str, *arguments: Any) -> Any:
        nonlocal known
        if known != (written := bytes(memory.bytes_at(VIDEO, len(known)))):
            perform("write_video", written)
        answer = perform(name, *arguments)
        if isinstance(screen := perform("read_video"), bytes):  # a step may have no screen
            memory.put_bytes(VIDEO, screen)
            known = screen
        return answer

    synchronised("where_x")
    return synchronised
