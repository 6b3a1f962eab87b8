"""A pupil's program in another process or worker, where it can be stopped: its limits, and its messages."""
