"""Dialogs, key tables and prose screens that the programs share."""
