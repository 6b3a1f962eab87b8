"""Statements and routines. A routine is a Python function that is first given the address of its frame."""

import ast
from collections.abc import Callable

from retrolife.turbo import tree
from retrolife.turbo.code import nodes
from retrolife.turbo.code.expressions import MEMORY, TOP, Expressions
from retrolife.turbo.code.jumps import Jumps
from retrolife.turbo.code.layout import Layout
from retrolife.turbo.code.nodes import assign, call, constant, name, on_line, operation
from retrolife.turbo.errors import STACK_OVERFLOW
from retrolife.turbo.memory import STATICS
from retrolife.turbo.types import Real

_SECTION = "section"  # of a routine with labels: the one to go on from


def module(unit: tree.Unit, layout: Layout, is_stepped: Callable[[tree.Routine], bool] | None) -> ast.Module:
    """Running it defines the unit's variables and routines, and its statements as one more routine."""
    body = [
        assign(layout.name_of(variable), constant(0.0 if isinstance(variable.type, Real) else 0))
        for variable in unit.variables
        if not variable.is_in_memory
    ]
    body += _Function(unit.main, layout).block(unit.presets)
    for routine in (*unit.routines, unit.main):
        kind = _SteppedFunction if is_stepped and is_stepped(routine) else _Function
        body.append(kind(routine, layout).definition())
    return ast.Module([on_line(statement, unit.main.first_line) for statement in body], [])


class _Function:
    def __init__(self, routine: tree.Routine, layout: Layout) -> None:
        self._routine, self._layout = routine, layout
        self._expressions = Expressions(layout, routine)
        self._value = self._expressions.value
        self._variables = [*dict.fromkeys(routine.received + routine.variables)][len(routine.received) :]
        self._sections: dict[tree.Label, int] = {}
        self._section = 0  # that this statement is in
        self._continued: list[bool] = []  # for each loop around this statement: whether it has a Continue

    def definition(self) -> ast.stmt:
        """All that comes before its first statement is on the line of its `begin`."""
        routine, layout = self._routine, self._layout
        statements = [*routine.opening, *(routine.body or ()), tree.Exit(routine.last_line)]
        jumps = Jumps(statements)
        body = [*self._frame(), *self._first_values(bool(jumps))]
        body += [type(self)(inner, layout).definition() for inner in routine.routines]
        body += self._in_sections(jumps.flattened(statements)) if jumps else self.block(statements)
        stored = sorted(self._expressions.outer_stored, key=layout.name_of)
        outer = [(ast.Nonlocal if one.owner else ast.Global)([layout.name_of(one)]) for one in stored]
        parameters = [layout.base_of(routine), *map(layout.name_of, routine.received)]
        body = [on_line(statement, routine.first_line) for statement in (*outer, *body)]
        return on_line(nodes.function(layout.name_of(routine), parameters, body), 0)

    def _frame(self) -> list[ast.stmt]:
        """Take room on the stack, and copy there the arguments that must be in memory."""
        routine, layout = self._routine, self._layout
        base, size = name(layout.base_of(routine)), layout.frame_sizes[routine]
        made = _grown(base, constant(size)) if size else [assign(TOP, base)]
        if any(one.is_in_memory for one in self._variables):
            junk = operation(name("junk_byte"), "*", constant(size))
            made.append(nodes.assign_item(name(MEMORY), ast.Slice(base, name(TOP)), junk))
        for variable in routine.received:
            if variable.is_in_memory:
                made.append(self._expressions.stored(variable, name(layout.name_of(variable))))
        for address, array_size in routine.copied:
            made += [assign("copy", name(TOP)), *_grown(name(TOP), self._value(array_size))]
            made.append(ast.Expr(call("move", self._value(address), name("copy"), self._value(array_size))))
            made.append(self._expressions.stored(address, name("copy")))
        return made

    def _first_values(self, has_labels: bool) -> list[ast.stmt]:
        """The compiler's own variables need none, unless a goto may pass over where they get theirs."""
        return [
            assign(self._layout.name_of(one), name("junk_real" if isinstance(one.type, Real) else "junk"))
            for one in self._variables
            if (one.name or has_labels) and not one.is_in_memory
        ]

    def _in_sections(self, statements: list[tree.Statement]) -> list[ast.stmt]:
        """Each label begins a section. A goto goes round again, and passes over those before its own."""
        sections: list[list[tree.Statement]] = [[]]
        for statement in statements:
            if isinstance(statement, tree.Label):
                self._sections[statement] = len(sections)
                sections.append([])
            else:
                sections[-1].append(statement)
        guarded: list[ast.stmt] = []
        for number, body in enumerate(sections):
            self._section = number
            if body:
                is_reached = operation(name(_SECTION), "<=", constant(number))
                guarded.append(ast.If(is_reached, self.block(body), []))
        return [assign(_SECTION, constant(0)), on_line(ast.While(constant(True), guarded, []), 0)]

    def block(self, statements: list[tree.Statement]) -> list[ast.stmt]:
        block = [on_line(made, one.line) for one in statements for made in self._statement(one)]
        return block or [on_line(ast.Pass(), 0)]

    def _statement(self, statement: tree.Statement) -> list[ast.stmt]:
        match statement:
            case tree.Assign():
                return [self._expressions.stored(statement.target, self._value(statement.value))]
            case tree.Evaluate():
                return [ast.Expr(self._value(statement.value))]
            case tree.If():
                return [self._choice(statement)]
            case tree.Loop():
                return self._loop(statement)
            case tree.Continue():
                self._continued[-1] = True
                return [ast.Continue()]
            case tree.Turn():
                return []
            case tree.Break():
                return [ast.Break()]
            case tree.Goto():
                return [assign(_SECTION, constant(self._sections[statement.label])), ast.Continue()]
        result = self._routine.result
        return [ast.Return(self._value(result) if result else None)]

    def _loop(self, loop: tree.Loop) -> list[ast.stmt]:
        """Python's `continue` goes to the top. So with one, what is due after a turn begins the next."""
        self._continued.append(False)
        test, body = self._turn(loop)
        after = self.block(loop.after) if loop.after else []
        if not (self._continued.pop() and after):
            return [ast.While(test, body + after, [])]
        has_turned = f"turned {len(self._continued)}"
        top = [ast.If(name(has_turned), after, []), assign(has_turned, constant(True))]
        body = [on_line(statement, 0) for statement in top] + body
        return [assign(has_turned, constant(False)), ast.While(test, body, [])]

    def _turn(self, loop: tree.Loop) -> tuple[ast.expr, list[ast.stmt]]:
        return self._value(loop.condition), self.block(loop.body)

    def _test(self, branch: tree.Branch) -> ast.expr:
        return self._value(branch.condition)

    def _choice(self, statement: tree.If) -> ast.stmt:
        """Several branches make a `match`, since a long chain of `elif` nests too deeply for Python."""
        otherwise = self.block(statement.otherwise) if statement.otherwise else []
        if len(statement.branches) == 1:
            (branch,) = statement.branches
            return ast.If(on_line(self._test(branch), branch.line), self.block(branch.body), otherwise)
        cases = [
            on_line(ast.match_case(ast.MatchAs(), self._test(one), self.block(one.body)), one.line)
            for one in statement.branches
        ]
        if otherwise or not cases:
            cases.append(on_line(ast.match_case(ast.MatchAs(), None, otherwise or [ast.Pass()]), 0))
        return ast.Match(constant(None), cases)


