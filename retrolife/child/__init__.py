"""A Crt program in another process, where it can be stopped. It sends its calls down a pipe to the machine.

A call is a line of JSON, such as `["goto_xy", 3, 4]`. A call in `calls.ANSWERED` gets one line of JSON back.
"""
