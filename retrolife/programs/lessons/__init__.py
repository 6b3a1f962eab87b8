"""The course on the screen."""

from retrolife.programs.lessons.contents import lessons

__all__ = ["lessons"]
