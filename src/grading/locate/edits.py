"""Small edits of the student's syntax tree: listing those for a run, and compiling with them."""

from __future__ import annotations

import ast
import builtins
import sys
from functools import cache
from types import CodeType

from . import statements, student
from .loops import limited
from .replacements import Edit, Slot, respellings, variants
from .student import line_at, lines_in, sources
from .trials import Call
from .wire import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .seen import Watch
    from .trials import Goal

# The usual edits of this many lines come before the rarer ones of the first.
LINES_AHEAD = 30
FAILS = compile("raise SystemExit", "<edit>", "exec")

in_use: list[Edit] | None = None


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
    return list(range(statement.lineno, end + 1))


def for_run(watch: Watch, goal: Goal, chosen: list[Edit]) -> list[Edit]:
    """The edits of the lines that ran, the likeliest first."""
    vars(builtins)["__print_due__"] = lambda: print_due(len(goal.expected))
    suspects, ranked = watch.suspects(), []
    for file, source in list(sources.items()):
        ranks = {line: rank for rank, (own, line) in enumerate(suspects) if own == file}
        for index in range(len(source.statements)):
            for rank, edit in of_statement(slots(file, index), ranks, watch, goal):
                edit.file, edit.index = file, index
                ranked.append((rank + LINES_AHEAD * edit.rarity, edit))
    # The same mistake often stands on several lines.
    taken = {id(edit.marked) for edit in chosen}
    texts = {ast.dump(edit.marked) for edit in chosen if edit.kind == "Change"}
    ranked.sort(
        key=lambda pair: (
            not texts or pair[1].kind != "Change" or ast.dump(pair[1].marked) not in texts,
            pair[0],
            size(pair[1]),
        )
    )
    return [edit for _, edit in ranked if id(edit.marked) not in taken]


def of_statement(
    own: list[Slot], ranks: dict[int, int], watch: Watch, goal: Goal
) -> Iterator[tuple[int, Edit]]:
    top = own[0].node
    if isinstance(top, ast.FunctionDef) and not any(
        top.lineno < line <= (top.end_lineno or 0) for line in ranks
    ):
        if getattr(watch.trial, "name", None) != top.name:
            return
        ranks = {top.lineno: 0}  # It has the wrong parameters, and so no line has run.
    for slot in own:
        reached = [ranks[line] for line in lines_of(slot) if line in ranks]
        if isinstance(slot.node, ast.arguments) or not isinstance(top, (ast.FunctionDef, ast.If)):
            reached.append(len(ranks))  # No line of a call runs these, or a constant or a table.
        if (
            goal.pair
            and isinstance(slot.node, ast.Constant)
            and isinstance(slot.node.value, str)
            and reached
        ):
            for spelling, near in respellings(
                slot.node.value, goal.pair[1] or "", goal.pair[0] or ""
            ):
                yield (
                    min(reached),
                    Edit([slot.change(ast.Constant(spelling))], slot.anchor, -100, text=near),
                )
        for edit in variants(slot) if reached else ():
            yield min(reached), edit
    inner = [slot for slot in own[1:] if isinstance(slot.node, ast.stmt)]
    if inner:
        values = watch.values.get(getattr(top, "name", "<module>"), {})
        yield from statements.moves(inner, ranks)
        missing = statements.missing(top, own[0].file, values)
        if not goal.expected:
            del missing["__print_due__()"]
        yield from statements.insertions(inner, ranks, missing)


def likelier(edit: Edit) -> Iterator[Edit]:
    for other in (
        statements.likelier(edit, slots(edit.file, edit.index)) if edit.kind == "Gap" else ()
    ):
        other.file, other.index = edit.file, edit.index
        yield other


def size(edit: Edit) -> int:
    """Of two edits that are as likely, the one of the smaller part comes first."""
    return int((getattr(edit.marked, "end_col_offset", None) or 0) - edit.marked.col_offset)


def print_due(count: int) -> None:
    """Stands for any `print` that is missing: it prints the next lines that are due."""
    game: Any = sys.stdin
    due = game.turns[game.turn][0][game.screen.tell() :]
    print(*due.splitlines(keepends=True)[:count] or ["?"], sep="", end="")


def spot(edit: Edit) -> object:
    """As a `Spot` in `mistake.rs`."""
    node, lines = edit.marked, lines_in(edit.file)
    has_code = [
        number
        for number, line in enumerate(lines, 1)
        if line.strip() and not line.strip().startswith(b"#")
    ]
    if edit.kind == "Gap":
        above = max(number for number in has_code if number <= node.lineno)
        below = [
            number
            for number in has_code
            if node.lineno < number <= (sources[edit.file].statements[edit.index].end_lineno or 0)
        ]
        return {"Gap": (line_at(edit.file, above), line_at(edit.file, below[0]) if below else None)}
    if edit.kind == "Move":
        return {"Move": line_at(edit.file, node.lineno)}
    first, last = node.lineno, node.end_lineno
    number = next(
        (line for line in range(first, last + 1) if edit.text.encode() in lines[line - 1]), first
    )
    line = lines[number - 1]
    indent = len(line) - len(line.lstrip())
    ends = (
        node.col_offset if number == first else indent,
        node.end_col_offset if number == last else len(line.rstrip()),
    )
    return {
        "Change": (
            line_at(edit.file, number),
            *(len(line[indent:end].decode(errors="replace")) for end in ends),
        )
    }


@cache
def limited_pieces() -> dict[str, list[CodeType]]:
    return {
        file: [piece(file, index) for index in range(len(source.statements))]
        for file, source in list(sources.items())
    }


def piece(file: str, index: int) -> CodeType:
    """A top-level statement as it stands now. One that does not compile raises when it is run."""
    try:
        return sources[file].piece(limited(sources[file].statements[index], lambda _: True))
    except (SyntaxError, ValueError, TypeError):
        return FAILS


def use(edits: list[Edit]) -> bool:
    """Makes these the edits that the file runs with. Returns whether that took a compiling."""
    global in_use
    if edits == in_use:
        return False
    changes = [change for edit in edits for change in edit.changes()]
    undo = [(holder, key, holder[key]) for holder, key, _ in changes]
    edited = {file: list(pieces) for file, pieces in limited_pieces().items()}
    for holder, key, value in changes:
        holder[key] = value
    for file, index in {(edit.file, edit.index) for edit in edits}:
        edited[file][index] = piece(file, index)
    for holder, key, value in reversed(undo):
        holder[key] = value
    in_use, student.edited, Call.loaded = edits, edited, None
    return bool(edits)
