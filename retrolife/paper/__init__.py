"""What a teacher prints: the assignment, the worksheet, the key, the misprints and the marks."""
