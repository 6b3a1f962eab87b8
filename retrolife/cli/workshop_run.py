"""`retrolife workshop FILE --run`"""

from time import sleep

from retrolife.assignment.running import Ending, run_program
from retrolife.child.launcher import Launcher
from retrolife.child.streams import Streams
from retrolife.cli.host import BAD_INPUT, Host
from retrolife.content import prose
from retrolife.dialects.runner import Setup
from retrolife.dialects.source import Source
from retrolife.formats.decoding import END_OF_FILE, decode


def run(host: Host, source: Source) -> int:
    """The program's exit status."""
    folder = host.disk.path(source.name).parent
    setup = Setup(host.language, host.launcher or Launcher(), folder, host.output.glance)
    ending = (_redirected if host.output.is_redirected else _on_screen)(host, source, setup)
    if ending.compiler == "fpc":
        host.complain(prose("results.workshop.by_fpc"))
    if complaint := ending.complaint(source.name):
        host.warn(complaint(host.language))
    for note in ending.notes.values():
        host.complain(note)
    if ending.kind == "source" or (ending.notes and not ending.status):
        return BAD_INPUT
    return ending.status


def _on_screen(host: Host, source: Source, setup: Setup) -> Ending:
    """As on DOS, the last screen stays in view: its text is printed, and a picture waits for a key."""
    with host.machine() as pc:
        pc.crt.wants_mouse = False
        ending = run_program(source, pc.crt, setup, host.disk)
        last = pc.crt.frame()
        if last.graphics and ending.kind == "finished":
            pc.crt.forget_keys()
            pc.crt.read_key()
    if not last.graphics and (text := "\n".join(map(str.rstrip, last.lines())).strip("\n")):
        host.say(text)
    return ending


def _redirected(host: Host, source: Source, setup: Setup) -> Ending:
    output = host.output

    def read() -> str:
        return decode(output.read_lines()).removesuffix(END_OF_FILE)

    def delay(milliseconds: int) -> None:
        sleep(max(milliseconds, 0) / 1000)
        output.glance()

    return run_program(source, Streams(read, output.put, output.put_error, delay), setup, host.disk)
