"""Runs a submission for `connect4 grade`, and reports what it did. It judges nothing.

A request is a line of JSON on stdin, with a list of calls to make or games to play. Each of those
gets a reply on stdout, after whatever the student's code has printed: MARK, then a line of JSON.
ASK_MARK stands wherever a game asks for an answer. A place in the student's code is
written as `proj07.py:71`.

`stand_ins.py` runs before this file, in the same namespace.
"""

# Running unknown code, and surviving whatever it raises, is this file's whole job.
# ruff: noqa: BLE001, S102

import __future__

import _thread
import ast
import atexit
import builtins
import contextlib
import faulthandler
import io
import json
import os
import re
import signal
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from importlib.machinery import FileFinder, SourceFileLoader
from types import CodeType, FrameType, ModuleType

TYPE_CHECKING = False  # Importing `typing` would add a tenth to a correct file's time.
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from stand_ins import stand_in  # noqa: TC004

    STARTED_WITH: set[str] = set()  # The modules that Python had before it ran this file.

FILE, TIMEOUT = sys.argv[1], float(sys.argv[2])
FOLDER = os.getcwd()
MARK, ASK_MARK = b"\0connect4\0", b"\0ask\0"
FUNCTIONS = "initialize", "drop_disc", "check_disc", "is_game_over", "choose_color", "main"

# With `connect4` beside it, this fits in Gradescope's 768 MB.
MEMORY_BYTES = 512 << 20
FILE_BYTES = 64 << 20
# A shorter sleep is a pause for the player, and is skipped.
LONG_SLEEP = 5
# A game that takes longer to reach its first question is worth a fork, to start it only once.
SLOW_START = 0.02
# The rounds of `while` loops between two looks at the clock, and those that show which loop is stuck.
ROUNDS, WATCHED_ROUNDS = 2000, 500

Json = dict[str, "Any"]
real_exit, real_sleep, cpu_time = os._exit, time.sleep, time.process_time
REQUESTS, STDOUT, ERRORS = os.dup(0), os.dup(1), os.dup(2)


def show(data: "bytes | bytearray") -> None:
    while data:
        data = data[os.write(STDOUT, data) :]


def reply(message: Json) -> None:
    show(MARK + json.dumps(message).encode() + b"\n")


def plain(value: "Any", depth: int = 2) -> object:
    """The value as JSON, cut down to size. What cannot equal a right answer is only named."""
    if value is None or isinstance(value, (int, float)) and abs(value) < 1e9:
        return value
    if isinstance(value, str):
        return value[:40].encode(errors="replace").decode()
    if isinstance(value, list) and depth:
        return [plain(item, depth - 1) for item in value[:10]]
    if type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0:
        return plain(value.item())
    return {"type": type(value).__name__[:40]}


# The student's files


class EncodingError(SyntaxError):
    pass


compiled: dict[str, list[tuple[ast.stmt, CodeType]]] = {}
own_modules: list[ModuleType] = []
returns: set[str] = set()  # The places of the `return` statements.
classes: list[str] = []  # And those of the `class` statements.


