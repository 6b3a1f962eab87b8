"""A saved run as a film, a contact sheet or a table."""
