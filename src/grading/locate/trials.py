"""Running a case on an edited copy, in this process, to see how far it is right."""

# Edited code raises anything at all.
# ruff: noqa: BLE001, S102

from __future__ import annotations

import io
import re
import sys
from contextlib import suppress
from functools import cache, partial
from typing import Any, NoReturn

from . import stand_ins, student


class Over(BaseException):
    """Ends a run whose result is known, or that loops."""


def end_run(*_: object) -> NoReturn:
    raise Over


class Trial:
    """Its reach counts the turns that are right, or is 1 for a right call. A fraction is a partial success."""

    end = 1
    needed: int | None = None  # If the case is wrong: the reach that mends it.
    wrong_turns: tuple[int, ...] = ()
    before: int | None = None  # The reach with no edit, once that matters.

    def reach(self) -> float:
        raise NotImplementedError


class Call(Trial):
    loaded: object = None  # The stand-ins with which the file is loaded, if it is.

    def __init__(self, suite: Any, case: list[Any]) -> None:
        self.suite, self.name = suite, suite["function"]
        (self.letters, self.others), self.values, self.after = case
        self.wrap = lambda board: board

    readline = end_run

    def reach(self) -> float:
        vars(sys).update(stdin=self, stdout=io.StringIO())
        if Call.loaded != (wanted := self.suite.get("stand_ins", {})):
            Call.loaded, scope = wanted, vars(student.new_module("proj07"))
            for code in student.pieces(student.FILE):
                with suppress(BaseException):
                    exec(code, scope)
            stand_ins.install(wanted)
        arguments = student.arguments(self.name, self.suite["cells"], self.letters, self.others)
        self.has_raised = self.is_value_right = False
        try:
            function = student.find(self.name)
            value = function(*map(self.wrap, arguments[:1]), *arguments[1:])
            self.is_value_right = self.values is None or value in self.values
            checks = [self.is_value_right]
            if self.after:
                letters = {"b": "b", "w": "w", **dict(zip(self.suite["cells"], ".bw"))}
                after = [letters.get(cell, "?") for row in arguments[0] for cell in row]
                checks.append("".join(after) == self.after)
            if self.name == "initialize":
                is_new = len(set(map(id, [*value, *function()]))) == 2 * len(value)
                checks += [is_new, len(value) == 6, len(value[0]) == 7]
        except BaseException:
            self.has_raised = True
            return 0
        return (1 + sum(checks)) / (1 + len(checks))


class Game(Trial):
    def __init__(self, goal: Goal, case: Any) -> None:
        self.goal, self.answers, self.turns = goal, case["answers"], list(zip(*case["forms"]))
        self.end, self.is_whole = len(self.turns), case["is_whole"]

    def reach(self) -> float:
        self.turn, self.screen = 0, io.StringIO()
        self.result: float | None = None
        vars(sys).update(stdin=self, stdout=self.screen)
        Call.loaded = None
        try:
            stand_ins.run_main(self.goal.stand_ins)
        except SystemExit:
            pass
        except BaseException:
            return self.turn if self.result is None else self.result
        if self.result is None:
            self.end_turn(asks=False)
        return self.result or 0

    def readline(self) -> str:
        if self.result is None:
            self.end_turn(asks=True)
        return f"{self.answers[self.turn - 1]}\n" if self.result is None else end_run()

    def end_turn(self, asks: bool) -> None:
        text, due = self.screen.getvalue(), self.turns[self.turn]
        counted = partial(self.goal.counted, self.turn in self.wrong_turns)
        is_last = self.is_whole and self.turn + 1 == self.end
        if asks == is_last or text not in due and counted(text) not in map(counted, due):
            lines, due_lines = set(counted(text)), set(counted(due[0]))
            self.result = self.turn + (1 + len(lines & due_lines)) / (2 + len(lines | due_lines))
            return
        self.turn += 1
        self.screen.truncate(self.screen.seek(0))
        if self.turn == (self.needed or self.end):
            self.result = self.turn


class Goal:
    """What an edit must achieve to be blamed for a mistake. `goals.rs` is the other end."""

    def __init__(self, data: Any, request: Any) -> None:
        self.cause, self.function = data["cause"], data.get("function")
        self.stand_ins, self.ignores_spacing = data["stand_ins"], request["ignores_spacing"]
        self.expected: list[str] = data.get("expected") or []
        self.pair = [line or "" for line in data.get("pair") or ("", "")]
        self.own_lines = set(map(shape, (data.get("actual") or []) + self.expected))
        self.ignored = set(map(shape, data.get("lines_of_others", [])))
        games: list[Trial] = [Game(self, case) for case in request["games"]]
        suites = [suite for suite in request["calls"] if suite["function"] != self.function]
        calls: list[Trial] = [Call(suite, case) for suite in suites for case in suite["cases"]]
        self.own, self.guards = games, calls
        if self.function:
            self.own = [Call(data, case) for case in data["cases"]]
            self.guards += games[::10]
        for index, needed, turn in data["wrong"]:
            self.own[index].needed = needed
            self.own[index].wrong_turns += (turn,)
        self.wrong = [self.own[index] for index, *_ in data["wrong"]]
        self.right = [trial for trial in self.own if not trial.needed]

    def counted(self, is_wrong_turn: bool, text: str) -> list[str]:
        """The lines of a turn, without those that other mistakes make wrong."""
        lines = text.splitlines(keepends=True)
        if ignored := self.ignored - self.own_lines if is_wrong_turn else self.ignored:
            lines = [line for line in lines if shape(line) not in ignored]
        return ["".join("".join(lines).split())] if self.ignores_spacing else lines


@cache
def shape(line: str) -> str:
    return "|" if "|" in line else re.sub(r"black|white|\d|'[bw]'", "", line)
