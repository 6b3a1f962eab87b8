"""The workshop with no screen: the nine steps of the article's program, and how a pupil's are checked."""
