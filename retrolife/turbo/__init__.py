"""A Turbo Pascal 7 compiler, which makes Python code, and the units that its programs run on."""
