"""The LIFE file and pattern files."""
