"""What the words of Pascal and Python mean: the page for the word under the cursor, and the index."""
