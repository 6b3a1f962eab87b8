"""Where each variable is, and what each routine is called."""

from retrolife.turbo.errors import CompileError
from retrolife.turbo.memory import FIRST_ADDRESS, STATICS
from retrolife.turbo.tree import Routine, Unit, Variable
from retrolife.turbo.types import LARGEST


class Layout:
    def __init__(self, units: list[Unit]) -> None:
        self.offsets: dict[Variable, int] = {}  # from the owner's frame, or from the start of memory
        self.frame_sizes: dict[Routine, int] = {}
        self.values: dict[Routine, int] = {}  # of the routines that procedural variables may hold
        self.stops: set[int] = set()  # the lines at which the program calls a debugger
        self._names: dict[Variable | Routine, str] = {}
        self.heap = self._place([variable for unit in units for variable in unit.variables], STATICS)
        if self.heap > STATICS + LARGEST:
            raise CompileError("too_many_variables", units[-1].main.place, megabytes=LARGEST >> 20)
        for unit in units:
            self._frames([unit.main, *unit.routines])

    def name_of(self, named: Variable | Routine) -> str:
        if isinstance(named, Routine) and named.native:
            return named.native
        if named not in self._names:
            self._names[named] = f"{named.name}#{len(self._names)}"
        return self._names[named]

    def base_of(self, routine: Routine) -> str:
        """The parameter that has the address of its frame."""
        return f"{self.name_of(routine)} base"

    def value_of(self, routine: Routine) -> int:
        return self.values.setdefault(routine, FIRST_ADDRESS + len(self.values))

    def _frames(self, routines: list[Routine]) -> None:
        for routine in routines:
            self.frame_sizes[routine] = self._place(routine.variables, 0)
            self._frames(routine.routines)

    def _place(self, variables: list[Variable], offset: int) -> int:
        for variable in variables:
            if variable.is_in_memory:
                self.offsets[variable] = offset
                offset += variable.type.size
        return offset
