"""The Borland Graphics Interface: Turbo Pascal's Graph unit, as a device that draws into a `Surface`."""

from retrolife.dos.bgi.device import NotInitialized
from retrolife.dos.bgi.unit import Bgi

__all__ = ["Bgi", "NotInitialized"]
