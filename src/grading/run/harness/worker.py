"""One process of the student's: it does the jobs of one request, and judges nothing."""

from __future__ import annotations

import ast
import atexit
import builtins
import io
import os
import random
import signal
import sys

from . import loops, stand_ins, student, wire
from .student import FILE, find, sources
from .survey import survey
from .wire import TYPE_CHECKING, send, to_json

if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

NOWHERE = os.open(os.devnull, os.O_WRONLY)

# So many rounds on end show that a loop of a file that hangs is the one that it is stuck in.
ROUNDS = 1000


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
            self.worker.stop("AskedForInput")
        sys.settrace(None)
        stand_ins.corrected.clear()
        send("Ask")
        line = super().readline(size)
        self.has_ended = not line
        return line


class Worker:
    """Each task of a request is a method, which returns the job's value."""

    def __init__(self, request: Any) -> None:
        self.request, self.task = request, request["task"]
        self.result: dict[str, object] = {}

    def work(self) -> None:
        lines, finds_loop = self.request["endless_loops"], self.request.get("finds_loop")

        def is_suspect(loop: ast.stmt) -> bool:
            return loop.lineno in lines or bool(finds_loop) and isinstance(loop, ast.While)

        for file, source in sources.items() if lines or finds_loop else ():
            loops.allow(ROUNDS, lambda: self.stop("EndlessLoop"))
            limited = (loops.limited(statement, is_suspect) for statement in source.statements)
            student.edited[file] = list(map(source.piece, limited))
        is_alone = self.task in ("call", "play") and len(self.request["jobs"]) == 1
        if is_alone and sys.platform != "win32":
            signal.signal(signal.SIGALRM, tell_place)
            signal.setitimer(signal.ITIMER_REAL, 0.05, 0.05)
        if self.task in ("call", "choose_color"):
            self.load()
        for job in self.request["jobs"]:
            self.result = {}
            if failure := attempt(getattr(self, self.task), job):
                send("Failed", failure)
            send("Done", self.result)

    def stop(self, kind: str) -> None:
        send("Failed", {"kind": kind, "place": student.place_of(sys._getframe()), "message": ""})
        if self.task == "call" and kind == "EndlessLoop":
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

    def load(self) -> dict[int, object]:
        """Runs the file as `import` would, but goes on past a statement that fails. Returns those."""
        module, failures = student.new_module("proj07"), {}
        self.connect("", NOWHERE)
        for index, code in enumerate(student.pieces(FILE)):
            if index not in self.request["skipped_statements"]:
                if self.task == "survey":
                    send("Loading", index)
                if failure := attempt(exec, code, vars(module)):
                    failures[index] = failure
        self.connect("", NOWHERE)
        stand_ins.install(self.request["stand_ins"])
        return failures

    def survey(self, names: list[str]) -> None:
        try:
            student.pieces(FILE)
        except Exception as error:  # noqa: BLE001
            send("Failed", {**student.describe(error), "kind": "Syntax"})
        else:
            self.result["value"] = survey(names, self.load())

    def call(self, job: list[Any]) -> None:
        name = self.request["function"]
        arguments = student.arguments(name, self.request["cells"], *job)
        if isinstance(sys.stdin, Keyboard):
            sys.stdin.has_ended = False
        value = find(name)(*arguments)
        self.result["value"] = to_json(value)
        if name == "drop_disc":
            self.result["board"] = to_json(arguments[0])
        if name == "initialize" and isinstance(value, list):
            self.result["board"] = to_json(again := find(name)())
            lists = set(map(id, [value, *value]))
            self.result["repeats_a_row"] = len(lists) <= len(value)
            self.result["reuses_a_list"] = not lists.isdisjoint(map(id, [again, *(again or ())]))

    def choose_color(self, script: str) -> None:
        self.connect(script, NOWHERE)
        value = find("choose_color")()
        self.result["value"] = to_json(list(value) if isinstance(value, tuple) else value)

    def play(self, script: str) -> None:
        """The value says whether `main` was called before the first answer."""
        self.connect(script, wire.STDOUT)
        stand_ins.corrected.clear()
        self.result["value"] = False
        sys.settrace(self.notice_main)
        try:
            stand_ins.run_main(self.request["stand_ins"])
            for thread in getattr(sys.modules.get("threading"), "enumerate", list)()[1:]:
                thread.join(0 if thread.daemon else None)
        except SystemExit as leaving:
            if leaving.code:
                send("BadStatus", to_json(leaving.code))
        finally:
            sys.settrace(None)
            atexit._run_exitfuncs()

    def notice_main(self, frame: FrameType, *_: object) -> None:
        if frame.f_code.co_name == "main":
            self.result["value"] = True

    def search(self, goal: int) -> None:
        from .search import locate  # A correct file is spared the time to compile it.

        self.connect("", NOWHERE)
        self.result["value"] = locate(self.request, goal)


def attempt(action: Callable[..., object], *given: object) -> object:
    """Returns how it failed, if it did."""
    before = dict(vars(builtins))
    try:
        try:
            action(*given)
        finally:
            builtins.__dict__.update(before)  # The harness needs the real ones.
    except BaseException as error:  # noqa: BLE001
        return student.describe(error)
    return None


def tell_place(_: int, frame: FrameType | None) -> None:
    os.write(wire.STDOUT, wire.encode("At", student.place_of(frame)))