class _SteppedFunction(_Function):
    """For a debugger. It calls `step` before each statement, and `turn` wherever it may have gone back."""

    def _frame(self) -> list[ast.stmt]:
        """A nested function has only those outer variables that it names. So it names them all."""
        layout, outer, names = self._layout, self._routine.outer, list[str]()
        while outer:
            names += [layout.base_of(outer), *(layout.name_of(one) for one in outer.variables)]
            outer = outer.outer
        naming = ast.If(constant(False), [ast.Expr(ast.Tuple(list(map(name, names)), ast.Load()))], [])
        return [naming, *super()._frame()]

    def _statement(self, statement: tree.Statement) -> list[ast.stmt]:
        made, line = super()._statement(statement), statement.line
        turn = ast.Expr(call("turn", constant(line)))
        match statement:
            case tree.Turn():
                return [turn]
            case tree.Loop() | tree.Goto(is_written=False) | tree.Statement(0):
                return made
            case tree.Goto(label=label) if self._sections[label] <= self._section:
                made.insert(0, turn)
        return [ast.Expr(self._step(line)), *made]

    def _turn(self, loop: tree.Loop) -> tuple[ast.expr, list[ast.stmt]]:
        test, body = super()._turn(loop)
        if loop.line and not loop.after:  # it is a `while`
            test = operation(self._step(loop.line), "or", test)
        return test, [ast.Expr(call("turn", constant(loop.line))), *body]

    def _test(self, branch: tree.Branch) -> ast.expr:
        """An `else if` is a step. The labels of a `case` are not, as in Turbo Pascal."""
        test = super()._test(branch)
        return operation(self._step(branch.line), "or", test) if branch.line and not branch.is_case else test

    def _step(self, line: int) -> ast.expr:
        self._layout.stops.add(line)
        return call("step", constant(line))


def _grown(start: ast.expr, size: ast.expr) -> list[ast.stmt]:
    is_full = operation(name(TOP), ">", constant(STATICS))
    overflow = ast.Expr(call("fail", constant(STACK_OVERFLOW)))
    return [assign(TOP, operation(start, "+", size)), ast.If(is_full, [overflow], [])]
