"""Copies of the student's statements in which a loop cannot go on for ever."""

from __future__ import annotations

import ast
import builtins
from functools import cache
from itertools import chain, repeat

from .wire import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

BLOCKS = "body", "orelse", "handlers", "finalbody"


def allow(rounds: int, stop: Callable[[object], object]) -> None:
    """Each time that a limited loop is entered, it gets so many rounds. Any more call `stop`."""
    vars(builtins)["__rounds__"] = lambda: chain(range(rounds), map(stop, repeat(0))).__next__


def but(node: Any, **fields: object) -> Any:
    return type(node)(**{**vars(node), **fields})


@cache
def counter(line: int) -> list[ast.stmt]:
    return ast.parse("\n" * (line - 1) + f"__round{line}__ = __rounds__(); __round{line}__()").body


def limited(node: Any, is_chosen: Callable[[Any], bool]) -> Any:
    if not hasattr(node, "body"):
        return node
    blocks = (field for field in BLOCKS if hasattr(node, field))
    node = but(
        node,
        **{field: [limited(part, is_chosen) for part in getattr(node, field)] for field in blocks},
    )
    if not isinstance(node, (ast.While, ast.For)) or not is_chosen(node):
        return node
    start, count = counter(node.lineno)
    node.body.insert(0, count)
    return together(start, node)


def together(*statements: Any) -> ast.stmt:
    """Several statements in the place of one."""
    place = {name: getattr(statements[0], name) for name in ("lineno", "col_offset")}
    return ast.If(ast.Constant(True, **place), list(statements), [], **place)
