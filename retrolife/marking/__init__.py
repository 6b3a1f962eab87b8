"""Marking pupils' LIFE files."""
