"""What a tape or a test can ask of a running program, and the words for a wrong answer."""
