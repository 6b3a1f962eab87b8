"""A pupil's program in another process. It is asked and answers over a Channel, and is never the judge."""
