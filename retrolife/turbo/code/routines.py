"""Statements and routines. A routine is a Python function that is first given the address of its frame."""

import ast

from retrolife.turbo import tree
from retrolife.turbo.code import nodes
from retrolife.turbo.code.expressions import MEMORY, TOP, Expressions
from retrolife.turbo.code.jumps import flattened, has_jumps
from retrolife.turbo.code.layout import Layout
from retrolife.turbo.code.nodes import assign, call, constant, name, on_line, operation
from retrolife.turbo.errors import STACK_OVERFLOW
from retrolife.turbo.memory import STATICS
from retrolife.turbo.types import Real

_SECTION = "section"  # of a routine with labels: the one to go on from


def module(unit: tree.Unit, layout: Layout) -> ast.Module:
    """Running it defines the unit's variables and routines, and its statements as one more routine."""
    body = [
        assign(layout.name_of(variable), constant(0.0 if isinstance(variable.type, Real) else 0))
        for variable in unit.variables
        if not variable.is_in_memory
    ]
    body += (_Function(routine, layout).definition() for routine in (*unit.routines, unit.main))
    return ast.fix_missing_locations(ast.Module(body, []))


class _Function:
    def __init__(self, routine: tree.Routine, layout: Layout) -> None:
        self._routine, self._layout = routine, layout
        self._expressions = Expressions(layout, routine)
        self._value = self._expressions.value
        self._loops: list[tree.Loop] = []
        self._sections: dict[tree.Label, int] = {}

    def definition(self) -> ast.stmt:
        routine, layout = self._routine, self._layout
        statements = [*routine.opening, *(routine.body or ()), tree.Exit(routine.last_line)]
        has_labels = has_jumps(statements)
        body = [*self._frame(), *self._first_values(has_labels)]
        body += (_Function(inner, layout).definition() for inner in routine.routines)
        body += self._in_sections(statements) if has_labels else self._block(statements)
        for variable in sorted(self._expressions.outer_stored, key=layout.name_of):
            body.insert(0, (ast.Nonlocal if variable.owner else ast.Global)([layout.name_of(variable)]))
        parameters = [layout.base_of(routine), *map(layout.name_of, routine.received)]
        return on_line(nodes.function(layout.name_of(routine), parameters, body), routine.line or 1)

    def _frame(self) -> list[ast.stmt]:
        """Take room on the stack, and copy there the arguments that must be in memory."""
        routine, layout = self._routine, self._layout
        base, size = name(layout.base_of(routine)), layout.frame_sizes[routine]
        made = _grown(base, constant(size)) if size else [assign(TOP, base)]
        if any(one.is_in_memory and one not in routine.received for one in routine.variables):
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
            for one in self._routine.variables
            if (one.name or has_labels) and not one.is_in_memory and one not in self._routine.received
        ]

    def _in_sections(self, statements: list[tree.Statement]) -> list[ast.stmt]:
        """Each label begins a section. A goto goes round again, and passes over those before its own."""
        sections: list[list[tree.Statement]] = [[]]
        for statement in flattened(statements):
            if isinstance(statement, tree.Label):
                self._sections[statement] = len(sections)
                sections.append([])
            else:
                sections[-1].append(statement)
        guarded: list[ast.stmt] = []
        for number, body in enumerate(sections):
            if body:
                is_reached = operation(name(_SECTION), "<=", constant(number))
                guarded.append(on_line(ast.If(is_reached, self._block(body), []), body[0].line))
        return [assign(_SECTION, constant(0)), ast.While(constant(True), guarded, [])]

    def _block(self, statements: list[tree.Statement]) -> list[ast.stmt]:
        block: list[ast.stmt] = []
        for statement in statements:
            if isinstance(statement, tree.Continue):
                block += self._block(self._loops[-1].after)
            block += (on_line(made, statement.line) for made in self._statement(statement))
        return block or [ast.Pass()]

    def _statement(self, statement: tree.Statement) -> list[ast.stmt]:
        match statement:
            case tree.Assign():
                return [self._expressions.stored(statement.target, self._value(statement.value))]
            case tree.Evaluate():
                return [ast.Expr(self._value(statement.value))]
            case tree.If():
                return [self._choice(statement)]
            case tree.Loop():
                self._loops.append(statement)
                body = self._block([*statement.body, *statement.after])
                self._loops.pop()
                return [ast.While(self._value(statement.condition), body, [])]
            case tree.Continue():
                return [ast.Continue()]
            case tree.Break():
                return [ast.Break()]
            case tree.Goto():
                return [assign(_SECTION, constant(self._sections[statement.label])), ast.Continue()]
        result = self._routine.result
        return [ast.Return(self._value(result) if result else None)]

    def _choice(self, statement: tree.If) -> ast.stmt:
        """Several branches make a `match`, since a long chain of `elif` nests too deeply for Python."""
        tests = [on_line(self._value(branch.condition), branch.line) for branch in statement.branches]
        bodies = [self._block(branch.body) for branch in statement.branches]
        otherwise = self._block(statement.otherwise)
        if len(tests) == 1:
            return ast.If(tests[0], bodies[0], otherwise if statement.otherwise else [])
        cases = [ast.match_case(ast.MatchAs(), test, body) for test, body in zip(tests, bodies, strict=True)]
        return ast.Match(constant(None), [*cases, ast.match_case(ast.MatchAs(), None, otherwise)])


def _grown(start: ast.expr, size: ast.expr) -> list[ast.stmt]:
    is_full = operation(name(TOP), ">", constant(STATICS))
    overflow = ast.Expr(call("fail", constant(STACK_OVERFLOW)))
    return [assign(TOP, operation(start, "+", size)), ast.If(is_full, [overflow], [])]
