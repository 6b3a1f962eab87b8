"""Program 2: the visual generator."""

from retrolife.programs.editor.program import edit
from retrolife.programs.editor.state import Editor

__all__ = ["Editor", "edit"]
