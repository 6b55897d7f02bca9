"""Statements as things to move, or to put in where one is missing."""

from __future__ import annotations

import ast
import builtins
import re
from functools import partial
from itertools import product

from .loops import together
from .replacements import Edit, Slot
from .wire import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from .replacements import Change

COLORS = "black", "white"
USUAL_FUNCTIONS = {"initialize": 0, "is_game_over": 1, "board_display": 1}

# What a beginner leaves out: the usual, and then the rare. Each gap takes any such part of the function.
MISSING = (
    """break; continue; return; return True; return False; return {name}; return 'full'; return 'draw';
    __print_due__(); {number} += 1; {number} -= 1; {number} = 0; {number} = 1;
    {color}, {color2} = {color2}, {color}; {color} = 'white' if {color} == 'black' else 'black';
    {unbound} = 0; {unbound} = 1; {unbound} = []; {unbound} = True; {unbound} = False;
    {unbound} = {word}; {unbound} = {call}; {unbound} = {name}; {unbound} = {cell};
    {unbound} = {number} - 1; {unbound} = 'white' if {color} == 'black' else 'black'; {copy}""",
    """{call}; return {call}; return {number} + 1; return 'black'; return 'white';
    {name} = True; {name} = False; {name} = {word}; {name} = {call}; {number} += {number2};
    {number} -= {number2}; {cell} = {color}[0]; {cell} = 'b'; {cell} = 'w'; {list}.append({name});
    {list}.append({cell}); {list}.append([0] * 7); if not {name}: return False;
    if not {cell}: return False; if not 1 <= {number} <= 7: return; if all({list}[0]): return 'draw';
    if not (1 <= {number} <= 6 and 1 <= {number2} <= 7): return""",
)
JUMPS = ast.Return, ast.Break, ast.Continue, ast.Raise


class Gap:
    """The place before a statement, or after the last of its block."""

    def __init__(self, slot: Slot, is_after: bool) -> None:
        self.slot, self.is_after = slot, is_after
        self.previous = slot.node if is_after else slot.holder[slot.key - 1] if slot.key else None
        # The line above it, and those that show it to be on a run's way.
        self.above = self.previous.end_lineno if self.previous else slot.node.lineno - 1
        self.lines = [slot.node.lineno, *([self.previous.lineno] if self.previous else [])]

    def fill(self, new: ast.stmt) -> Change:
        pair = (self.slot.node, new) if self.is_after else (new, self.slot.node)
        return self.slot.holder, self.slot.key, together(*pair)

    def insert(self, source: str) -> list[Change]:
        return [self.fill(ast.parse("\n" * (self.above - 1) + source).body[0])]


def gaps(statements: list[Slot]) -> list[Gap]:
    found = [Gap(slot, False) for slot in statements]
    found += [Gap(slot, True) for slot in statements if slot.key + 1 == len(slot.holder)]
    return [gap for gap in found if not isinstance(gap.previous, JUMPS)]


def moves(statements: list[Slot], ranks: dict[int, int]) -> Iterator[tuple[int, Edit]]:
    """Each with its rank: the nearer the fault and the shorter the move, the sooner it is tried."""
    for slot in statements:
        node = slot.node
        for gap in gaps(statements):
            reached = [ranks[line] for line in [node.lineno, *gap.lines] if line in ranks]
            if reached and gap.previous is not node and slot not in gap.slot.outwards():
                ends = sorted(
                    [node.lineno if gap.above < node.lineno else node.end_lineno, gap.above]
                )
                passed = sum(ends[0] < other.node.lineno <= ends[1] for other in statements)
                yield (
                    min(reached) + passed,
                    Edit([slot.change(ast.Pass()), gap.fill(node)], node, 1, "Move"),
                )


def insertions(
    statements: list[Slot], ranks: dict[int, int], sources: dict[str, int]
) -> Iterator[tuple[int, Edit]]:
    for gap in gaps(statements):
        reached = [ranks[line] for line in gap.lines if line in ranks]
        place, is_in_loop = (
            ast.Pass(lineno=gap.above, col_offset=0),
            gap.slot.within(ast.For, ast.While),
        )
        for source, rarity in sources.items() if reached else ():
            if is_in_loop or source not in ("break", "continue"):
                yield (
                    min(reached),
                    Edit(partial(gap.insert, source), place, rarity + 0.5, "Gap", source),
                )


def likelier(edit: Edit, slots: list[Slot]) -> Iterator[Edit]:
    """For an insertion: each move of the same statement, if there is one, and then each earlier gap."""
    statements = [slot for slot in slots[1:] if isinstance(slot.node, ast.stmt)]
    everywhere = {slot.node.lineno: 0 for slot in statements}
    yield from (
        move for _, move in moves(statements, everywhere) if ast.unparse(move.marked) == edit.text
    )
    others = [other for _, other in insertions(statements, everywhere, {edit.text: 0})]
    others.sort(key=lambda other: other.marked.lineno)
    yield from (other for other in others if other.marked.lineno < edit.marked.lineno)


def missing(scope: Any, file: list[ast.stmt], values: dict[str, Any]) -> dict[str, int]:
    """The statements of `MISSING` for this function, each with its rarity."""
    nodes, own = (
        list(ast.walk(scope)),
        {name: value for name, value in values.items() if not callable(value) and "__" not in name},
    )
    outside = [node for top in file for node in ([top] if hasattr(top, "body") else ast.walk(top))]
    known = {
        *values,
        *vars(builtins),
        *(getattr(node, "id", None) or getattr(node, "name", None) for node in outside),
    }
    functions = {
        ast.unparse(node.func): len(node.args)
        for top in file
        for node in ast.walk(top)
        if isinstance(node, ast.Call)
    }
    functions = {name: count for name, count in functions.items() if "board" in name}
    functions.update(
        {top.name: len(top.args.args) for top in file if isinstance(top, ast.FunctionDef)}
    )
    lists = [name for name, value in own.items() if type(value) is list]

    def texts(is_chosen: Callable[[Any], object]) -> list[str]:
        return list(dict.fromkeys(ast.unparse(node) for node in nodes if is_chosen(node)))

    parts = {
        "name": list(own),
        "list": lists,
        "number": [name for name, value in own.items() if type(value) is int],
        "color": [name for name, value in own.items() if type(value) is str and value in COLORS],
        "unbound": texts(lambda node: isinstance(node, ast.Name) and node.id not in known),
        "word": texts(
            lambda node: (
                isinstance(node, ast.Constant)
                and isinstance(node.value, str)
                and len(node.value) < 6
            )
        ),
        "cell": texts(
            lambda node: isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript)
        ),
        "copy": texts(lambda node: isinstance(node, (ast.Assign, ast.AugAssign, ast.Expr))),
        "call": [
            f"{name}({given})"
            for name, count in {**USUAL_FUNCTIONS, **functions}.items()
            if count < 2
            for given in (lists if count else [""])
        ],
    }
    found: dict[str, int] = {}
    for rarity, forms in enumerate(MISSING, 1):
        for form in filter(None, map(str.strip, forms.split(";"))):
            keys = list(dict.fromkeys(re.findall(r"{(\w+)}", form)))
            for choice in product(*(parts[key.rstrip("2")] for key in keys)):
                if len(set(choice)) == len(choice):
                    found.setdefault(form.format(**dict(zip(keys, choice))), rarity)
    return found
