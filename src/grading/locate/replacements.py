"""What a node of the student's syntax tree might have been meant to be."""

from __future__ import annotations

import ast
import builtins
import os
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import Any

from .loops import but, together

# A list or a node's fields, an index or a field, and what to put there.
Change = tuple[Any, Any, Any]

WORDS = "black", "white", "b", "w", "draw", "full", "yes", "no", "pass", "exit", "__main__", "", " "
ITEMS = "1", "-1", "'black'", "'white'", "(0, 1)", "(1, 0)", "(1, 1)", "(1, -1)"
VALUES = ast.Name, ast.Attribute, ast.Call, ast.Subscript, ast.BinOp
OPERATORS: list[tuple[type, ...]] = [
    (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq),
    (ast.Is, ast.IsNot, ast.Eq, ast.NotEq),
    (ast.In, ast.NotIn),
    (ast.Eq, ast.In),
    (ast.And, ast.Or),
    (ast.Add, ast.Sub, ast.Mult),
    (ast.Div, ast.FloorDiv, ast.Mod),
]
NAMES = [
    ("any", "all"),
    ("min", "max"),
    ("lower", "upper", "title", "capitalize", "strip"),
    ("isdigit", "isalpha", "isalnum"),
    ("append", "extend"),
]


class Slot:
    """A node, and what holds it. `anchor` is the node whose place in the file stands for it."""

    def __init__(self, parent: Slot | None, holder: Any, key: Any) -> None:
        self.node, self.parent, self.holder, self.key = holder[key], parent, holder, key
        self.file: list[ast.stmt] = parent.file if parent else holder
        # An f-string's parts have no positions of their own before Python 3.12.
        self.anchor = self.within(ast.JoinedStr) or self.node

    def outwards(self) -> Iterator[Slot]:
        slot: Slot | None = self
        while slot:
            yield slot
            slot = slot.parent

    def within(self, *kinds: type) -> Any:
        """The nearest node of these kinds around this one."""
        around = self.parent.outwards() if self.parent else ()
        return next((slot.node for slot in around if isinstance(slot.node, kinds)), None)

    def change(self, new: ast.AST) -> Change:
        placed = ast.fix_missing_locations(ast.copy_location(but(new), self.node))
        return self.holder, self.key, placed


class Edit:
    """`kind` says how its place is shown: as a `Change` of the marked node, a `Move` of it, or a `Gap` after its line."""

    file, index = "", 0  # The top-level statement that it is in.

    def __init__(
        self, changes: Any, marked: Any, rarity: float = 0, kind: str = "Change", text: str = ""
    ) -> None:
        """`text` is what fills a gap, or in a node of several lines, what tells which is meant."""
        self.changes = changes if callable(changes) else lambda: changes
        self.marked, self.rarity, self.kind, self.text = marked, rarity, kind, text


dump = cache(ast.dump)


@cache
def variants(slot: Slot, is_game: bool) -> list[Edit]:
    node = slot.node
    usual: Any = []
    rare: Any = []
    more: list[Edit] = []
    if isinstance(node, ast.stmt):
        usual, more = statements(slot), [*regroupings(slot), *exchanges(slot)]
    elif isinstance(node, ast.ExceptHandler):
        usual = [but(node, type=None, name=None)]
    elif isinstance(node, ast.arguments):
        marked = slot.within(ast.FunctionDef, ast.Lambda, ast.AsyncFunctionDef)
        return [Edit([(vars(node), "args", it)], marked) for it in swaps(node.args)]
    elif isinstance(getattr(node, "ctx", None), ast.Store):
        rare = names(slot) if isinstance(node, ast.Name) else expressions(node)
    elif isinstance(node, ast.expr) and not isinstance(node, (ast.JoinedStr, ast.FormattedValue)):
        usual = [*expressions(node), *constants(slot)]
        more = [Edit([slot.change(new)], slot.anchor, 0.4 if is_game else 1) for new in names(slot)]
        rare = wrappings(slot)
    more += [Edit([slot.change(new)], slot.anchor, 1) for new in rare]
    return [Edit([slot.change(new)], slot.anchor) for new in usual] + more


def others(value: Any, families: list[Any]) -> list[Any]:
    kin = [it for family in families if value in family for it in family]
    return [it for it in dict.fromkeys(kin) if it != value]


