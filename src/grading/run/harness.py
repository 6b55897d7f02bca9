"""Runs a submission for `connect4 grade`, and reports what it did. It judges nothing.

`run FILE` stands for `python FILE`. `serve FILE` first replies with the file's syntax error or
null, and then replies to each request on stdin, one line of JSON each way.
"""

# Running unknown code, and surviving whatever it raises, is this file's whole job.
# ruff: noqa: BLE001, S102, S110

from __future__ import annotations
import __future__

import ast
import builtins
import io
import json
import os
import re
import sys
import threading
import time
import types
import warnings
from collections.abc import Callable
from typing import Any, BinaryIO, NoReturn

MODE, FILE = sys.argv[1:3]

# Counting lines finds an endless loop at once, and at the same point on every machine.
LINES_PER_CALL = 1_000_000
LINES_PER_STATEMENT = 200_000
MEMORY_BYTES = 1 << 30
FILE_BYTES = 1 << 26
# A shorter sleep is skipped, and a longer one is as good as a hang.
LONG_SECONDS = 5

Json = Any
Stop = Callable[[str], NoReturn]
real_exit, real_sleep = os._exit, time.sleep


def confine() -> None:
    """Keeps a runaway program from starving the others, and a leisurely one from timing out."""
    if sys.platform == "linux":
        import resource

        for kind, most in (resource.RLIMIT_DATA, MEMORY_BYTES), (resource.RLIMIT_FSIZE, FILE_BYTES):
            if not 0 <= resource.getrlimit(kind)[0] <= most:
                resource.setrlimit(kind, (most, most))

    def sleep(seconds: Any) -> None:
        if seconds >= LONG_SECONDS and isinstance(sys.stdin, Keyboard):
            sys.stdin.stop("loop")
        real_sleep(seconds if seconds >= LONG_SECONDS else 0)

    time.sleep = sleep
    warnings.simplefilter("ignore")
    sys.dont_write_bytecode = True
    sys.argv = [FILE]
    sys.path.insert(0, os.getcwd())


def new_module(name: str) -> dict[str, Any]:
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = os.path.abspath(FILE)
    return module.__dict__


def describe(error: BaseException, source: bytes) -> str:
    """The exception, then the last line of the student's own that led to it."""
    number, message, trace = None, str(error), error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == FILE:
            number = trace.tb_lineno
        trace = trace.tb_next
    if isinstance(error, SyntaxError) and number is None:
        number, message = error.lineno, error.msg
    message = re.sub(" at 0x[0-9a-fA-F]+", "", message).replace(os.getcwd() + os.sep, "")
    text = f"{type(error).__name__}: {' '.join(message.split())}".rstrip(": ")[:200]
    lines = source.splitlines()
    if number and number <= len(lines):
        text += f"\nline {number}: {lines[number - 1].decode(errors='replace').strip()[:200]}"
    return text


def plain(value: Any, depth: int = 2) -> Json:
    """The value as JSON, cut down to size. What cannot equal a right answer is only named."""
    if type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0:
        value = value.item()
    if value is None or isinstance(value, (int, float)) and abs(value) < 1e9:
        return value
    if isinstance(value, str):
        return value[:40]
    if isinstance(value, list) and depth:
        return [plain(item, depth - 1) for item in value[:10]]
    return {"type": type(value).__name__[:40]}


class Keyboard(io.TextIOBase):
    """Input for code that should want none."""

    def __init__(self, stop: Stop) -> None:
        self.stop = stop

    def read(self, size: int | None = -1) -> NoReturn:
        self.stop("input")

    readline = read


class Screen(io.BytesIO):
    def __init__(self, limit: int, stop: Callable[[str, str], NoReturn]) -> None:
        self.limit, self.stop = limit, stop

    def text(self) -> str:
        return self.getvalue().decode(errors="replace")

    def write(self, data: Any) -> int:
        if self.tell() + len(data) > self.limit:
            self.stop("output", self.text())
        return super().write(data)

    def close(self) -> None:
        pass


def compiled(source: bytes) -> types.CodeType:
    """Some versions of `compile` let bad bytes pass in a comment. `python FILE` never does."""
    code = compile(source, FILE, "exec", dont_inherit=True)
    if not source.isascii():
        import tokenize

        encoding, _ = tokenize.detect_encoding(io.BytesIO(source).readline)
        try:
            source.decode(encoding)
        except UnicodeDecodeError as error:
            place = (FILE, source.count(b"\n", 0, error.start) + 1, 0, "")
            raise SyntaxError("Non-UTF-8 code: save the file as UTF-8", place) from None
    return code


