"""Statements as things to move, or to put in where one is missing."""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

from .loops import together
from .replacements import Change, Edit, Slot

COLORS = "black", "white"
USUAL_FUNCTIONS = {"initialize": 0, "is_game_over": 1, "board_display": 1}

# What a beginner leaves out: the likeliest first. Each gap takes any such part of the function.
MISSING = (
    "break; continue; return; return True; return False",
    """{number} += 1; {color}, {color2} = {color2}, {color};
    {color} = 'white' if {color} == 'black' else 'black'""",
    """return {name}; return 'full'; return 'draw'; {number} -= 1; {number} = 0; {number} = 1;
    if not {name}: return False;
    {unbound} = 0; {unbound} = 1; {unbound} = []; {unbound} = True; {unbound} = False;
    {unbound} = {word}; {unbound} = {call}; {unbound} = {name}; {unbound} = {cell};
    {unbound} = {number} - 1; {unbound} = 'white' if {color} == 'black' else 'black'; {copy}""",
    """{call}; return {call}; return {number} + 1; return 'black'; return 'white';
    {name} = True; {name} = False; {name} = {word}; {name} = {call}; {number} += {number2};
    {number} -= {number2}; {cell} = {color}[0]; {cell} = 'b'; {cell} = 'w'; {list}.append({name});
    {list}.append({cell}); {list}.append([0] * 7);
    if not {cell}: return False; if not 1 <= {number} <= 7: return; if all({list}[0]): return 'draw';
    return {color}, 'white' if {color} == 'black' else 'black';
    if not (0 <= {number} < 6 and 0 <= {number2} < 7): return;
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
                near_end = node.lineno if gap.above < node.lineno else node.end_lineno
                start, end = sorted([near_end, gap.above])
                passed = sum(start < other.node.lineno <= end for other in statements)
                changes = [slot.change(ast.Pass()), gap.fill(node)]
                yield min(reached) + 3 * passed, Edit(changes, node, 0.5, "Move")


def insertions(
    statements: list[Slot], ranks: dict[int, int], sources: dict[str, int]
) -> Iterator[tuple[int, Edit]]:
    for gap in gaps(statements):
        reached = [ranks[line] for line in gap.lines if line in ranks]
        place = ast.Pass(lineno=gap.above, col_offset=0, end_col_offset=0)
        is_in_loop = gap.slot.within(ast.For, ast.While)
        for source, rarity in sources.items() if reached else ():
            edit = Edit(partial(gap.insert, source), place, rarity / 2 + 0.1, "Gap", source)
            if is_in_loop or source not in ("break", "continue"):
                yield min(reached), edit


def likelier(edit: Edit, slots: list[Slot]) -> Iterator[Edit]:
    """For an insertion: a move of the same statement, a change of the jump below, or an earlier gap."""
    if edit.kind != "Gap":
        return
    statements = [slot for slot in slots[1:] if isinstance(slot.node, ast.stmt)]
    everywhere = {slot.node.lineno: 0 for slot in statements}
    yield from (
        it for _, it in moves(statements, everywhere) if ast.unparse(it.marked) == edit.text
    )
    for slot in statements:
        new, is_below = ast.parse(edit.text).body[0], Gap(slot, False).above == edit.marked.lineno
        if is_below and isinstance(slot.node, JUMPS) and isinstance(new, JUMPS):
            yield Edit([slot.change(new)], slot.node)
    others = [other for _, other in insertions(statements, everywhere, {edit.text: 0})]
    others.sort(key=lambda other: other.marked.lineno)
    yield from (other for other in others if other.marked.lineno < edit.marked.lineno)


def missing(scope: Any, file: list[ast.stmt], values: dict[str, Any]) -> dict[str, int]:
    """The statements of `MISSING` for this function, each with its rarity."""
    nodes, everything = list(ast.walk(scope)), [node for top in file for node in ast.walk(top)]
    own = {
        name: value for name, value in values.items() if not callable(value) and "__" not in name
    }
    outside = [node for top in file for node in ([top] if hasattr(top, "body") else ast.walk(top))]
    known = {getattr(node, "id", None) or getattr(node, "name", None) for node in outside}
    known |= {*values, *vars(builtins)}
    called = {ast.unparse(it.func): len(it.args) for it in everything if isinstance(it, ast.Call)}
    functions = {**USUAL_FUNCTIONS, **{name: called[name] for name in called if "board" in name}}
    functions.update({it.name: len(it.args.args) for it in file if isinstance(it, ast.FunctionDef)})
    lists = [name for name, value in own.items() if type(value) is list]
    arguments = {0: [""], 1: lists}

    def texts(kinds: Any, is_chosen: Callable[[Any], bool] = bool) -> list[str]:
        chosen = (node for node in nodes if isinstance(node, kinds) and is_chosen(node))
        return list(dict.fromkeys(map(ast.unparse, chosen)))

    parts = {
        "name": list(own),
        "list": lists,
        "number": [name for name, value in own.items() if type(value) is int],
        "color": [name for name, value in own.items() if type(value) is str and value in COLORS],
        "unbound": texts(ast.Name, lambda node: node.id not in known),
        "word": texts(ast.Constant, lambda node: type(node.value) is str and len(node.value) < 6),
        "cell": texts(ast.Subscript, lambda node: isinstance(node.value, ast.Subscript)),
        "copy": texts((ast.Assign, ast.AugAssign, ast.Expr)),
        "call": [f"{f}({it})" for f, count in functions.items() for it in arguments.get(count, [])],
    }
    found: dict[str, int] = {}
    for rarity, forms in enumerate(MISSING):
        for form in filter(None, map(str.strip, forms.split(";"))):
            keys = list(dict.fromkeys(re.findall(r"{(\w+)}", form)))
            for choice in product(*(parts[key.rstrip("2")] for key in keys)):
                if len(set(choice)) == len(choice):
                    found.setdefault(form.format(**dict(zip(keys, choice))), rarity)
    return found
