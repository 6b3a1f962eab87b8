"""The debugger for Python."""