def swaps(items: list[Any]) -> Iterator[list[Any]]:
    for at in range(len(items) - 1):
        yield [*items[:at], items[at + 1], items[at], *items[at + 2 :]]


def without_one(items: list[Any]) -> Iterator[list[Any]]:
    for at in range(len(items)):
        yield items[:at] + items[at + 1 :]


def call(function: ast.expr, *arguments: ast.expr) -> ast.Call:
    return ast.Call(function, list(arguments), [])


def is_print(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print"


def statements(slot: Slot) -> Iterator[ast.AST]:
    node = slot.node
    if isinstance(node, (ast.If, ast.While)):
        yield (ast.While if isinstance(node, ast.If) else ast.If)(node.test, node.body, node.orelse)
    if hasattr(node, "body") or isinstance(node, (ast.Import, ast.ImportFrom)):
        return
    value: Any = getattr(node, "value", None)
    if isinstance(node, ast.Expr) and isinstance(value, ast.Constant):
        return
    yield ast.Pass()
    if slot.within(ast.For, ast.While):
        yield from (ast.Break(), ast.Continue())
    if slot.within(ast.FunctionDef):
        answers = (None, True, False) if not isinstance(node, (ast.Assign, ast.AugAssign)) else ()
        yield from (ast.Return(ast.Constant(it)) for it in answers)
        if isinstance(node, ast.Expr):
            yield from (ast.Return(it) for it in (value.args[:1] if is_print(value) else [value]))
    if isinstance(node, ast.AugAssign):
        yield ast.Assign([node.target], node.value)
        yield from (but(node, op=op()) for op in others(type(node.op), OPERATORS))
    elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
        yield ast.AugAssign(node.targets[0], ast.Add(), value)
        if isinstance(value, ast.Name):
            both = [but(it, ctx=ast.Store()) for it in (node.targets[0], value)]
            swapped = [but(it, ctx=ast.Load()) for it in reversed(both)]
            yield ast.Assign([ast.Tuple(both, ast.Store())], ast.Tuple(swapped, ast.Load()))
    elif isinstance(node, ast.Expr):
        # A result that is thrown away: `x == 1`, `x + 1`, `x.lower()` or `f(x)`.
        left = getattr(value, "left", None) or getattr(getattr(value, "func", None), "value", None)
        if isinstance(left, (ast.Name, ast.Subscript)):
            result = value.comparators[0] if isinstance(value, ast.Compare) else value
            yield ast.Assign([but(left, ctx=ast.Store())], result)
        elif slot.within(ast.FunctionDef) and not is_print(value):
            for name in assigned(slot.within(ast.FunctionDef)):
                yield ast.Assign([ast.Name(name, ast.Store())], value)


def regroupings(slot: Slot) -> Iterator[Edit]:
    """An `if` as the `elif` of the one before it, the reverse, and a function's body as a loop."""
    node = slot.node
    before = slot.holder[slot.key - 1] if slot.key and slot.parent else None
    if isinstance(node, ast.If) and isinstance(before, ast.If) and not before.orelse:
        yield Edit([(vars(before), "orelse", [node]), slot.change(ast.Pass())], node)
    if isinstance(node, ast.If) and len(node.orelse) == 1 and isinstance(node.orelse[0], ast.If):
        yield Edit([slot.change(together(but(node, orelse=[]), node.orelse[0]))], node.orelse[0])
    if isinstance(node, ast.FunctionDef):
        loop = ast.copy_location(ast.While(ast.Constant(True), node.body, []), node)
        yield Edit([(vars(node), "body", [ast.fix_missing_locations(loop)])], node, 2)


def exchanges(slot: Slot) -> Iterator[Edit]:
    """Two names, or two numbers, for each other, wherever they stand in a statement or its test."""
    head: Any = getattr(slot.node, "test", None) if hasattr(slot.node, "body") else slot.node
    for field in ("id", "value") if head else ():
        uses = [vars(it) for it in ast.walk(head) if type(vars(it).get(field)) in (str, int)]
        found = dict.fromkeys(it[field] for it in uses if it[field] not in vars(builtins))
        for first, second in combinations(found, 2):
            other = {first: second, second: first}
            yield Edit(
                [(it, field, other[it[field]]) for it in uses if it[field] in other], head, 1
            )


def expressions(node: Any) -> Iterator[ast.AST]:
    if isinstance(node, ast.Compare):
        for at, op in enumerate(node.ops):
            for other in others(type(op), OPERATORS):
                yield but(node, ops=[*node.ops[:at], other(), *node.ops[at + 1 :]])
        if len(node.ops) == 1 and isinstance(node.ops[0], (ast.Lt, ast.LtE)):
            for least in map(ast.Constant, (0, 1)):
                yield ast.Compare(least, [ast.LtE(), *node.ops], [node.left, *node.comparators])
    elif isinstance(node, ast.BoolOp):
        yield from (but(node, op=op()) for op in others(type(node.op), OPERATORS))
        yield from (but(node, values=it) if it[1:] else it[0] for it in without_one(node.values))
        first, *rest = node.values
        if isinstance(first, ast.Compare) and not any(isinstance(it, ast.Compare) for it in rest):
            # As in `color == "black" or "white"`.
            choices = ast.Tuple([first.comparators[0], *rest], ast.Load())
            yield from (ast.Compare(first.left, [op()], [choices]) for op in (ast.In, ast.NotIn))
        yield from (but(node, values=it) for it in swaps(node.values))
    elif isinstance(node, ast.BinOp):
        yield from (but(node, op=op()) for op in others(type(node.op), OPERATORS))
        yield from (node.left, node.right, but(node, left=node.right, right=node.left))
        if isinstance(node.left, ast.List) and len(node.left.elts) == 1:
            # As in `[row] * 6`.
            count = call(ast.Name("range", ast.Load()), node.right)
            loop = ast.comprehension(ast.Name("_", ast.Store()), count, [], 0)
            yield ast.ListComp(node.left.elts[0], [loop])
    elif isinstance(node, ast.UnaryOp):
        yield node.operand
    elif isinstance(node, ast.Call):
        yield from (but(node, args=it) for it in swaps(node.args))
        yield from (but(node, args=it) for it in without_one(node.args) if it)
        if getattr(node.func, "id", "") == "enumerate":
            yield but(node, args=[*node.args[:1], ast.Constant(1)])
        yield from (but(node, keywords=it) for it in without_one(node.keywords))
        for shift in (ast.Add, ast.Sub) if len(node.args) == 3 else ():
            # A row and a column that both count from 0, or from 1.
            cell = [ast.BinOp(it, shift(), ast.Constant(1)) for it in node.args[1:]]
            yield but(node, args=[node.args[0], *cell])
        yield from [node.func.value] if isinstance(node.func, ast.Attribute) else node.args[:1]
    elif isinstance(node, ast.Attribute):
        yield from (but(node, attr=it) for it in others(node.attr, NAMES))
    elif isinstance(node, ast.Subscript):
        inner = node.value
        if isinstance(inner, ast.Subscript):
            yield but(node, value=but(inner, slice=node.slice), slice=inner.slice)
        if isinstance(node.ctx, ast.Load):
            yield inner
    elif isinstance(node, (ast.Tuple, ast.List)) and node.elts:
        yield from (but(node, elts=it) for it in swaps(node.elts) if len(it) < 4)
        if isinstance(node.ctx, ast.Load):
            more = [node.elts[-1], *(ast.parse(it, mode="eval").body for it in ITEMS)]
            yield from (but(node, elts=[*node.elts, it]) for it in more)


def constants(slot: Slot) -> Iterator[ast.AST]:
    around = slot.parent and slot.parent.node
    if not isinstance(slot.node, ast.Constant) or isinstance(around, ast.Expr):
        return
    value = slot.node.value
    values: list[Any] = []
    if value is None or isinstance(value, bool):
        values = [None, True, False, 0, *(WORDS[:6] if isinstance(around, ast.Return) else ())]
    elif isinstance(value, int):
        values = [value + 1, value - 1, -value, *([None, str(value)] if value == 0 else [])]
        values += [42] if value > 9 else []
    elif isinstance(value, str) and len(value) < 9 and slot.anchor is slot.node:
        values = [value.lower(), *WORDS]
        values += [it for it in (None, True, False, 0) if value in (str(it), "", " ")]
    elif isinstance(value, str) and "{" in value:
        try:
            yield ast.parse("f" + repr(value), mode="eval").body
        except SyntaxError:
            return
    reprs = {repr(it): it for it in values if repr(it) != repr(value)}
    yield from map(ast.Constant, reprs.values())


@cache
def assigned(*scopes: ast.AST) -> list[str]:
    nodes = [node for scope in scopes for node in ast.walk(scope)]
    found = [it.arg for it in nodes if isinstance(it, ast.arg)]
    found += [it.id for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)]
    return list(dict.fromkeys(found))


