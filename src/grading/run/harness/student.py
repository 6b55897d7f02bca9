"""The student's files: compiling them, running them, and saying what they raised."""

# ruff: noqa: S102

from __future__ import annotations
import __future__

import ast
import os
import re
import sys
from functools import cache, cached_property
from importlib.machinery import FileFinder, SourceFileLoader
from types import CodeType, ModuleType

from .wire import TYPE_CHECKING

if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

FILE, FOLDER = sys.argv[1], os.getcwd()
KINDS: Any = {EOFError: "AskedForInput", MemoryError: "Died", (ImportError, OSError): "CrashHere"}


class EncodingError(SyntaxError):
    pass


def path_of(file: str) -> str:
    return os.path.join(FOLDER, file)


def read(file: str) -> bytes:
    with open(path_of(file), "rb") as source:
        return source.read()


class Source:
    def __init__(self, file: str) -> None:
        self.file, self.text = file, read(file)
        try:
            # `python FILE` takes UTF-8, or whatever compiles under a declared encoding.
            if not self.declared_encoding():
                self.text.decode()
            self.code = self.compile(self.text)
        except (SyntaxError, ValueError):
            self.blame_encoding()
            raise

    def declared_encoding(self) -> bytes | None:
        pattern = rb"\xef\xbb\xbf|(.*\n)?[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)"
        declared = re.match(pattern, self.text)
        return declared and (declared[2] or b"utf-8").lower()

    def blame_encoding(self) -> None:
        """Python's own messages about this are many, and none says what to do."""
        foreign = re.search("[\0\udc80-\udcff]", self.text.decode(errors="surrogateescape"))
        if foreign and b"utf" in (self.declared_encoding() or b"utf-8"):
            line = foreign.string.count("\n", 0, foreign.start()) + 1
            message = "the file is not UTF-8. In your editor, save it as UTF-8"
            raise EncodingError(message, (self.file, line, 0, ""))

    def compile(self, code: bytes | ast.Module) -> CodeType:
        """Annotations are not evaluated, as newer ones would crash an older Python."""
        flags = __future__.annotations.compiler_flag
        return compile(code, self.file, "exec", flags, dont_inherit=True)  # type: ignore[no-any-return]

    @cached_property
    def statements(self) -> list[ast.stmt]:
        first, *rest = ast.parse(self.text).body or [ast.Pass(lineno=1, col_offset=0)]
        # Alone, a later string would be taken for the docstring.
        texts = [it for it in rest if isinstance(getattr(it, "value", None), ast.Constant)]
        return [first, *(it for it in rest if not (isinstance(it, ast.Expr) and it in texts))]

    @cached_property
    def pieces(self) -> list[CodeType]:
        """Each top-level statement, compiled to run by itself."""
        return list(map(self.piece, self.statements))

    def piece(self, statement: ast.stmt) -> CodeType:
        return self.compile(ast.Module([statement], []))


class Sources(dict[str, Source]):
    def __missing__(self, file: str) -> Source:
        self[file] = Source(file)
        return self[file]


sources = Sources()
modules: list[ModuleType] = []  # The main file's comes first.
edited: dict[str, list[CodeType]] = {}  # The pieces to run in place of a file's own.


def pieces(file: str) -> list[CodeType]:
    return edited.get(file) or sources[file].pieces


def execute(file: str, module: ModuleType) -> None:
    for code in edited.get(file) or [sources[file].code]:
        exec(code, vars(module))


class HelperLoader(SourceFileLoader):
    """Loads the student's other modules as their main file is loaded."""

    def exec_module(self, module: ModuleType) -> None:
        modules.append(module)
        execute(os.path.relpath(self.path, FOLDER).replace(os.sep, "/"), module)


def find_helpers(path: str) -> FileFinder:
    if not os.path.abspath(path).startswith(FOLDER):
        raise ImportError(path)
    return FileFinder(path, (HelperLoader, [".py"]))


def new_module(name: str) -> ModuleType:
    """An empty module for the main file, which will import its helpers anew."""
    for module in modules:
        sys.modules.pop(module.__name__, None)
    os.chdir(FOLDER)
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = path_of(FILE)
    modules[:] = [module]
    return module


def find(name: str) -> Any:
    """The student's function, from the main file or else from a helper."""
    return next(filter(callable, (vars(module).get(name) for module in modules)), None)


def code_of(function: object) -> CodeType | None:
    return getattr(getattr(function, "__wrapped__", function), "__code__", None)


def arguments(function: str, cells: list[object], letters: str, others: list[object]) -> list[Any]:
    if function == "initialize":
        return []
    # As in the course's tests, a string is the literal, so that `color is "black"` holds.
    values = [sys.intern(value) if isinstance(value, str) else value for value in cells + others]
    empty, black, white, *others = values
    flat = list(map({".": empty, "b": black, "w": white}.get, letters))
    return [[flat[start : start + 7] for start in range(0, 42, 7)], *others]


@cache
def lines_in(file: str) -> list[bytes]:
    text = sources[file].text if file in sources else read(file)
    return text.removeprefix(b"\xef\xbb\xbf").splitlines()


def line_at(file: str, number: int) -> dict[str, object]:
    text = b"".join(lines_in(file)[number - 1 : number]).decode(errors="replace")
    return {"file": file, "number": number, "text": text.strip()[:200]}


def place_of(frame: FrameType | None) -> object:
    """The student's line that is running in this frame, or that has called it."""
    while frame and frame.f_code.co_filename not in sources:
        frame = frame.f_back
    return frame and line_at(frame.f_code.co_filename, frame.f_lineno or 1)


def describe(error: BaseException) -> dict[str, object]:
    """As a `Failure` in `outcome.rs`."""
    place, message, trace = None, str(error), error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename in sources:
            place = line_at(trace.tb_frame.f_code.co_filename, trace.tb_lineno or 1)
        trace = trace.tb_next
    kind = next((kind for cause, kind in KINDS.items() if isinstance(error, cause)), "Crash")
    name = type(error).__name__
    if isinstance(error, TypeError) and not place:
        kind = "WrongParameters"
    elif isinstance(error, SyntaxError) and os.path.isfile(path_of(error.filename or FILE)):
        kind, message = "Syntax", error.msg
        place = line_at(error.filename or FILE, error.lineno or 1)
        name = "SyntaxError" if isinstance(error, EncodingError) else name
    message = re.sub(" at 0x[0-9a-fA-F]+", "", message).replace(FOLDER + os.sep, "")
    message = f"{name}: {' '.join(message.split())}".rstrip(": ")[:200]
    return {"kind": kind, "place": place, "message": message.encode(errors="replace").decode()}