def statements(file: str) -> list[tuple[ast.stmt, CodeType]]:
    """The file's top-level statements, each compiled to run by itself."""
    if file not in compiled:
        with open(os.path.join(FOLDER, file), "rb") as source:
            tree, flags = parse(source.read(), file)
        add_hooks(tree.body, file)
        compiled[file] = [
            (node, compile(ast.Module([node], []), file, "exec", flags, dont_inherit=True))
            for index, node in enumerate(tree.body)
            # Alone, a later string would be taken for the docstring.
            if not (index and isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
        ]
    return compiled[file]


def parse(source: bytes, file: str) -> tuple[ast.Module, int]:
    """Accepts what `python FILE` does: UTF-8, or whatever compiles under a declared encoding."""
    declared = re.match(rb"\xef\xbb\xbf|(.*\n)?[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)", source)
    try:
        if not declared:
            source.decode()
        code = compile(source, file, "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        # Python's own messages about this are many, and none says what to do.
        foreign = re.search("[\0\udc80-\udcff]", source.decode(errors="surrogateescape"))
        if not foreign or declared and declared[2] and b"utf" not in declared[2].lower():
            raise
        line = foreign.string.count("\n", 0, foreign.start()) + 1
        message = "the file is not UTF-8. In your editor, save it as UTF-8"
        raise EncodingError(message, (file, line, 0, "")) from None
    return ast.parse(source), code.co_flags & __future__.annotations.compiler_flag


def add_hooks(nodes: "list[Any]", file: str) -> None:
    """Makes each round of a `while` loop call `tick`, and `main` say that it has started."""
    for node in nodes:
        for block in "body", "orelse", "handlers", "finalbody", "cases":
            add_hooks(getattr(node, block, []), file)
        if isinstance(node, ast.ClassDef):
            classes.append(f"{file}:{node.lineno}")
        if isinstance(node, ast.Return):
            returns.update(f"{file}:{it}" for it in range(node.lineno, (node.end_lineno or 0) + 1))
        is_main = isinstance(node, ast.FunctionDef) and node.name == "main"
        if is_main or isinstance(node, ast.While):
            name = ast.Name("__in_main__" if is_main else "__tick__", ast.Load())
            hook = ast.copy_location(ast.Expr(ast.Call(name, [], [])), node)
            hook.end_lineno, hook.end_col_offset = node.lineno, node.col_offset
            node.body.insert(0, ast.fix_missing_locations(hook))


class HelperLoader(SourceFileLoader):
    """Loads the student's other modules as their main file is loaded."""

    def exec_module(self, module: ModuleType) -> None:
        adopt(module)
        for _, code in statements(os.path.relpath(self.path, FOLDER).replace(os.sep, "/")):
            exec(code, vars(module))


def find_helpers(path: str) -> FileFinder:
    if not os.path.abspath(path).startswith(FOLDER):
        raise ImportError(path)
    return FileFinder(path, (HelperLoader, [".py"]))


def adopt(module: ModuleType) -> None:
    vars(module)["__builtins__"] = sys.modules["builtins"]
    own_modules.append(module)


def fresh_module(name: str) -> ModuleType:
    """An empty module for the file, with no trace of an earlier run.

    It gets a copy of the builtins, so that changing them reaches neither us nor the next game.
    """
    for module in own_modules:
        sys.modules.pop(module.__name__, None)
    own_modules.clear()
    os.chdir(FOLDER)
    copy = sys.modules["builtins"] = ModuleType("builtins")
    vars(copy).update(vars(builtins), __tick__=tick, __in_main__=lambda: facts.update(main=True))
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = os.path.join(FOLDER, FILE)
    adopt(module)
    return module


def find(name: str) -> "Any":
    """The student's function, from the main file or else from a helper."""
    return next(filter(callable, (vars(module).get(name) for module in own_modules)), None)


def code_of(function: object) -> "CodeType | None":
    return getattr(getattr(function, "__wrapped__", function), "__code__", None)


def use_stand_ins(request: Json) -> None:
    """Puts each one wherever the student's modules hold that function, under any name."""
    for name, convention in request["stand_ins"].items():
        held = [vars(module).get(name) for module in own_modules]
        own = [it for it in held if it and not hasattr(it, "stands_in")]
        if own or not held[0]:
            new = stand_in(name, convention, code_of(own[0]) if own else None)
            for names in map(vars, own_modules):
                names.update({key: new for key, it in names.items() if id(it) in map(id, own)})
            vars(own_modules[0])[name] = new


def own_frames() -> list[FrameType]:
    """The student's frames on the stack, outermost first."""
    frames: list[FrameType] = []
    frame: FrameType | None = sys._getframe()
    while frame:
        if frame.f_code.co_filename in compiled:
            frames.insert(0, frame)
        frame = frame.f_back
    return frames


def here() -> "str | None":
    """The place that the student's code has reached."""
    frame: FrameType | None = sys._getframe(2)
    while frame and frame.f_code.co_filename not in compiled:
        frame = frame.f_back
    return frame and f"{frame.f_code.co_filename}:{frame.f_lineno}"


def describe(error: BaseException) -> Json:
    place, message, trace = None, str(error), error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename in compiled:
            place = f"{trace.tb_frame.f_code.co_filename}:{trace.tb_lineno}"
        trace = trace.tb_next
    kinds = {
        EOFError: "input",
        EncodingError: "encoding",
        SyntaxError: "syntax",
        MemoryError: "memory",
        ImportError: "machine",
        OSError: "machine",
    }
    kind = next((kind for cause, kind in kinds.items() if isinstance(error, cause)), "raised")
    if isinstance(error, SyntaxError):
        message = error.msg
        if error.filename == "<string>":
            kind = "raised"
        else:
            place = f"{error.filename or FILE}:{error.lineno}"
    message = re.sub(" at 0x[0-9a-fA-F]+", "", message).replace(FOLDER + os.sep, "")
    kind_name = "SyntaxError" if kind == "encoding" else type(error).__name__
    text = f"{kind_name}: {' '.join(message.split())}".rstrip(": ")[:200]
    return {"kind": kind, "place": place, "message": text.encode(errors="replace").decode()}


# Stopping code that does not end


class Halt(BaseException):
    """A bare `except` catches this too. So once it is raised, every `while` loop raises it again."""


facts: Json = {}  # The reply to the job that is running.
endless: list[str] = []  # The loops that have already run out of time once.
rounds_left, deadline = ROUNDS, 0.0
lasting: dict[FrameType, list[int]] = {}  # Each watched frame, and the loops that go round in it.


def halt(kind: str, place: "str | None") -> "NoReturn":
    global rounds_left
    rounds_left = 0
    facts.setdefault("failure", {"kind": kind, "place": place})
    raise Halt


def tick() -> None:
    global rounds_left
    rounds_left -= 1
    if rounds_left < 0:
        look_at_loops()


def look_at_loops() -> None:
    """Stops a stuck loop when the time is up, and at once if that loop has used it up before.

    To find the stuck loop, the next rounds are watched. The game's own loop stands still meanwhile,
    and a function that the stuck loop calls comes and goes. So it is the outermost loop that goes
    round in a call that lasts through them all.
    """
    global rounds_left
    if "failure" in facts:
        raise Halt
    is_late = cpu_time() > deadline
    if rounds_left == -1:
        lasting.clear()
        lasting.update({frame: [] for frame in own_frames()})
    looping = sys._getframe(2)
    lasting.get(looping, []).append(looping.f_lineno)
    if (is_late or endless) and rounds_left > -WATCHED_ROUNDS:
        return
    for frame in [frame for frame in own_frames() if lasting.get(frame)][:1]:
        place = f"{frame.f_code.co_filename}:{min(lasting[frame])}"
        if is_late or place in endless:
            halt("loop", place)
    rounds_left = ROUNDS


def supervise(work: Callable[[], object], request: Json) -> Json:
    """Does one job, and returns the facts about it."""
    global rounds_left, deadline
    facts.clear()
    rounds_left, deadline = ROUNDS, cpu_time() + TIMEOUT
    if sys.platform != "win32":
        # Code that is stuck in C lets no thread run, not even `end_with_parent`.
        signal.setitimer(signal.ITIMER_PROF, 2 * TIMEOUT + 2)
    if request["alone"]:
        # `connect4` is about to end this process, and learns from this where it was.
        faulthandler.dump_traceback_later(TIMEOUT, file=ERRORS)
    try:
        work()
    except BaseException as error:
        facts.setdefault("failure", describe(error))
    return facts


def end_with_parent() -> None:
    """Writing to the pipe fails once `connect4` is gone, even by `kill -9`."""
    try:
        while os.write(ERRORS, b"\n"):
            real_sleep(1)
    except OSError:
        if sys.platform != "win32":
            os.killpg(0, 9)
        real_exit(1)


# Calls


class Nowhere(io.RawIOBase):
    """It drops what is printed, stops code that asks for input, and cannot be closed."""

    name = os.devnull

    @staticmethod
    def stream() -> io.TextIOWrapper:
        return io.TextIOWrapper(Nowhere(), "utf-8")

    def readinto(self, buffer: object) -> int:
        halt("input", here())

    def write(self, data: "Any") -> int:
        return len(data)

    def fileno(self) -> int:
        return 1

    def readable(self) -> bool:
        return True

    writable = readable

    def close(self) -> None:
        pass


class WatchedList(list["Any"]):
    """A board or a row that notes a disc which is read through a negative index."""

    row: "int | None" = None

    def __getitem__(self, index: "Any") -> "Any":
        item = super().__getitem__(index)
        if isinstance(item, WatchedList):
            item.row = index
        elif item in ("b", "w") and self.row is not None and min(self.row, index) < 0:
            facts.setdefault("negative", [here(), self.row, index])
        return item


def load(request: Json) -> None:
    """Runs the file as `import` would, but goes on past a statement that fails or never ends."""
    names = vars(fresh_module("proj07"))
    sys.stdin, sys.stdout = Nowhere.stream(), Nowhere.stream()
    for index, (node, code) in enumerate(statements(FILE)):
        if index not in request["skipped"]:
            reply({"loading": index})
            failure = supervise(lambda code=code: exec(code, names), request).get("failure")  # type: ignore[misc]
            if failure:
                parts = node.names if isinstance(node, ast.ImportFrom) else [node]
                binds = [getattr(it, "asname", None) or getattr(it, "name", "") for it in parts]
                reply({"loading": index, "failure": failure, "binds": binds})
    codes = {name: code_of(find(name)) for name in FUNCTIONS if find(name)}
    places = {name: it and f"{it.co_filename}:{it.co_firstlineno}" for name, it in codes.items()}
    reply({"defined": {**places, "class": classes[0] if classes else None}})


def make_calls(request: Json) -> None:
    if not own_modules:
        load(request)
    name, before = request["function"], [dict(vars(module)) for module in own_modules]
    function, cells = find(name), {".": request["empty"], "b": "b", "w": "w"}
    use_stand_ins(request)
    kept: list[object] = []  # While a list is kept, no other can have its address.

    def note_return(frame: FrameType, event: str, _: object) -> None:
        if event == "return" and frame.f_code is code_of(function):
            place = f"{frame.f_code.co_filename}:{frame.f_lineno}"
            # A function that runs off its end has no line to blame.
            facts["place"] = place if place in returns else None

    def call(board: "str | None" = None, *rest: object) -> None:
        arguments: list[object] = []
        if name == "choose_color":
            sys.stdin = io.StringIO(board)
        elif board:
            flat = list(map(cells.__getitem__, board))
            rows = [flat[start : start + 7] for start in range(0, 42, 7)]
            arguments = [WatchedList(map(WatchedList, rows)) if request["watch"] else rows, *rest]
        sys.setprofile(note_return if request["watch"] else None)
        try:
            value = function(*arguments)
        finally:
            sys.setprofile(None)
        is_pair = name == "choose_color" and isinstance(value, tuple)
        facts["value"] = plain(list(value) if is_pair else value)
        if name == "drop_disc":
            facts["board"] = plain(arguments[0])
        if name == "initialize" and isinstance(value, list):
            kept.extend([value, *value])
            facts["addresses"] = [id(part) for part in [value, *value[:10]]]

    for job in request["jobs"]:
        reply(supervise(lambda job=job: call(*job), request))  # type: ignore[misc]
    for module, names in zip(own_modules, before if request["stand_ins"] else []):
        vars(module).clear()
        vars(module).update(names)


# Games


class Screen(io.FileIO):
    """The real stdout, up to a limit."""

    def __init__(self, limit: int) -> None:
        super().__init__(1, "w", closefd=False)
        self.limit, self.shown = limit, bytearray()

    def write(self, data: "Any") -> int:
        global rounds_left, deadline
        if len(self.shown) <= self.limit:
            self.shown += data
            show(data)
        elif "flood" not in facts:
            # With no time left, a loop that is stuck is stopped at once.
            facts["flood"], rounds_left, deadline = True, 0, 0
        return len(data)


class WatchedText(io.TextIOWrapper):
    """Notes where in the output each line of the student's starts to print."""

    written = 0

    def write(self, text: str) -> int:
        place, prints = here(), facts.setdefault("prints", [])
        if (not prints or prints[-1][1] != place) and len(prints) < 10_000:
            prints.append([self.written, place])
        length = super().write(text)
        self.written += len(text.encode())
        facts["written"] = self.written
        return length


class Keyboard(io.TextIOWrapper):
    """The real stdin. It notes where each answer is asked for."""

    def __init__(self, before_first: Callable[[], None]) -> None:
        super().__init__(io.BufferedReader(io.FileIO(0, closefd=False)), "utf-8")
        self.before_first, self.has_ended = before_first, False

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        global rounds_left
        if self.has_ended or "failure" in facts:
            halt("input", here())
        flush()
        if "asks" not in facts:
            self.before_first()
        facts.setdefault("asks", []).append(here())
        show(ASK_MARK)
        line = super().readline(size)
        rounds_left, self.has_ended = ROUNDS, not line
        return line


def flush() -> None:
    for stream in sys.__stdout__, sys.stdout:
        if stream and not getattr(stream, "closed", True):
            stream.flush()


def type_in(script: str) -> None:
    reader, writer = os.pipe()
    os.write(writer, script.encode())
    os.close(writer)
    os.dup2(reader, 0)
    os.close(reader)


def remove_new_files(old: set[str], folder: str = FOLDER) -> None:
    """Follows no link. What cannot be removed stays, as a transcript gets a new folder if need be."""
    with contextlib.suppress(OSError):
        for entry in [it for it in os.scandir(folder) if it.name not in old]:
            if entry.is_dir(follow_symlinks=False):
                remove_new_files(set(), entry.path)
                os.rmdir(entry)
            else:
                os.remove(entry)


class Games:
    """Plays each script as `python FILE` would."""

    def __init__(self, request: Json) -> None:
        self.request, self.is_fork = request, False
        self.scripts: Iterator[str] = iter(request["jobs"])
        for script in self.scripts:
            remove_new_files(FILES)
            type_in(script)
            self.screen = Screen(request["output_limit"])
            reply(supervise(self.play, request))
            if self.is_fork:
                real_exit(0)

    def play(self) -> None:
        text = WatchedText if self.request["watch"] else io.TextIOWrapper
        stdout = text(io.BufferedWriter(self.screen), "utf-8", newline="\n")
        stdin = Keyboard(self.share_a_slow_start)
        vars(sys).update(stdout=stdout, __stdout__=stdout, stdin=stdin, __stdin__=stdin)
        names = vars(fresh_module("__main__"))
        try:
            for _, code in statements(FILE):
                use_stand_ins(self.request)
                exec(code, names)
            for thread in getattr(sys.modules.get("threading"), "enumerate", list)()[1:]:
                thread.join(0 if thread.daemon else None)
        except SystemExit as leaving:
            if leaving.code:
                facts["status"] = plain(leaving.code)
        finally:
            atexit._run_exitfuncs()
            flush()

    def share_a_slow_start(self) -> None:
        """Up to its first question every game is the same, so the others can go on from here."""
        global deadline
        time_left, files = deadline - cpu_time(), set(os.listdir(FOLDER))
        if sys.platform != "win32" and TIMEOUT - time_left > SLOW_START:
            for script in [] if self.request["alone"] else self.scripts:
                self.is_fork = os.fork() == 0
                if self.is_fork:
                    break
                if os.wait()[1]:
                    real_exit(1)
                remove_new_files(files)
                type_in(script)
                show(self.screen.shown)
            deadline = cpu_time() + time_left


def confine() -> None:
    """Keeps a runaway program from starving the others, and a leisurely one from timing out."""
    if sys.platform == "linux":
        import resource

        for kind, most in (resource.RLIMIT_DATA, MEMORY_BYTES), (resource.RLIMIT_FSIZE, FILE_BYTES):
            if not 0 <= resource.getrlimit(kind)[0] <= most:
                resource.setrlimit(kind, (most, most))
    _thread.start_new_thread(end_with_parent, ())
    vars(time)["sleep"] = lambda seconds: real_sleep(seconds if seconds >= LONG_SLEEP else 0)
    vars(os)["_exit"] = sys.exit
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.environ["TERM"] = (
        "dumb"  # Or else what `clear` prints would depend on the grader's terminal.
    )
    warnings.simplefilter("ignore")
    sys.dont_write_bytecode, sys.argv = True, [FILE]
    # The student's `json.py` hides the module that only we have imported.
    for name in FILES:
        if name.endswith(".py") and name[:-3] not in STARTED_WITH:
            sys.modules.pop(name[:-3], None)
    sys.path_hooks.insert(0, find_helpers)
    sys.path_importer_cache.pop(FOLDER, None)
    sys.path.insert(0, FOLDER)


def main() -> None:
    confine()
    try:
        statements(FILE)
    except Exception as error:
        failure = describe(error)
        reply({"failure": failure if failure["place"] else {**failure, "kind": "syntax"}})
        return
    reply({})
    for line in open(REQUESTS, "rb"):  # noqa: SIM115
        request = json.loads(line)
        endless[:] = request["endless"]
        (make_calls if "function" in request else Games)(request)


FILES = set(os.listdir(FOLDER))
main()
