"""Rules, patterns, evolution and the catalogue. Pure: no files, no screens."""
