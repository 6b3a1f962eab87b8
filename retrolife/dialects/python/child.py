"""The one way into a Python child. Its first request says what it is for.

Its pipe is standard input and output, or the two files that its command line names.
"""

import sys

from retrolife.child.pipe import Pipe, file_pipe, standard_pipe
from retrolife.child.protocol import Open, Script


def main(pipe: Pipe) -> None:
    """Each kind imports only what it needs: a module that is loaded hides a pupil's of the same name."""
    match pipe.receive():
        case Script(path):
            from retrolife.dialects.python.script import run_script

            sys.exit(run_script(pipe, path))
        case Open(on_terminal=True) as request:
            from retrolife.dialects.python.on_terminal import run_on_terminal

            sys.exit(run_on_terminal(pipe, request))
        case Open() as request:
            from retrolife.dialects.python.serving import PythonServer

            PythonServer(pipe, request).serve()


if __name__ == "__main__":
    main(file_pipe(*sys.argv[1:]) if sys.argv[1:] else standard_pipe())
