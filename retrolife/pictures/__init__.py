"""Frames as PNG, GIF and asciicast."""
