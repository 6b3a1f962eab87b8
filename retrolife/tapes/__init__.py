"""Scripted keystrokes: the tape language, its runner and its recorder."""
