"""From tokens to a checked tree, in one pass, as Turbo Pascal reads: a name must be declared before its use."""
