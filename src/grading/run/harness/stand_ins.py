"""Right functions, to put in the place of faulty ones. They ask `connect4` for every answer."""

from __future__ import annotations

from . import student
from .wire import TYPE_CHECKING, receive, send, to_json

if TYPE_CHECKING:
    from typing import Any

# For a function and a board: the answer to each call, by its other arguments.
answers: dict[tuple[str, str], dict[str, Any]] = {}


def stand_in(name: str, own: object) -> object:
    code = student.code_of(own)
    parameters = code.co_varnames if code else ()

    def answer(*given: Any, **named: Any) -> object:
        in_order = [named.pop(it) for it in parameters if it in named] + list(named.values())
        board, *rest = [*given, *in_order] or [None]
        key = name, repr(board)
        if key not in answers:
            send(("needs_answers", name, to_json(board)))
            answers[key] = receive()
        table = answers[key]
        arguments = " ".join(map(repr, rest[: table["arguments"]]))
        value, *changes = table["calls"].get(arguments, table["otherwise"])
        for row, column, cell in changes:
            board[row][column] = cell
        return [list(row) for row in value] if isinstance(value, list) else value

    vars(answer)["stands_in"] = True
    return answer


def install(names: list[str]) -> None:
    """Puts each one wherever the student's modules hold that function, under any name."""
    for name in names:
        held = [vars(module).get(name) for module in student.modules]
        own = [it for it in held if it and not hasattr(it, "stands_in")]
        if own or not held[0]:
            new = stand_in(name, own[0] if own else None)
            for scope in map(vars, student.modules):
                scope.update({key: new for key, it in scope.items() if id(it) in map(id, own)})
            vars(student.modules[0])[name] = new
