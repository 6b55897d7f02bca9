"""Small edits of the student's syntax tree: listing those of some lines, and compiling with them."""

from __future__ import annotations

import ast
from functools import cache
from types import CodeType

from .replacements import Slot, respellings, variants
from .student import sources
from .wire import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .wire import Edit, Place

    # A line as it is printed and as it should be, if the finding is about one.
    Text = tuple[str | None, str | None] | None

# The usual edits of this many lines come before the rare ones of the first.
LINES_AHEAD = 12


@cache
def slots(file: str, index: int) -> list[Slot]:
    """Each node of a top-level statement, with the place that holds it."""
    statements = sources[file].statements
    found = [Slot(statements[index], None, statements, index, statements[index], statements)]
    for slot in found:
        # An f-string's parts have no positions of their own before Python 3.12.
        is_in_text = slot.anchor is not slot.node or isinstance(slot.node, ast.JoinedStr)
        for field, value in ast.iter_fields(slot.node):
            if field not in ("annotation", "returns", "ctx", "op", "ops"):
                held = enumerate(value) if isinstance(value, list) else [(field, value)]
                holder = value if isinstance(value, list) else vars(slot.node)
                for key, node in held:
                    if isinstance(node, ast.AST):
                        anchor = slot.anchor if is_in_text else node
                        found.append(Slot(node, slot, holder, key, anchor, statements))
    return found


def lines_of(slot: Slot) -> list[int]:
    """The lines whose running makes the slot a suspect: its statement, or only the head of a block."""
    statement: Any = slot.node if isinstance(slot.node, ast.stmt) else slot.within(ast.stmt)
    if isinstance(slot.node, ast.ExceptHandler):
        statement = slot.node
    body = getattr(statement, "body", None)
    end = max(body[0].lineno - 1, statement.lineno) if body else statement.end_lineno or 0
    lines = list(range(statement.lineno, end + 1))
    if statement is slot.node and slot.key:
        # It may belong in the block before it.
        lines.append(slot.holder[slot.key - 1].lineno)
    return lines


def on_lines(lines: list[Place], text: Text) -> list[object]:
    """Each edit with the place that it changes: in the order of `lines`, but the rare ones later.

    Within a line, the smallest parts come first.
    """
    order = {(file, number): rank for rank, (file, number) in enumerate(lines)}
    edits = []
    for file, source in list(sources.items()):
        for index, statement in enumerate(source.statements):
            for number, slot in enumerate(slots(file, index)):
                ranks = [order[file, it] for it in lines_of(slot) if (file, it) in order]
                if not isinstance(statement, (ast.FunctionDef, ast.If)):
                    ranks.append(len(order))  # A constant or a table, which no call runs.
                for rarity, which, node, near in choices(slot, text) if ranks else ():
                    line, start, end = characters(file, node, near)
                    edit = [(file, index, number, which), (file, line), start, end]
                    edits.append(((min(ranks) + LINES_AHEAD * rarity, end - start), edit))
    return [edit for _, edit in sorted(edits, key=lambda ranked: ranked[0])]


def choices(slot: Slot, text: Text) -> Iterator[tuple[int, int | str, ast.AST, str]]:
    """Each edit's rarity, its variant or new string, the node to mark, and any text near it."""
    if text and isinstance(slot.node, ast.Constant) and isinstance(slot.node.value, str):
        for spelling, near in respellings(slot.node.value, text[0] or "", text[1] or ""):
            yield -1000, spelling, slot.anchor, near
    for which, variant in enumerate(variants(slot)):
        yield variant.rarity, which, variant.marked, ""


@cache
def lines_in(file: str) -> list[bytes]:
    return sources[file].text.removeprefix(b"\xef\xbb\xbf").splitlines()


def characters(file: str, node: Any, near: str) -> tuple[int, int, int]:
    """The node's first line that has the text `near`, and its characters after the indentation."""
    first, last, lines = node.lineno, node.end_lineno, lines_in(file)
    with_text = (it for it in range(first, last + 1) if near.encode() in lines[it - 1])
    number = next(with_text, first)
    line = lines[number - 1]
    indent = len(line) - len(line.lstrip())
    start = node.col_offset if number == first else indent
    end = node.end_col_offset if number == last else len(line.rstrip())
    start, end = (len(line[indent:it].decode(errors="replace")) for it in (start, end))
    return number, start, end


def apply(edits: list[Edit]) -> dict[str, list[CodeType]]:
    """The pieces of each file that is edited. One that does not compile raises when it is run."""
    changes = []
    for file, index, number, which in edits:
        slot = slots(file, index)[number]
        if isinstance(which, str):
            changes.append(slot.change(ast.Constant(which)))
        else:
            changes += variants(slot)[which].changes
    undo = [(holder, key, holder[key]) for holder, key, _ in changes]
    for holder, key, value in changes:
        holder[key] = value
    edited = {file: list(sources[file].pieces) for file, *_ in edits}
    for file, index, *_ in edits:
        source = sources[file]
        try:
            edited[file][index] = source.compile(ast.Module([source.statements[index]], []))
        except (SyntaxError, ValueError, TypeError):
            edited[file][index] = compile("raise SystemExit", "<edit>", "exec")
    for holder, key, value in reversed(undo):
        holder[key] = value
    return edited
