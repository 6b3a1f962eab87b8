"""From a frame to what a terminal is sent."""
