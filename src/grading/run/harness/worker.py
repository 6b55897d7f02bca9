"""One process of the student's: it does the jobs of one request, and judges nothing."""

# Running unknown code, and surviving whatever it raises, is this file's whole job.
# ruff: noqa: BLE001, S102

from __future__ import annotations

import ast
import atexit
import builtins
import io
import os
import random
import sys

from . import stand_ins, student, wire
from .student import FILE, code_of, describe, find, sources
from .tracing import Tracer, WatchedList, own_frames, place_of
from .wire import TYPE_CHECKING, send, to_json

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .wire import Failure, Place, Request, Result

BUILTINS = dict(vars(builtins))
NOWHERE = os.open(os.devnull, os.O_WRONLY)


class Stopped(BaseException):
    """Ends a call. A game ends with its process, as a bare `except` would catch this."""


class Keyboard(io.TextIOWrapper):
    """The real stdin, which marks in the output where each answer is read."""

    def __init__(self, worker: Worker) -> None:
        super().__init__(io.BufferedReader(io.FileIO(0, closefd=False)), "utf-8")
        self.worker, self.has_ended = worker, False

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        if self.has_ended:
            # It has caught the `EOFError`, and would ask for ever.
            frames = own_frames(sys._getframe())
            self.worker.stop("input", place_of(frames[0]) if frames else None)
        wire.write(wire.ASK)
        self.worker.tracer.start_counting()
        line = super().readline(size)
        self.has_ended = not line
        return line


