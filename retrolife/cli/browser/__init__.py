"""What runs inside a page: the computer that it gives to commands, and a DOS prompt between them."""
