"""Right functions in a student's own convention, to put in the place of faulty ones.

What then stops going wrong was that function's doing. No expected result comes from here.
"""

from collections.abc import Callable
from types import CodeType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

Board = list[list[object]]


def is_in_line(board: Board, y: int, x: int) -> bool:
    disc = board[y][x]
    for down, right in (0, 1), (1, 0), (1, 1), (1, -1):
        count = 1
        for dy, dx in (down, right), (-down, -right):
            row, column = y + dy, x + dx
            while 0 <= row < 6 and 0 <= column < 7 and board[row][column] == disc:
                count, row, column = count + 1, row + dy, column + dx
        if count >= 4:
            return True
    return False


def stand_in(name: str, convention: "dict[str, Any]", code: "CodeType | None") -> object:
    """`code` is the student's own, and gives the names of the parameters."""
    habits, discs = convention["habits"], ("b", "w")
    first_row, first_column = "RowsFrom0" not in habits, "ColumnsFrom0" not in habits

    def initialize() -> object:
        return [[convention["empty"]] * 7 for _ in range(6)]

    def drop_disc(board: Board, column: int, color: str) -> object:
        if not 0 <= (x := column - first_column) < 7:
            return None
        for y in reversed(range(6)):
            if board[y][x] not in discs:
                board[y][x] = color[0]
                return y + ("ReturnsRowFrom0" not in habits)
        return "full"

    def check_disc(board: Board, row: int, column: int) -> object:
        if "TakesColumnFirst" in habits:
            row, column = column, row
        y, x = row - first_row, column - first_column
        if 0 <= y < 6 and 0 <= x < 7:
            return board[y][x] in discs and is_in_line(board, y, x)
        return None

    def is_game_over(board: Board) -> object:
        for y, x in [(y, x) for y in range(6) for x in range(7)]:
            if board[y][x] in discs and is_in_line(board, y, x):
                color = "black" if board[y][x] == "b" else "white"
                return color[0] if "ReturnsLetter" in habits else color
        return "draw" if all(cell in discs for cell in board[0]) else None

    right: Callable[..., object] = locals()[name]
    parameters = code.co_varnames if code else ()

    def spelled(*given: object, **named: object) -> object:
        in_order = [named.pop(it) for it in parameters if it in named] + list(named.values())
        answer = right(*[*given, *in_order][: right.__code__.co_argcount])
        is_word = answer is None or isinstance(answer, bool)
        return str(answer) if is_word and "ReturnsStrings" in habits else answer

    vars(spelled)["stands_in"] = True
    return spelled
