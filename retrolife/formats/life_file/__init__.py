"""The LIFE file: its writer, and a reader for any size and any pupil's spelling."""
