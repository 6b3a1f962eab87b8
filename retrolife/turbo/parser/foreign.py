"""Unknown words that are no misspellings: they belong to another Pascal, the hardware, or a unit not used.

A refusal by name keeps a grader from giving a verdict. So a word that a pupil might choose for a name of
their own, such as `max`, is foreign only where the other Pascal would use it.
"""

import re
from pathlib import Path

from retrolife.turbo.errors import CompileError
from retrolife.turbo.lexer import Token

INTERFACES = Path(__file__).parents[1] / "units"

# By where the word stands, and then by cause.
_WORDS = {
    "anywhere": {
        "hardware": """asm inline portw intr msdos setintvec getintvec cseg dseg sseg sptr prefixseg seg0040
            sega000 segb000 swapvectors freelist stacklimit""",
        "free_pascal": """ansistring widestring unicodestring widechar qword uint64 int32 nativeint sizeint
            tobject tstringlist tdatetime gettickcount gettickcount64 lineending initialization finalization
            resourcestring""",
        "abc": """println readinteger readlninteger readreal readlnreal readstring readlnstring readchar
            readlnchar readinteger2 readinteger3 readreal2 readreal3 readlninteger2 foreach biginteger""",
    },
    "call": {
        "hardware": "exec keep",
        "free_pascal": """setlength inttostr strtoint floattostr strtofloat trystrtoint format trim uppercase
            lowercase sleep stringofchar fillbyte assignfile closefile fileexists max min sign power tan
            arcsin arccos log2 log10 floor ceil assert""",
        "abc": """print readarrinteger readarrreal readseqinteger writeformat writelnformat arr arrfill arrgen
            arrrandom arrrandominteger matrrandom seq range log readalllines openread openwrite""",
    },
    "index": {"hardware": "port"},
    "type": {
        "hardware": "registers",
        "free_pascal": "class variant currency",
        "abc": "sequence auto",
    },
    "generic": {"abc": "list dictionary hashset queue stack sortedset"},
    "keyword": {  # where the syntax breaks down, or with a name or a statement straight after it
        "hardware": "external interrupt assembler",
        "free_pascal": """try raise except finally operator property overload override abstract reintroduce
            cdecl stdcall protected published strict generic specialize out as is""",
        "abc": "loop yield match step",
    },
    "member": {
        "abc": """length count tostring tointeger toreal toupper tolower towords split substring contains
            indexof replace trim print println sum min max average sort select where first last add isdigit
            isletter parse maxvalue minvalue high low""",
    },
    "unit": {
        "hardware": "overlay",
        "free_pascal": """sysutils math classes strutils dateutils windows wincrt ptcgraph ptccrt wingraph
            keyboard video forms""",
        "abc": """graphabc abcobjects graphwpf wpfobjects graph3d turtle robot drawman school pt4 events
            timers utils""",
    },
}
_AFTER_A_KEYWORD = ("name", "integer", "begin", "if", "case", "for", "while", "repeat", "var", "with")
_USES_BY_FOLLOWER = {"(": "call", "[": "index", "<": "generic"} | dict.fromkeys(_AFTER_A_KEYWORD, "keyword")


def refusal_of(word: Token, *uses: str) -> CompileError | None:
    """If it is foreign where it has one of these uses."""
    for use in uses:
        for cause, words in _WORDS[use].items():
            if word.word in words.split():
                return CompileError(cause, word.place, absent=word.text)
    return None


def refusal_before(word: Token, follower: Token, *, is_type: bool) -> CompileError | None:
    """Of a name that has not been declared."""
    if follower.kind == "->":
        return CompileError("abc", follower.place, absent=follower.text)
    use = _USES_BY_FOLLOWER.get(follower.kind)
    if is_type:
        return refusal_of(word, "anywhere", "generic" if use == "generic" else "type")
    if follower.kind == ":=":
        return None
    return refusal_of(word, "anywhere", use if use and use != "generic" else "anywhere")


def unit_with(word: str) -> str | None:
    """The standard unit that has a routine of this name."""
    heading = re.compile(rf"(?im)^(procedure|function) {word}\b")
    units = (path.stem for path in INTERFACES.glob("*.pas") if heading.search(path.read_text("ascii")))
    return next(units, None)
