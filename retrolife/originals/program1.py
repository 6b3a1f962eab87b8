"""The article's program 1: the start is given, the generations go to LIFE, and the ending is printed."""

from collections.abc import Callable, Iterable

from retrolife.crt import CO80, read_key, text_mode, write, write_ln
from retrolife.language import Language, Text

Gen = list[list[str]]  # tGen: rows of "*" and "."

# The main loop of both programs: Transform, Period, Out and NewGen in turn, until SignEnd is set.
# It writes LIFE, and gives the lines of the message.
Evolve = Callable[[], Iterable[str]]

ANY_KEY = Text("Press any key.", "Нажмите любую клавишу.")


def finish(message: Iterable[str], language: Language) -> None:
    for line in message:
        write_ln(line)
    write_ln()
    write(ANY_KEY(language))
    if read_key() == "\0":
        read_key()


def main(evolve: Evolve, language: Language) -> None:
    text_mode(CO80)
    finish(evolve(), language)
