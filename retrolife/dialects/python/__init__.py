"""A Python program: the parent's side, the child's side, and its errors in a pupil's words."""
