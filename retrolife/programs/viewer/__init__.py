"""The viewer: pages through a saved run like Norton Commander, and replays it like a video player."""

from retrolife.programs.viewer.program import view_file, view_life, view_run

__all__ = ["view_file", "view_life", "view_run"]