class Worker:
    """Each task of a request is a method."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.tracer = Tracer(request, self.stop)
        self.cells = dict(zip(".bw", map(literal, request["cells"])))
        self.earlier_lists: dict[int, object] = {}  # What `initialize` has returned, by `id`.
        self.result: Result = {}

    def work(self) -> None:
        task, last_edits = self.request["task"], None
        stand_ins.answers.clear()
        for edits, job in self.request["jobs"]:
            if edits != last_edits:
                student.edited, last_edits = editor().apply(edits) if edits else {}, edits
                if task in ("call", "choose_color"):
                    self.load()
            self.result = {}
            if failure := attempt(self.tracer, getattr(self, task), job):
                send(("failed", failure))
            send(("done", self.result, self.tracer.steps))
            self.tracer.steps = 0

    def stop(self, kind: str, place: Place | None) -> None:
        failure: Failure = {"kind": kind, "place": place, "message": ""}
        send(("failed", failure))
        if self.request["task"] == "call" and kind != "input":
            raise Stopped
        os._exit(0)

    def connect(self, script: str, screen: int) -> None:
        """Gives the student's code the streams of a new process, and the same chance."""
        reader, writer = os.pipe()
        os.write(writer, script.encode())
        os.close(writer)
        os.dup2(reader, 0)
        os.close(reader)
        os.dup2(screen, 1)
        # A game that is played alone must lose no line if it is killed.
        buffering = 1 if len(self.request["jobs"]) == 1 else -1
        stdout = open(1, "w", buffering, "utf-8", newline="\n", closefd=False)  # noqa: SIM115
        stdin = Keyboard(self)
        vars(sys).update(stdout=stdout, __stdout__=stdout, stdin=stdin, __stdin__=stdin)
        random.seed(0)

    def load(self) -> list[object]:
        """Runs the file as `import` would, but goes on past a statement that fails. Returns those."""
        module = student.new_module("proj07")
        failures: list[object] = []
        # The file's own top level is known to end, however many steps it takes.
        tracer = self.tracer if student.edited else None
        self.connect("", NOWHERE)
        for index, code in enumerate(student.pieces(FILE)):
            if index not in self.request["skipped_statements"]:
                if self.request["task"] == "survey":
                    send(("loading", index))
                if failure := attempt(tracer, exec, code, vars(module)):
                    failures.append((bound_names(index), failure))
        self.connect("", NOWHERE)
        stand_ins.install(self.request["stand_ins"])
        return failures

    def survey(self, names: list[str]) -> None:
        """Tells where the functions are, and for a missing one which has a name like it."""
        failures, places = self.load(), {}
        for module in reversed(student.modules):
            for name, value in vars(module).items():
                code = code_of(value) if callable(value) else None
                if code and code.co_filename in sources:
                    places[name] = code.co_filename, code.co_firstlineno
        classes = [
            (file, node.lineno)
            for file, source in sources.items()
            for node in (
                ast.walk(ast.Module(source.statements, [])) if b"class" in source.text else ()
            )
            if isinstance(node, ast.ClassDef)
        ]
        others = [name for name in places if name not in names]
        self.result["value"] = {
            "places": places,
            "missing": {name: nearest(name, others) for name in names if not find(name)},
            "class": classes[0] if classes else None,
            "failures": failures,
        }

    def call(self, job: list[Any]) -> None:
        name, arguments = self.request["function"], []
        if job:
            cells = list(map(self.cells.get, job[0]))
            board = [cells[start : start + 7] for start in range(0, 42, 7)]
            if self.request["sends_lines"]:
                board = WatchedList(map(WatchedList, board))
            arguments = [board, *map(literal, job[1:])]
        if isinstance(sys.stdin, Keyboard):
            sys.stdin.has_ended = False
        value = find(name)(*arguments)
        self.result["value"] = to_json(value)
        if name == "drop_disc":
            self.result["board"] = to_json(arguments[0])
        if name == "initialize" and isinstance(value, list):
            lists = {id(it): it for it in [value, *value]}
            self.result["repeats_a_row"] = len(lists) <= len(value)
            self.result["reuses_a_list"] = any(it in self.earlier_lists for it in lists)
            self.earlier_lists.update(lists)

    def choose_color(self, script: str) -> None:
        self.connect(script, NOWHERE)
        value = find("choose_color")()
        self.result["value"] = to_json(list(value) if isinstance(value, tuple) else value)

    def play(self, script: str) -> None:
        """Runs the file as `python FILE` would."""
        self.connect(script, wire.STDOUT)
        module = student.new_module("__main__")
        try:
            if self.request["stand_ins"]:
                for code in student.pieces(FILE):
                    stand_ins.install(self.request["stand_ins"])
                    exec(code, vars(module))
            else:
                student.execute(FILE, module)
            for thread in getattr(sys.modules.get("threading"), "enumerate", list)()[1:]:
                thread.join(0 if thread.daemon else None)
        except SystemExit as leaving:
            if leaving.code:
                send(("bad_status", to_json(leaving.code)))
        finally:
            atexit._run_exitfuncs()

    def list_edits(self, job: Any) -> None:
        self.result["value"] = editor().on_lines(*job)


def attempt(tracer: Tracer | None, action: Callable[..., object], *given: object) -> Failure | None:
    try:
        try:
            if tracer:
                tracer.start()
            action(*given)
        finally:
            sys.settrace(None)
            builtins.__dict__.update(BUILTINS)  # The harness needs the real ones.
    except BaseException as error:
        return describe(error)
    return None


def editor() -> Any:
    """A correct file never needs it, and is spared the time to compile it."""
    from . import edits

    return edits


def literal(value: object) -> object:
    """A string as the course's tests pass it, so that `color is "black"` holds."""
    return sys.intern(value) if isinstance(value, str) else value


def bound_names(index: int) -> list[str]:
    """The functions that a top-level statement would have defined or imported."""
    statement = sources[FILE].statements[index]
    parts = statement.names if isinstance(statement, ast.ImportFrom) else [statement]
    return [getattr(it, "asname", None) or getattr(it, "name", "") for it in parts]


def nearest(name: str, others: list[str]) -> str | None:
    import difflib

    lowered = {other.lower(): other for other in others}
    matches = difflib.get_close_matches(name, lowered, 1)
    return lowered[matches[0]] if matches else None
