"""The debugger for Pascal."""
