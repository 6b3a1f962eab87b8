"""Turbo Pascal's Graph unit, for Python programs."""
