"""The 1990s programs, a page each, in the order and with the names of their descriptions.

They know nothing of windows, safe saving or rescue: `programs/pure.py` adds those from outside.
"""
