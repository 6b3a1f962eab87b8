"""The source editor: text with undo, the keys that change it, its colours, and its window."""
