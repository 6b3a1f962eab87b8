"""Program 2: the visual generator."""

from retrolife.programs.editor.program import edit, sketch
from retrolife.programs.editor.state import Editor

__all__ = ["Editor", "edit", "sketch"]
