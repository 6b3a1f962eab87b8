"""The workshop: an IDE after Turbo Pascal's, in which a pupil writes the article's program step by step."""

from retrolife.programs.workshop.program import workshop

__all__ = ["workshop"]
