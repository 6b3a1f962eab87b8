"""A report is made once, of blocks and figures, and written as text, HTML, CSV, XLSX or JSON."""
