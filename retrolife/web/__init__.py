"""Builds the page: one HTML file that runs this package in a browser, on Pyodide.

`page/` is the JavaScript of the page itself, and `worker/` that of its workers.
"""
