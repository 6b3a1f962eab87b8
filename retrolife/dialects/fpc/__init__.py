"""Free Pascal, for a source that needs it. Its programs reach the machine through a Crt unit of ours."""
