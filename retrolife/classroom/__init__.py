"""The course, marking and the census. No screens."""