def countable(source: bytes) -> list[ast.stmt]:
    """The top-level statements. Some Pythons count no lines in a loop that has only `pass`."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.While):
            node.body.insert(0, ast.Expr(ast.Name("__name__", ast.Load())))
    return ast.fix_missing_locations(tree).body


def supervise(work: Callable[[], Any], lines_left: int, stop: Stop) -> Any:
    """Calls `stop` where an exception would not do: a student's bare `except` catches them all."""

    def count(frame: types.FrameType, event: str, argument: object) -> Any:
        nonlocal lines_left
        lines_left -= 1
        if lines_left < 0:
            stop("loop")
        return count

    sys.stdin = Keyboard(stop)
    sys.settrace(lambda frame, *_: count if frame.f_code.co_filename == FILE else None)
    try:
        return work()
    finally:
        sys.settrace(None)


class Server:
    def __init__(self, source: bytes, replies: BinaryIO) -> None:
        self.source, self.replies = source, replies
        self.names: dict[str, Any] = {}
        self.results: list[object] = []
        try:
            self.code = compiled(source)
        except Exception as error:
            self.reply(describe(error, source))
            real_exit(0)
        self.reply(None)
        self.builtins = dict(vars(builtins))

    def reply(self, value: Json) -> None:
        self.replies.write(json.dumps(value, ensure_ascii=False).encode(errors="replace") + b"\n")
        self.replies.flush()

    def give_up(self, cause: str, output: str = "") -> NoReturn:
        self.reply({"stopped": cause, "output": output})
        real_exit(0)

    def load(self) -> Json:
        """Runs the file as `import` would, but goes on past a statement that fails or never ends.

        Replies with the modules that it needs and this Python lacks.
        """
        self.names, lacking = new_module("proj07"), []
        flags = self.code.co_flags & __future__.annotations.compiler_flag

        def run(code: types.CodeType, done: threading.Event) -> None:
            def park(_: str) -> NoReturn:
                done.set()
                while True:
                    real_sleep(3600)

            try:
                supervise(lambda: exec(code, self.names), LINES_PER_STATEMENT, park)
            except ModuleNotFoundError as error:
                lacking.append(plain(error.name))
            except BaseException:
                pass
            done.set()

        for statement in countable(self.source):
            code = compile(ast.Module([statement], []), FILE, "exec", flags, dont_inherit=True)
            done = threading.Event()
            threading.Thread(target=run, args=(code, done), daemon=True).start()
            done.wait(LONG_SECONDS)
        return lacking[:10]

    def call(self, name: str, arguments: list[Any]) -> Json:
        function, check_disc = self.names.get(name), self.names.get("check_disc")
        if not callable(function):
            return {"missing": True}
        checks: list[Json] = []

        def watched(*given: Any, **named: Any) -> Any:
            """Notes the cell, and then the answer if one comes."""
            note = [plain(number, 0) for number in given[1:3]]
            checks.append(note)
            del checks[:-200]
            answer = check_disc(*given, **named) if check_disc else None
            note.append(bool(answer))
            return answer

        if name == "is_game_over" and check_disc:
            self.names["check_disc"] = watched
        try:
            value = supervise(lambda: function(*arguments), LINES_PER_CALL, self.give_up)
            reply = {"value": plain(value), "checks": checks}
        except BaseException as error:
            return {"raised": describe(error, self.source), "checks": checks}
        finally:
            if check_disc:
                self.names["check_disc"] = check_disc
        if name == "drop_disc":
            reply["board"] = plain(arguments[0])
        if name == "initialize" and isinstance(value, list):
            # While a list is kept, no other can have its address.
            self.results += [value, *value]
            reply["addresses"] = [id(part) for part in [value, *value[:10]]]
        return reply

    def play(self, script: str, limit: int) -> Json:
        """Runs the file afresh: its globals, the builtins and the student's own modules."""
        screen, error = Screen(limit, self.give_up), None
        sys.stdin = io.TextIOWrapper(io.BytesIO(script.encode()), "utf-8")
        sys.stdout = stdout = io.TextIOWrapper(screen, "utf-8")
        known, folder = set(sys.modules), os.getcwd()
        try:
            exec(self.code, new_module("__main__"))
        except SystemExit:
            pass
        except BaseException as crash:
            error = describe(crash, self.source)
        vars(builtins).update(self.builtins)
        for name in set(sys.modules) - known:
            if str(getattr(sys.modules[name], "__file__", "")).startswith(folder):
                del sys.modules[name]
        for stream in stdout, sys.stdout:
            try:
                stream.flush()
            except (AttributeError, ValueError):
                pass
        return {"output": screen.text(), "raised": error}


def serve(source: bytes) -> None:
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as replies:
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        vars(os)["_exit"] = sys.exit
        server = Server(source, replies)
        for request in requests:
            method, *arguments = json.loads(request)
            server.reply(getattr(server, method)(*arguments))


def run(source: bytes) -> None:
    try:
        exec(compiled(source), new_module("__main__"))
    except SystemExit:
        pass  # The handout asks for a transcript, and says nothing of an exit status.
    except Exception as error:
        sys.exit(describe(error, source))


def main() -> None:
    with open(FILE, "rb") as file:
        source = file.read()
    confine()
    {"run": run, "serve": serve}[MODE](source)


main()
