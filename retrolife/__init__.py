"""A 1990s classroom Game of Life on a virtual DOS machine.

The public Python surface is `retrolife.crt`, `retrolife.graph`, `retrolife.testing`, the pytest plug-in and
`__version__`. Every other module is internal.

PYTEST_DONT_REWRITE: pytest otherwise rewrites the asserts of every package that has a plug-in.
"""

__version__ = "1.2.0"
