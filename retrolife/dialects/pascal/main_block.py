"""A main block that has the article's main algorithm, fitted to play from a board that the check gives."""

from collections.abc import Collection

from retrolife.dialects.outline import Declaration, reached, reaching
from retrolife.dialects.pascal.reading import Call, Program
from retrolife.dialects.signature import MAIN_BLOCK
from retrolife.life.board import NARROW

Edit = tuple[slice, str]  # a place in the text, and what goes there

_TRANSFORM = "transform"
_OPENING = {"assign", "assignfile", "rewrite", "append", "close"}


class MainBlock:
    """`starts` are the names that a start routine may have, and `steps` those of the other steps."""

    def __init__(self, program: Program, starts: Collection[str], steps: Collection[str]) -> None:
        self._program, self._starts, self._steps = program, starts, {*starts, *steps}
        self.declaration = program.main._replace(uses=set(program.main.uses) - set(starts))
        # What it does itself or by its helpers, the insides of the steps apart.
        self._own = {name: one for name, one in program.outline.items() if name not in self._steps}
        self._helpers = reached(self._own, self.declaration.uses) & set(self._own) & set(program.routines)
        self._places = [program.main_place, *(program.routines[name].place for name in self._helpers)]

    @property
    def helpers(self) -> dict[str, Declaration]:
        """As the check runs them, which is without their calls of a start routine."""
        uses = {name: set(self._own[name].uses) - set(self._starts) for name in self._helpers}
        return {name: self._own[name]._replace(uses=used) for name, used in uses.items()}

    @property
    def asks(self) -> bool:
        """Whether what it does may depend on a key, which the check cannot know how to choose."""
        return any(map(self._program.has_input, self._places))

    @property
    def uncalled_start(self) -> bool:
        """Whether a start routine is written, and never called."""
        outline = self._program.outline
        is_written = any(name in outline and not outline[name].is_blank for name in self._starts)
        return is_written and not self._calls(self._starts)

    def edits(self, text: str) -> list[Edit]:
        """They keep every line where it is."""
        program, edits = self._program, []
        transform = next((one.arguments for one in self._calls([_TRANSFORM])), [])
        for call in self._calls(self._starts):
            board = [*call.arguments, *transform, "Gen2"][0]
            edits.append((call.place, _filling(board) + "\n" * text[call.place].count("\n")))
        if transform and not (edits or self.uncalled_start):  # the start is set in the main block itself
            before = program.statement_using([_TRANSFORM])
            edits.append((slice(before, before), f";{_filling(transform[0])};"))
        edits += [(slice(at, at), f"if RetrolifeLink.Step = '{MAIN_BLOCK}' then ") for at in self._openings()]
        ending = "RetrolifeLink.GiveTruth(RetrolifeLink.IsOpen(Fout))"
        if transform and program.main_has("case", transform[-1], "of"):  # then the code tells the pupil
            ending = f"RetrolifeLink.GiveNumber({transform[-1]});{ending}"
        end = program.main_place.stop
        return [*edits, (slice(end, end), f";{ending};")]

    def _openings(self) -> list[int]:
        """Where it opens Fout, if nothing else that prepares the steps needs that. Only it must do so."""
        program, users = self._program, reaching(self._program.outline, ["fout"])
        end = program.after_preparations(self._steps)
        using = {at: words[0] for at, words in program.main_statements() if at < end and users & set(words)}
        return list(using) if _OPENING.issuperset(using.values()) else []

    def _calls(self, names: Collection[str]) -> list[Call]:
        return [call for place in self._places for call in self._program.calls(place, names)]


def _filling(board: str) -> str:
    rows = (f"{board}[{row}] := RetrolifeLink.GivenRow({row})" for row in range(1, NARROW.rows + 1))
    return f"begin {'; '.join(rows)} end "
