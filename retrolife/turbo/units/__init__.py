"""The standard units. Each has its interface in Pascal, and a class of the same name that does the work."""
