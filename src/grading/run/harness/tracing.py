"""Following the student's code line by line, to report its path or to count its steps."""

from __future__ import annotations

import sys

from .student import sources
from .wire import TYPE_CHECKING, send

if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

    from .wire import Place, Request

# So many rounds in one call show that a loop which has run out of time before is stuck again.
ROUNDS = 1000
# A call whose lines are not counted takes about as long as this many.
CALL_STEPS = 4


def own_frames(frame: FrameType | None) -> list[FrameType]:
    """The student's frames from this one outwards."""
    frames = []
    while frame:
        if frame.f_code.co_filename in sources:
            frames.append(frame)
        frame = frame.f_back
    return frames


def place_of(frame: FrameType) -> Place:
    return frame.f_code.co_filename, frame.f_lineno


class Tracer:
    def __init__(self, request: Request, stop: Callable[[str, Place], None]) -> None:
        self.stop = stop
        self.sends_lines = request["sends_lines"]
        self.most_steps = request["most_steps"] or float("inf")
        self.endless = {(file, line) for file, _, line in request["endless_loops"]}
        self.with_loops = {(file, function) for file, function, _ in request["endless_loops"]}
        self.follows_all = bool(request["most_steps"])
        # Most of a game's steps are in these and in what they call, and they have tests of their own.
        is_counted_game = request["task"] == "play" and not self.sends_lines
        self.left_out = ("check_disc", "is_game_over") if is_counted_game else ()
        self.steps = 0
        self.start_counting()

    def start(self) -> None:
        self.start_counting()
        sys.settrace(self.call if self.follows_all or self.endless else None)

    def start_counting(self) -> None:
        self.last_step = self.steps + self.most_steps
        self.looping: FrameType | None = None
        self.rounds = 0

    def call(self, frame: FrameType, event: str, _: object) -> Any:
        file, function = frame.f_code.co_filename, frame.f_code.co_name
        if (file, function) in self.with_loops:
            return self.line
        caller = frame.f_back
        is_left_out = function in self.left_out or (
            caller and not caller.f_trace and caller.f_code.co_filename in sources
        )
        if is_left_out:
            # It is work all the same, though no sign of a hang.
            self.steps += CALL_STEPS
            self.last_step += CALL_STEPS
        return self.line if self.follows_all and file in sources and not is_left_out else None

    def line(self, frame: FrameType, event: str, _: object) -> None:
        """Returning `None` keeps it as the frame's tracer."""
        if event != "line":
            return
        self.steps += 1
        if self.steps > self.last_step:
            self.stop("steps", place_of(frame))
        if self.sends_lines:
            send(("line", place_of(frame), frame.f_code.co_name, len(own_frames(frame))))
        if self.endless and place_of(frame) in self.endless:
            self.rounds = self.rounds + 1 if frame is self.looping else 0
            self.looping = frame
            if self.rounds > ROUNDS:
                self.stop("loop", place_of(frame))


class WatchedList(list["Any"]):
    """A board or a row that reports a disc which is read through a negative index."""

    row: int | None = None

    def __getitem__(self, index: Any) -> Any:
        item = super().__getitem__(index)
        if isinstance(item, WatchedList):
            item.row = index
        elif item in ("b", "w") and self.row is not None and min(self.row, index) < 0:
            send(("negative_index", self.row, index))
        return item
