"""The viewer: pages through a saved run like Norton Commander, and replays it like a video player."""

from retrolife.programs.viewer.compare.program import compare_runs, comparison_lines, view_mistake
from retrolife.programs.viewer.program import view_file, view_life, view_run

__all__ = ["compare_runs", "comparison_lines", "view_file", "view_life", "view_mistake", "view_run"]
