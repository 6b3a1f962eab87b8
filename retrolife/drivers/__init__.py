"""Ways to start a program, press its keys and read its screen."""