def names(slot: Slot) -> Iterator[ast.AST]:
    """Another name of the same scope. For one that is not defined, any that is, or a string."""
    node = slot.node
    if not isinstance(node, ast.Name):
        return
    function = slot.within(ast.FunctionDef)
    local = assigned(function) if function else []
    shared = assigned(*(it for it in slot.file if not isinstance(it, ast.FunctionDef)))
    defined = [it.name for it in slot.file if isinstance(it, ast.FunctionDef)]
    aliases = [it for node in slot.file for it in getattr(node, "names", [])]
    imported = [it.asname or it.name for it in aliases if isinstance(it, ast.alias)]
    scopes = [local, shared + imported, defined, list(vars(builtins))]
    scope = next((it for it in scopes if node.id in it), None)
    if scope is None:
        yield from (ast.Constant(it) for it in (node.id, True, False, None))
    choices = scope or [*local, *shared, *imported, *defined]
    if scope in scopes[2:]:
        choices = others(node.id, NAMES)
    yield from (but(node, id=it) for it in choices if it != node.id)


def wrappings(slot: Slot) -> Iterator[ast.AST]:
    """The value with something left out around it: `not`, `()`, `+ 1`, `int`, `.lower()` or a look-up."""
    node, around = slot.node, slot.parent and slot.parent.node
    is_name, is_value = isinstance(node, ast.Name), isinstance(node, (ast.Name, ast.Call))
    if is_print(node) and not node.keywords:
        for name, text in ("end", ""), ("end", " "), ("sep", ""), ("sep", "\n"):
            yield but(node, keywords=[ast.keyword(name, ast.Constant(text))])
    if slot.key == "test":
        yield ast.UnaryOp(ast.Not(), node)
    if slot.key == "func" or not isinstance(node, VALUES):
        return
    if isinstance(node, ast.Attribute) or is_name and isinstance(around, (ast.Expr, ast.Assign)):
        yield call(node)
    if slot.key == "value" and isinstance(around, (ast.Expr, ast.Attribute, ast.Subscript)):
        return
    yield from (ast.BinOp(node, op(), ast.Constant(1)) for op in (ast.Add, ast.Sub))
    if is_value and isinstance(around, (ast.Assign, ast.Call, ast.BinOp)):
        yield from (call(ast.Name(it, ast.Load()), node) for it in ("int", "str"))
        yield ast.Subscript(node, ast.Constant(0), ast.Load())
    if isinstance(around, (ast.Return, ast.FormattedValue, ast.Assign)):
        tables = [it for it in slot.file if isinstance(getattr(it, "value", None), ast.Dict)]
        for name in assigned(*tables):
            yield ast.Subscript(ast.Name(name, ast.Load()), node, ast.Load())
    if isinstance(node, ast.Call):
        yield call(ast.Attribute(node, "lower", ast.Load()))


def respellings(slot: Slot, due: str, printed: str) -> Iterator[Edit]:
    """A string as it would print the line that is due."""
    if not isinstance(string := getattr(slot.node, "value", None), str) or due == printed:
        return
    same_start = len(os.path.commonprefix([printed, due]))
    same_end = len(os.path.commonprefix([printed[same_start:][::-1], due[same_start:][::-1]]))
    before, after = printed[:same_start], printed[len(printed) - same_end :]
    old, new = printed[same_start : len(printed) - same_end], due[same_start : len(due) - same_end]
    for at in range(len(string) + 1):
        head, tail = string[:at].rpartition("\n")[2], string[at + len(old) :]
        rest = tail.partition("\n")[0]
        fits = before.endswith(head.rpartition("}")[2]) and after.startswith(rest.partition("{")[0])
        if string.startswith(old, at) and (fits or not printed and not (head and rest)):
            change, near = slot.change(ast.Constant(string[:at] + new + tail)), head[-5:] + old
            yield Edit([change], slot.anchor, -100, text=(near + rest[:5]).strip())
