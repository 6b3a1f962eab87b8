"""In the child: stopping a program between its statements, and telling what its variables are and were."""
