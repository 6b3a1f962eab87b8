"""The terminal at the far end of a pty: an xterm, built on pyte."""

from retrolife.drivers.emulator.terminal import Emulator

__all__ = ["Emulator"]
