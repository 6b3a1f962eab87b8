"""Life on an endless plane, and how a pattern's story ends there."""

from retrolife.life.plane.story import story_of

__all__ = ["story_of"]
