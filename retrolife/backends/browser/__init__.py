"""The machine in a browser's worker, on Pyodide. The page draws the frames and keeps the files."""
