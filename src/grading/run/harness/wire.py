"""The messages between the harness and `connect4`. `session.rs` and `interpreter.rs` are the other end.

A request is a line of JSON on stdin. A message goes to stdout, among what the student's code prints:
MARK, then a line of JSON.
"""

from __future__ import annotations

import json
import os
import sys

TYPE_CHECKING = False  # Importing `typing` would add a tenth to a correct file's time.
if TYPE_CHECKING:
    from typing import Any

MARK = b"\0connect4\0"
REQUESTS = open(os.dup(0), "rb")  # noqa: SIM115
STDOUT = os.dup(1)


def receive() -> Any:
    return json.loads(REQUESTS.readline() or "null")


def encode(kind: str, content: object) -> bytes:
    # An answer is asked for while the student's code runs, which may have spoiled what `json` needs.
    text = "null" if content is None else json.dumps(content)
    return MARK + f'{{"{kind}":{text}}}\n'.encode()


def send(kind: str, content: object = None) -> None:
    for stream in sys.__stdout__, sys.stdout:
        try:
            stream.flush()  # type: ignore[union-attr]
        except (AttributeError, ValueError, OSError):
            pass  # The student's code has closed or replaced it.
    data = encode(kind, content)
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
