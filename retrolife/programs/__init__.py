"""What runs on the machine: blocking procedures that draw, read a key and act."""
