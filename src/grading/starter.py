"""CSE 231 Project 07: Connect Four. Write the functions that are marked TODO.

The texts are exact, down to each space. `connect4 grade proj07.py` shows what is left to do.
"""

ROWS = 6
COLUMNS = 7

BANNER = RULES = USAGE = GOODBYE = ""


def initialize():
    """Returns a new board: a list of six rows, top row first, each a list of seven zeros."""
    return None  # TODO


def choose_color():
    """Asks until the answer is black or white, in any case.

    Returns the player's color and then the opponent's, in lower case.
    """
    return None  # TODO


def board_display(board):
    """Prints the board, whose cells hold 0, 'b' or 'w'."""
    rule = "  " + "+---" * COLUMNS + "+"
    print("Current board:")
    print("    1   2   3   4   5   6   7 ")
    print(rule)
    for row in range(ROWS):
        line = str(row + 1) + " |"
        for cell in board[row]:
            line += " " + (cell or " ") + " |"
        print(line)
        print(rule)
    print()


def drop_disc(board, column, color):
    """Drops a disc of color 'black' or 'white' into a column from 1 to 7.

    Returns the row where it lands, from 1 on top to 6, or 'full', or None for no such column.
    """
    return None  # TODO


def check_disc(board, row, column):
    """Returns whether the disc in this cell is one of four or more in a line.

    Rows and columns count from 1. Returns None for a cell that is off the board.
    """
    return None  # TODO


def is_game_over(board):
    """Returns the winner, 'black' or 'white', or 'draw' for a full board, or else None."""
    return None  # TODO


def main():
    print(BANNER)
    print(RULES)
    print(USAGE)
    # TODO: choose the colors, draw the empty board, and take turns, starting with the color picked.
    # A turn's answer is a column, pass or exit. After a game, only yes plays again.
    print(GOODBYE)


if __name__ == "__main__":
    main()
