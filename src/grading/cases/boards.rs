//! The boards that the functions are tried on.
//!
//! Where `check_disc` should say no, the board holds nothing but the shape in question, so that a
//! fault about diagonals cannot cost the points for rows. Those discs may float, as in the course's
//! own tests. The other functions only get boards that obey gravity.

use super::call::Call;
use crate::board::Color::{Black, White};
use crate::board::{Board, COLUMNS, Color, ROWS, count_discs, drop_disc, initialize};
use crate::grading::cases::game::Group;
use crate::grading::cases::{Cell, Direction, step_around};
use crate::grading::judge::logic::last_board;
use crate::system::sort::sort_by_key;

pub const ROW: Direction = (0, 1);
pub const COLUMN: Direction = (-1, 0);
pub const RISING: Direction = (-1, 1);
pub const FALLING: Direction = (-1, -1);
pub const STRAIGHT: [Direction; 2] = [ROW, COLUMN];
pub const DIAGONAL: [Direction; 2] = [RISING, FALLING];

/// The last board of each game, as it is and with the colours swapped, emptiest first.
pub fn played(games: &[Group]) -> Vec<Board> {
    let mut boards = Vec::new();
    for case in games.iter().flat_map(|group| &group.cases) {
        let board = last_board(&case.responses.join("\n")).unwrap_or_default();
        for board in [board, board.map(|row| row.map(|it| Some(it?.other())))] {
            if !boards.contains(&board) {
                boards.push(board);
            }
        }
    }
    sort_by_key(&mut boards, |board| {
        board.as_flattened().iter().flatten().count()
    });
    boards
}

/// A full board with no line.
pub fn drawn() -> Board {
    let mut board = initialize();
    for (row, column) in cells() {
        board[row - 1][column - 1] = Some([Black, White][(row + column / 2) % 2]);
    }
    board
}

/// More full boards with no line: `played` and [`drawn`], each turned every way.
pub fn draws(played: Board) -> Vec<Board> {
    let mut boards = Vec::new();
    for mut board in [played, drawn()] {
        for turn in 0..4 {
            match turn % 2 {
                0 => board.reverse(),
                _ => board.iter_mut().for_each(|row| row.reverse()),
            }
            boards.push(board);
        }
    }
    boards
}

/// `column` filled to `height`: once alone, and once among columns of other heights.
pub fn stacks(column: usize, height: usize) -> [Board; 2] {
    [0, 1].map(|crowd| {
        filled(|it| {
            if it == column {
                height
            } else {
                crowd * (3 * it + height) % 7
            }
        })
    })
}

/// Games that a careless test would call full: one full column, one full row, one cell left.
pub fn unfinished() -> Vec<Board> {
    let mut boards = vec![initialize()];
    for (column, color) in [3, 2, 2, 2, 2, 5, 2, 2]
        .into_iter()
        .zip([Black, White].repeat(4))
    {
        let _ = drop_disc(&mut boards[0], column, color);
    }
    for column in 1..=COLUMNS {
        boards.push(filled(|it| if it == column { ROWS } else { 0 }));
        boards.push(filled(|it| if it == column { ROWS - 1 } else { ROWS }));
    }
    boards.extend((1..ROWS).map(|height| filled(|_| height)));
    boards
}

/// Full boards with a line in each direction, for each colour.
pub fn full_with_a_line() -> Vec<Board> {
    let mut boards = Vec::new();
    for (way, color) in [STRAIGHT, DIAGONAL]
        .concat()
        .repeat(2)
        .into_iter()
        .zip([[Black; 4], [White; 4]].concat())
    {
        let mut board = drawn();
        for (row, column) in (0..4).map(|steps| step_around((6, 4), way, steps)) {
            board[row - 1][column - 1] = Some(color);
        }
        boards.push(board);
    }
    boards
}

/// Each disc of each line of four in this direction: alone, hemmed in, and in a real game.
pub fn fours(way: Direction, played: &[Board]) -> Vec<Call> {
    let mut calls = slide(
        &["xxxx", "oxxxx", "xxxxo", "X.xxxx", "xxxx.X"],
        &[way],
        Fit::Inside,
    );
    let others = if STRAIGHT.contains(&way) {
        DIAGONAL
    } else {
        STRAIGHT
    };
    // One of each pair with the colours swapped.
    for board in played.iter().step_by(2) {
        if others.iter().any(|&other| has_line(board, other)) {
            continue;
        }
        for (row, column) in cells() {
            let count = |color, step| count_discs(board, row, column, step, color);
            let length = |color| 1 + count(color, way) + count(color, (-way.0, -way.1));
            if board[row - 1][column - 1].is_some_and(|color| length(color) == 4) {
                calls.push(check(*board, (row, column)));
            }
        }
    }
    calls
}

pub fn long_lines(ways: &[Direction]) -> Vec<Call> {
    slide(&["xxxxx", "xxxxxx", "xxxxxxx"], ways, Fit::Inside)
}

pub fn near_misses(ways: &[Direction; 2]) -> Vec<Call> {
    let shapes = [
        "xxx", "xxxo", "oxxx", "xoxx", "xxox", "xxx.x", "xx.xx", "x.xxx", "xxxox", "xxoxx", "xoxxx",
    ];
    let mut calls = slide(&shapes, ways, Fit::Inside);
    // Two threes that cross, for a count that is not started again for each direction.
    for first in -2..=0 {
        let mut board = initialize();
        for (way, steps) in ways
            .iter()
            .flat_map(|&way| [0, 1, 2].map(|it| (way, first + it)))
        {
            let (row, column) = step_around((4, 4), way, steps);
            board[row - 1][column - 1] = Some(Black);
        }
        calls.push(check(board, (4, 4)));
    }
    calls
}

