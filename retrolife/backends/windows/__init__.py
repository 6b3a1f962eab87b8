"""The machine in a Windows console. Input is the console's own records; output is the terminal backend's."""
