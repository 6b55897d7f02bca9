"""Copies of the student's statements in which a loop cannot go on for ever."""

from __future__ import annotations

import ast
import builtins
from functools import cache

from .wire import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

BLOCKS = {"body", "orelse", "handlers", "finalbody"}


def allow(rounds: int, stop: Callable[[], object]) -> None:
    """Each time that a limited loop is entered, it gets so many rounds. Any more call `stop`."""
    vars(builtins).update(__rounds__=rounds, __stop__=stop)


def but(node: Any, **fields: object) -> Any:
    return type(node)(**{**vars(node), **fields})


@cache
def counter(line: int) -> list[ast.stmt]:
    name = f"__round{line}__"
    source = f"{name} = 0; ({name} := {name} + 1) > __rounds__ and __stop__()"
    return ast.parse("\n" * (line - 1) + source).body


def limited(node: Any, is_chosen: Callable[[Any], bool]) -> Any:
    if not hasattr(node, "body"):
        return node
    node = but(node)
    for field in BLOCKS & vars(node).keys():
        setattr(node, field, [limited(part, is_chosen) for part in getattr(node, field)])
    if not isinstance(node, (ast.While, ast.For)) or not is_chosen(node):
        return node
    start, count = counter(node.lineno)
    node.body.insert(0, count)
    return together(start, node)


def together(*statements: Any) -> ast.stmt:
    """Several statements in the place of one."""
    place = {name: getattr(statements[0], name) for name in ("lineno", "col_offset")}
    return ast.If(ast.Constant(True, **place), list(statements), [], **place)
