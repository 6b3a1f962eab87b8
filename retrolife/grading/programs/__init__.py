"""Marking one pupil's program, by running it."""
