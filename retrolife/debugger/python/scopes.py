"""The names that a function or a module gives values, read from its syntax tree.

A code object will not do: from Python 3.12 on, it also has the counters of comprehensions.
"""

import ast
from collections.abc import Iterable, Iterator
from typing import NamedTuple

Function = ast.FunctionDef | ast.AsyncFunctionDef


class Scope(NamedTuple):
    own: list[str]  # the parameters, and then the others as they come in the source
    outer: list[str]  # those of the functions around it, which hide the module's


def scope_of(function: Function, around: Scope) -> Scope:
    given = function.args
    parameters = [*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg]
    nodes = list(_nodes(function.body))
    shared = set(declared_global(nodes))
    foreign = shared.union(*(node.names for node in nodes if isinstance(node, ast.Nonlocal)))
    names = [one.arg for one in parameters if one] + [name for node in nodes for name in _bound(node)]
    own = [name for name in dict.fromkeys(names) if name not in foreign]
    return Scope(own, [name for name in around.own + around.outer if name not in shared])


def module_variables(tree: ast.Module) -> list[str]:
    """Without what it only imports or defines."""
    assigned = [name for node in _nodes(tree.body) for name in _assigned(node)]
    return list(dict.fromkeys(assigned + declared_global(ast.walk(tree))))


def declared_global(nodes: Iterable[ast.AST]) -> list[str]:
    return [name for node in nodes if isinstance(node, ast.Global) for name in node.names]


def _nodes(body: list[ast.stmt]) -> Iterator[ast.AST]:
    """Of one scope, in order."""
    waiting: list[ast.AST] = [*reversed(body)]
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, ast.comprehension):
            waiting += node.ifs
        elif not isinstance(node, Function | ast.ClassDef | ast.Lambda):
            waiting += reversed(list(ast.iter_child_nodes(node)))


def _assigned(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(name, ast.Store() | ast.Del()):
            return [name]
        case ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)) | ast.MatchStar(str(name)):
            return [name]
        case ast.MatchMapping(rest=str(name)):
            return [name]
    return []


def _bound(node: ast.AST) -> list[str]:
    if isinstance(node, ast.alias):
        return [node.asname or node.name.partition(".")[0]]
    return [node.name] if isinstance(node, Function | ast.ClassDef) else _assigned(node)
