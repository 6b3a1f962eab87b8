"""The Printer unit. There is no printer, so what is written to Lst is shown on the screen."""

from retrolife.turbo.process import Process


class Printer:
    def __init__(self, process: Process) -> None:
        lst = process.address("printer.lst")
        process.files.assign(lst, b"CON")
        process.files.rewrite(lst, is_text=True, record_size=0)
