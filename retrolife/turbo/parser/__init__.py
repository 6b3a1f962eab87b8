"""From tokens to a checked tree, in one pass as Turbo Pascal reads, so errors come in the source's order."""
