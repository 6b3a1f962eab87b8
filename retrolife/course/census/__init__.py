"""Every small shape, and its fate."""
