"""The debugger's keys and screens. The program pauses in its child, and the workshop goes on as an editor."""
