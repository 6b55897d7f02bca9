"""Right functions, to put in the place of faulty ones. They ask `connect4` for every answer."""

from __future__ import annotations

import io
import json
import sys

from . import student
from .wire import TYPE_CHECKING, receive, send, to_json

if TYPE_CHECKING:
    from typing import Any

# For a function and a board: the answer to each call, by its other arguments.
answers: dict[tuple[str, str], dict[str, Any]] = {}
keys: dict[str, str] = {}
corrected: set[str] = set()  # In this turn.


def key_of(arguments: list[object]) -> str:
    text = repr(arguments)
    if text not in keys:
        keys[text] = json.dumps(to_json(arguments), separators=(",", ":"))
    return keys[text]


def stand_in(name: str, own: Any, corrects: bool) -> object:
    code = student.code_of(own)
    parameters = code.co_varnames if code else ()

    def answer(*given: Any, **named: Any) -> object:
        names = [key for key in parameters if key in named] or named
        board, *rest = [*given, *(named[key] for key in names)] or [None]
        if (key := (name, repr(board))) not in answers:
            send("NeedsAnswers", [name, to_json(board)])
            answers[key] = receive()
        calls, arguments = answers[key]["calls"], rest[: answers[key]["arguments"]]
        entry = calls.get(key_of(arguments))
        on_the_board = [1 if type(number) is int else number for number in arguments]
        if own and not entry and key_of(on_the_board) not in calls:
            return own(*given, **named)  # No answer is right for these: the caller is wrong.
        value, *changes = entry or answers[key]["off_board"]
        trial = [list(row) for row in board] if corrects and name == "drop_disc" else board
        for row, column, cell in changes:
            board[row][column] = cell
        if not (corrects and agrees(own, [trial, *rest], value, board)) and name not in corrected:
            corrected.add(name)
            send("Corrected", name)
        return [list(row) for row in value] if isinstance(value, list) else value

    vars(answer)["stands_in"] = True
    return answer


def agrees(own: Any, arguments: list[object], value: object, board: object) -> bool:
    """Whether the student's function is right. Only then does what it prints get through."""
    screen, sys.stdout = sys.stdout, io.StringIO()
    try:
        is_right = bool(own(*arguments) == value and arguments[0] == board)
        screen.write(sys.stdout.getvalue() if is_right else "")
        return is_right
    except (Exception, SystemExit):  # noqa: BLE001
        return False
    finally:
        sys.stdout = screen


def install(wanted: dict[str, bool]) -> None:
    """Puts each one wherever the student's modules hold that function, under any name."""
    for name, corrects in wanted.items():
        held = [vars(module).get(name) for module in student.modules]
        own = [function for function in held if function and not hasattr(function, "stands_in")]
        if own or not held[0]:
            new = stand_in(name, own[0] if own else None, corrects)
            for scope in map(vars, student.modules):
                scope.update({key: new for key, old in scope.items() if id(old) in map(id, own)})
            vars(student.modules[0])[name] = new


def run_main(wanted: dict[str, bool]) -> None:
    """Runs the file as `python FILE` would, with each stand-in in place as soon as it can be."""
    module = student.new_module("__main__")
    if not wanted:
        return student.execute(student.FILE, module)
    for code in student.pieces(student.FILE):
        install(wanted)
        exec(code, vars(module))  # noqa: S102
