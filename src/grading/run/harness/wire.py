"""The messages between the harness and `connect4`. `protocol.rs` is the other end.

A request is a line of JSON on stdin, and `null` ends the worker. A message goes to stdout, among what the student's code
prints: MARK, then a line of JSON.
"""

from __future__ import annotations

import json
import os
import sys

TYPE_CHECKING = False  # Importing `typing` would add a tenth to a correct file's time.
if TYPE_CHECKING:
    from typing import Any, Literal, TypedDict, Union

    Place = tuple[str, int]
    # A file, one of its statements, a node in that, and one of its variants or a new string.
    Edit = tuple[str, int, int, "int | str"]

    class Request(TypedDict):
        task: Literal["survey", "call", "choose_color", "play", "list_edits"]
        function: str
        cells: list[object]  # What a board holds for no disc, for black and for white.
        stand_ins: list[str]
        sends_lines: bool
        most_steps: int | None  # Of one call, or between two answers.
        endless_loops: list[tuple[str, str, int]]  # Each with its file and its function.
        skipped_statements: list[int]
        jobs: list[tuple[list[Edit], Any]]

    class Failure(TypedDict):
        kind: str
        place: Place | None
        message: str

    class Result(TypedDict, total=False):
        value: object
        board: object
        repeats_a_row: bool
        reuses_a_list: bool

    Message = Union[
        tuple[Literal["compiled"]],
        tuple[Literal["loading"], int],
        tuple[Literal["line"], Place, str, int],
        tuple[Literal["negative_index"], int, int],
        tuple[Literal["needs_answers"], str, object],
        tuple[Literal["bad_status"], object],
        tuple[Literal["failed"], Failure],
        tuple[Literal["done"], Result, int],
        tuple[Literal["exited"], int],
    ]

MARK = b"\0connect4\0"
ASK = MARK + b'["ask"]\n'
REQUESTS = open(os.dup(0), "rb")  # noqa: SIM115
STDOUT = os.dup(1)


def receive() -> Any:
    return json.loads(REQUESTS.readline() or "null")


def send(message: Message) -> None:
    write(MARK + json.dumps(message).encode() + b"\n")


def write(data: bytes) -> None:
    for stream in sys.__stdout__, sys.stdout:
        try:
            stream.flush()  # type: ignore[union-attr]
        except (AttributeError, ValueError, OSError):
            pass  # The student's code has closed or replaced it.
    while data:
        data = data[os.write(STDOUT, data) :]


def to_json(value: Any, depth: int = 2) -> object:
    """The value as JSON, cut down to size. What cannot equal a right answer is only named."""
    if value is None or isinstance(value, (int, float)) and abs(value) < 1e9:
        return value
    if isinstance(value, str):
        return value[:40].encode(errors="replace").decode()
    if isinstance(value, list) and depth:
        return [to_json(item, depth - 1) for item in value[:10]]
    if type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0:
        return to_json(value.item())
    return {"type": type(value).__name__[:40]}
