"""Python: how it is read, both sides of running it, and its errors in a pupil's words."""
