"""The explorer: any pattern on an endless plane."""

from retrolife.programs.explorer.program import explore

__all__ = ["explore"]
