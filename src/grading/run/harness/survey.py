"""What a file defines, once it is loaded. `Survey` in `outcome.rs` is the other end."""

from __future__ import annotations

import ast

from . import student
from .student import FILE, find, line_at, sources


def survey(names: list[str], failures: dict[int, object]) -> object:
    """`failures` has each top-level statement that failed, by its index."""
    places = {}
    for module in reversed(student.modules):
        for name, value in vars(module).items():
            code = student.code_of(value) if callable(value) else None
            if code and code.co_filename in sources:
                places[name] = line_at(code.co_filename, code.co_firstlineno)

    def definition(name: str) -> object:
        if find(name):
            return {"At": places.get(name)}
        for index, failure in failures.items():
            if {name, "*"} & bound_names(sources[FILE].statements[index]):
                return {"Failed": failure}
        import difflib

        others = {other.lower(): other for other in places if other not in names}
        near = [others[match] for match in difflib.get_close_matches(name, others, 1)]
        return {"Missing": (near[0], places[near[0]]) if near else None}

    nodes = [(file, node) for file, source in sources.items() for node in source.statements]
    classes = (
        line_at(file, part.lineno)
        for file, node in nodes
        for part in (ast.walk(node) if b"class" in sources[file].text else ())
        if isinstance(part, ast.ClassDef)
    )
    own = [node for _, node in nodes if getattr(node, "name", "") == "initialize"]
    parts = (part for node in own for part in ast.walk(node))
    return {
        "functions": list(map(definition, names)),
        "main": places.get("main"),
        "first_class": next(classes, None),
        "has_choose_color": bool(find("choose_color")),
        "initialize_has_return": any(isinstance(part, ast.Return) for part in parts),
    }


def bound_names(statement: ast.stmt) -> set[str]:
    """The functions that a top-level statement would have defined or imported."""
    parts = statement.names if isinstance(statement, ast.ImportFrom) else [statement]
    return {getattr(part, "asname", None) or getattr(part, "name", "") for part in parts}