/// Discs in line with a four, or far from it, that are no part of it.
pub fn bystanders(ways: &[Direction]) -> Vec<Call> {
    let shapes = [
        "XXXX.ox", "xo.XXXX", "XXXX.x", "x.XXXX", "XXXXox", "xoXXXX", "OOOOx", "xOOOO",
    ];
    let mut calls = slide(&shapes, ways, Fit::Inside);
    for mut board in samples("xxxx", ways).iter().flat_map(Call::board) {
        board[0][0] = board.as_flattened().iter().flatten().next().copied();
        calls.push(check(board, (1, 1)));
    }
    calls
}

pub fn empty_cells() -> Vec<Call> {
    let mut calls = Vec::from_iter(cells().map(|cell| check(initialize(), cell)));
    calls.extend(slide(&["XXX_", "_XXX", "XXXX_"], &STRAIGHT, Fit::Inside));
    calls
}

/// Fours that leave one edge and come back in at the other, as a negative index in Python does.
pub fn wrapped(ways: &[Direction]) -> Vec<Call> {
    let mut calls = slide(&["xxxx"], ways, Fit::AroundEdge);
    // A board that is read as one long list has the end of each row beside the start of the next.
    for first in (4..7).filter(|_| ways.contains(&ROW)) {
        let mut board = initialize();
        board.as_flattened_mut()[28 + first..][..4].fill(Some(Black));
        calls.extend([check(board, (5, 7)), check(board, (6, 1))]);
    }
    calls
}

pub fn off_board() -> Vec<Call> {
    let cells = [
        (7, 1),
        (0, 1),
        (6, 8),
        (6, 0),
        (-1, 4),
        (4, -1),
        (7, 7),
        (1, 8),
        (0, 0),
        (8, 4),
        (3, 9),
    ];
    let calls = [initialize(), drawn()]
        .map(|board| cells.map(|(row, column)| Call::CheckDisc(board, row, column)));
    calls.concat()
}

/// The shape in the middle of the board, in each direction, asked about at each end.
pub fn samples(shape: &str, ways: &[Direction]) -> Vec<Call> {
    let mut calls = Vec::new();
    for &way in ways {
        let all = lay(shape, (5, 4), way, Black);
        calls.extend([all[0], all[all.len() - 1]]);
    }
    calls
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    Inside,
    AroundEdge,
}

/// Each shape in every place where it has this fit, from the bottom up, in alternating colours.
///
/// To save time, a shape with `o` or `.` is asked about one disc, which varies with the place.
fn slide(shapes: &[&str], ways: &[Direction], fit: Fit) -> Vec<Call> {
    let (mut calls, mut color) = (Vec::new(), Black);
    for shape in shapes {
        for &way @ (down, right) in ways {
            for start @ (row, column) in cells() {
                let steps = shape.len() as isize - 1;
                let end = (
                    row.wrapping_add_signed(down * steps),
                    column.wrapping_add_signed(right * steps),
                );
                if (end == step_around(start, way, steps)) == (fit == Fit::Inside) {
                    let mut asked = lay(shape, start, way, color);
                    if shape.contains(['o', '.']) {
                        asked = vec![asked[(row + column) % asked.len()]];
                    }
                    calls.extend(asked);
                    color = color.other();
                }
            }
        }
    }
    calls
}

/// In a shape, `x` is a disc of `color` to ask about, and `X` one not to. `o` and `O` are the other
/// colour. `_` is an empty cell to ask about, and `.` one not to.
fn lay(shape: &str, start: Cell, way: Direction, color: Color) -> Vec<Call> {
    let (mut board, mut asked) = (initialize(), Vec::new());
    for (steps, letter) in (0..).zip(shape.chars()) {
        let cell @ (row, column) = step_around(start, way, steps);
        board[row - 1][column - 1] = match letter {
            'x' | 'X' => Some(color),
            'o' | 'O' => Some(color.other()),
            _ => None,
        };
        if matches!(letter, 'x' | '_') {
            asked.push(cell);
        }
    }
    asked.into_iter().map(|cell| check(board, cell)).collect()
}

pub fn has_line(board: &Board, way: Direction) -> bool {
    let run = |(row, column): Cell| {
        Some(count_discs(
            board,
            row,
            column,
            way,
            board[row - 1][column - 1]?,
        ))
    };
    cells().any(|cell| run(cell) >= Some(3))
}

/// The drawn board, with each column cut down to a height.
fn filled(height: impl Fn(usize) -> usize) -> Board {
    let mut board = drawn();
    for (row, column) in cells().filter(|&(row, column)| row + height(column) <= ROWS) {
        board[row - 1][column - 1] = None;
    }
    board
}

fn check(board: Board, (row, column): Cell) -> Call {
    Call::CheckDisc(board, row as isize, column as isize)
}

/// Bottom row first.
fn cells() -> impl Iterator<Item = Cell> {
    (0..ROWS * COLUMNS).map(|index| (ROWS - index / COLUMNS, 1 + index % COLUMNS))
}
