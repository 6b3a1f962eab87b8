"""Unknown words that are no misspellings: they belong to another Pascal, the hardware, or a unit not used."""

import re
from pathlib import Path

from retrolife.turbo.errors import CompileError, Place

INTERFACES = Path(__file__).parents[1] / "units"

_WORDS = {
    "hardware": """asm inline external interrupt assembler port portw intr msdos setintvec getintvec registers
        cseg dseg sseg sptr prefixseg seg0040 sega000 segb000 exec keep swapvectors overlay""",
    "free_pascal": """class try raise except finally operator property overload ansistring widestring
        unicodestring widechar qword uint64 setlength inttostr strtoint floattostr strtofloat format trim
        uppercase sleep gettickcount64 stringofchar sysutils math classes strutils windows wincrt ptcgraph
        ptccrt keyboard video mouse initialization finalization generic specialize""",
    "abc": """print println readinteger readlninteger readreal readlnreal readstring readlnstring readchar
        readlnchar readinteger2 readinteger3 readreal2 readarrinteger readarrreal readseqinteger writeformat
        writelnformat foreach loop sequence yield match biginteger list dictionary hashset arr arrfill arrgen
        arrrandom arrrandominteger matrrandom seq range power max min sign tan arcsin arccos log log2 log10
        floor ceil maxreal minreal milliseconds graphabc abcobjects graphwpf wpfobjects graph3d turtle robot
        drawman school pt4 events timers utils""",
}
_CAUSES = {word: cause for cause, words in _WORDS.items() for word in words.split()}


def refusal_of(word: str, place: Place | None = None) -> CompileError | None:
    cause = _CAUSES.get(word.lower())
    return CompileError(cause, place, absent=word) if cause else None


def unit_with(word: str) -> str | None:
    """The standard unit that has a routine of this name."""
    heading = re.compile(rf"(?im)^(procedure|function) {word}\b")
    return next(
        (path.stem for path in INTERFACES.glob("*.pas") if heading.search(path.read_text("ascii"))), None
    )
