"""A pupil's work as one zip: handed in, taken home, and brought back."""
