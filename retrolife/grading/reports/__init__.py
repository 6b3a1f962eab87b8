"""The grades as a table, a spreadsheet and printable pages."""
