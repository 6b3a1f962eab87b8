"""What the machine is plugged into: a real terminal, or nothing."""
