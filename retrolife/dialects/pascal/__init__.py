"""A Free Pascal program, compiled with a Crt unit of ours that speaks the same lines as Python's."""
