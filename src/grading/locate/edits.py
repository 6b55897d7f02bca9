"""Small edits of the student's syntax tree: listing those for a run, and compiling with them."""

from __future__ import annotations

import ast
import builtins
import sys
from collections.abc import Iterator
from functools import cache
from types import CodeType
from typing import Any

from . import statements, student
from .loops import limited
from .replacements import Edit, Slot, dump, respellings, variants
from .seen import Watch
from .student import line_at, lines_in, sources
from .trials import Call, Goal, Trial

# The usual edits of this many lines come before the rarer ones of the first.
LINES_AHEAD = 30
FAILS = compile("raise SystemExit", "<edit>", "exec")

unedited: dict[str, list[CodeType]] = {}
in_use: list[Edit] = []


@cache
def slots(file: str, index: int) -> list[Slot]:
    """Each node of a top-level statement, with the place that holds it."""
    found = [Slot(None, sources[file].statements, index)]
    for slot in found:
        for field, value in ast.iter_fields(slot.node):
            holder = value if isinstance(value, list) else vars(slot.node)
            keys: Any = range(len(value)) if holder is value else [field]
            if field not in ("annotation", "returns", "ctx", "op", "ops"):
                found += [Slot(slot, holder, at) for at in keys if isinstance(holder[at], ast.AST)]
    return found


def lines_of(slot: Slot) -> range:
    """The lines whose running makes the slot a suspect: its statement, or only the head of a block."""
    kinds = ast.stmt, ast.ExceptHandler
    statement: Any = next(it.node for it in slot.outwards() if isinstance(it.node, kinds))
    body = getattr(statement, "body", None)
    end = max(body[0].lineno - 1, statement.lineno) if body else statement.end_lineno or 0
    return range(statement.lineno, end + 1)


def for_run(watch: Watch, goal: Goal, chosen: list[Edit]) -> list[Edit]:
    """The edits of the lines that ran, the likeliest first."""
    vars(builtins)["__print_due__"] = lambda: print_due(len(goal.expected))
    suspects, ranked = watch.suspects(), []
    taken, alike = {id(it.marked) for it in chosen}, {dump(it.marked) for it in chosen}
    for file, source in list(sources.items()):
        ranks = {line: rank for rank, (own, line) in enumerate(suspects) if own == file}
        for index in range(len(source.statements)):
            for rank, edit in of_statement(slots(file, index), ranks, watch, goal):
                edit.file, edit.index = file, index
                # The same mistake often stands on several lines.
                is_alike = bool(alike) and dump(edit.marked) in alike
                if id(edit.marked) not in taken:
                    size = (edit.marked.end_col_offset or 0) - edit.marked.col_offset
                    ranked.append(((not is_alike, rank + LINES_AHEAD * edit.rarity, size), edit))
    return [edit for _, edit in sorted(ranked, key=lambda pair: pair[0])]


def of_statement(
    own: list[Slot], ranks: dict[int, int], watch: Watch, goal: Goal
) -> Iterator[tuple[int, Edit]]:
    top = own[0].node
    if isinstance(top, ast.FunctionDef) and not any(
        top.lineno < line <= (top.end_lineno or 0) for line in ranks
    ):
        if goal.function != top.name:
            return
        ranks = {top.lineno: 0}  # It has the wrong parameters, and so no line has run.
    for slot in own:
        reached = [ranks[line] for line in lines_of(slot) if line in ranks]
        if isinstance(slot.node, ast.arguments) or not isinstance(top, (ast.FunctionDef, ast.If)):
            reached.append(len(ranks))  # No line of a call runs these, or a constant or a table.
        if reached:
            edits = [*respellings(slot, *goal.pair), *variants(slot, not goal.function)]
            yield from ((min(reached), edit) for edit in edits)
    inner = [slot for slot in own[1:] if isinstance(slot.node, ast.stmt)]
    if inner and not in_use:  # Only a change goes with another.
        values = watch.values.get(getattr(top, "name", "<module>"), {})
        missing = statements.missing(top, own[0].file, values)
        missing.update({"__print_due__()": 0} if goal.expected else {})
        yield from statements.moves(inner, ranks)
        yield from statements.insertions(inner, ranks, missing)


def likelier(edit: Edit) -> Iterator[Edit]:
    for other in statements.likelier(edit, slots(edit.file, edit.index)):
        other.file, other.index = edit.file, edit.index
        yield other


def print_due(count: int) -> None:
    """Stands for any `print` that is missing: it prints the next lines that are due."""
    game: Any = sys.stdin
    due = game.turns[game.turn][0][game.screen.tell() :]
    print(*due.splitlines(keepends=True)[:count] or ["?"], sep="", end="")


def spot(edit: Edit) -> object:
    """As a `Spot` in `mistake.rs`."""
    node, file, lines = edit.marked, edit.file, lines_in(edit.file)
    if edit.kind == "Move":
        return {"Move": line_at(file, node.lineno)}
    if edit.kind == "Gap":
        end = sources[file].statements[edit.index].end_lineno
        code = [at for at, line in enumerate(lines[:end], 1) if line.strip()[:1] not in b"#"]
        below = (line_at(file, number) for number in code if number > node.lineno)
        above = max(number for number in code if number <= node.lineno)
        return {"Gap": (line_at(file, above), next(below, None))}
    numbers = range(node.lineno, node.end_lineno + 1)
    number = next((it for it in numbers if edit.text.encode() in lines[it - 1]), node.lineno)
    line = lines[number - 1].rstrip()
    start = node.col_offset if number == node.lineno else 0
    end = node.end_col_offset if number == node.end_lineno else len(line)
    columns = (len(line[:at].lstrip().decode(errors="replace")) for at in (start, end))
    return {"Change": (line_at(file, number), *columns)}


def prepare(trial: Trial) -> None:
    """Limits every loop: in the files that are known, and then in those that a run imports."""
    for _ in "known", "imported":
        for file, source in list(sources.items()):
            unedited[file] = [piece(file, index) for index in range(len(source.statements))]
        student.edited, Call.loaded = unedited, None
        trial.reach()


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
    edited = {file: list(pieces) for file, pieces in unedited.items()}
    for holder, key, value in changes:
        holder[key] = value
    for file, index in {(edit.file, edit.index) for edit in edits}:
        edited[file][index] = piece(file, index)
    for holder, key, value in reversed(undo):
        holder[key] = value
    in_use, student.edited, Call.loaded = edits, edited, None
    return bool(edits)
