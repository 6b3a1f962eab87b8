"""`--record`: what is typed, written down as a tape."""
