"""A 1990s classroom Game of Life on a virtual DOS machine.

The public Python surface is `retrolife.crt`, `retrolife.testing` and `__version__`.
Every other module is internal.
"""

__version__ = "1.1.0"
