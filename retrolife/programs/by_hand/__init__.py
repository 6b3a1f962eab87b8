"""The article's game with black and white counters."""

from retrolife.programs.by_hand.program import play_by_hand

__all__ = ["play_by_hand"]
