"""Watching one run, line by line: for where to search, and for what to tell when no edit mends it."""

from __future__ import annotations

import os
import sys
from types import FrameType
from typing import Any

from .student import line_at, sources
from .trials import Call, Game, Goal, Trial

Line = tuple[str, int]

# These have tests of their own, or come with the assignment.
APART = "initialize", "drop_disc", "check_disc", "is_game_over", "board_display"
OMISSIONS = "missing-direction", "no-return", "no-range-check", "empty-line"
LONGEST_PATH = 12


class Step:
    def __init__(self, frame: FrameType, trial: Trial) -> None:
        self.line = frame.f_code.co_filename, frame.f_lineno or 1
        self.function, self.turn = frame.f_code.co_name, getattr(trial, "turn", 0)
        self.printed = self.turn, trial.screen.tell() if isinstance(trial, Game) else 0
        self.within: str | None = None  # The outermost function of those apart that is running.
        outer: FrameType | None = frame
        while outer:
            self.within = outer.f_code.co_name if outer.f_code.co_name in APART else self.within
            outer = outer.f_back


class Watch:
    def __init__(self, *trials: Trial) -> None:
        """The first is run last, so that its lines are the likeliest."""
        self.trial, self.count = trials[0], 0
        self.steps: dict[Line, Step] = {}  # The last run of each line, in order.
        self.values: dict[str, dict[str, Any]] = {}  # A value for each name of each function.
        self.printers: dict[
            tuple[int, int], Step
        ] = {}  # The last step at each point of the output.
        Call.loaded = None
        sys.settrace(self.trace)
        try:
            for self.trial in reversed(trials):
                self.reach = self.trial.reach()
        finally:
            sys.settrace(None)

    def trace(self, frame: FrameType, event: str, _: object) -> Any:
        trial = self.trial
        if frame.f_code.co_filename not in sources or getattr(trial, "result", None) is not None:
            return None
        self.count += 1
        if event == "line" and not frame.f_code.co_name.endswith(("genexpr>", "comp>")):
            step = Step(frame, trial)
            self.steps.pop(step.line, None)
            self.steps[step.line] = self.printers[step.printed] = step
        if event == "return" and frame.f_back and frame.f_back.f_code.co_filename in sources:
            caller = Step(frame.f_back, trial)
            self.printers[caller.printed] = caller
        if event != "call" and self.count < 20_000 or event == "return":
            self.values.setdefault(frame.f_code.co_name, {}).update(frame.f_locals)
        return self.trace

    def suspects(self) -> list[Line]:
        """The lines that may have led to the fault, the likeliest first."""
        steps = list(reversed(self.steps.values()))
        if isinstance(self.trial, Call):
            others = {"<module>", *APART} - {self.trial.name}
            return [step.line for step in steps if step.function not in others]
        # Of the four functions, only what they print is new in a game.
        steps = [step for step in steps if step.within not in APART[:4] or "print" in text_of(step)]
        steps.sort(key=lambda step: step.within is not None)
        return [step.line for step in steps]


def text_of(step: Step) -> str:
    return str(line_at(*step.line)["text"])


def location(goal: Goal) -> object:
    """As a `Location` in `mistake.rs`. With none, the line that failed is shown, or the `def`."""
    trial = goal.wrong[0]
    if isinstance(trial, Game):
        return in_a_game(goal, trial, Watch(trial))
    assert isinstance(trial, Call)
    if goal.cause == "wraps-around":
        return negative_index(trial)
    steps = [step for step in Watch(trial).steps.values() if step.function == goal.function]
    words = text_of(steps[-1]).replace("(", " ").split() if steps and not trial.has_raised else []
    # The last `return False` is where every miss ends up, and tells nothing.
    is_a_miss = words[-1:] in (["False"], ["None"]) and goal.cause != "other-spelling"
    is_about_the_board = trial.is_value_right and trial.after
    if "return" not in words or is_a_miss or goal.cause in OMISSIONS or is_about_the_board:
        return None
    return {"ReturnedBy": line_at(*steps[-1].line)}


def in_a_game(goal: Goal, game: Game, watch: Watch) -> object:
    if goal.cause in ("crashes", "hangs") or watch.reach >= (game.needed or 0):
        return None
    due, printed = goal.pair
    if printed:
        same = len(os.path.commonprefix([due, printed.rstrip()[:-1]]))
        at = game.screen.getvalue().rfind(printed) + same
        start, end = (game.turn, 0), (game.turn, at)
        printers = [step for point, step in watch.printers.items() if start <= point <= end]
        # A line too many or too few is mostly a matter of where the program went.
        if printers and printed in game.screen.getvalue() and (due or printers[-1].within):
            return {"PrintedBy": line_at(*printers[-1].line)}
    steps = [step for step in watch.steps.values() if step.turn == game.turn and not step.within]
    path = [line_at(*step.line) for step in steps if not text_of(step).startswith("def ")]
    return {"Path": path[-LONGEST_PATH:]} if path else None


def negative_index(call: Call) -> object:
    """The first line that reads a disc through a negative index."""
    found = []

    class Watched(list[Any]):
        row = None

        def __getitem__(self, index: Any) -> Any:
            item = super().__getitem__(index)
            if isinstance(item, Watched):
                item.row = index
            elif item in ("b", "w") and self.row is not None and min(self.row, index) < 0:
                frame = sys._getframe(1)
                found.append((line_at(frame.f_code.co_filename, frame.f_lineno), (self.row, index)))
            return item

    call.wrap = lambda board: Watched(map(Watched, board))
    call.reach()
    return {"NegativeIndex": found[0]} if found else None
