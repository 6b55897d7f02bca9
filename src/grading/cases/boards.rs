//! The boards that the functions are tried on.
//!
//! Most boards for `check_disc` hold nothing but the shape in question, so that a fault about
//! diagonals cannot cost the points for rows. Those discs may float, as in the course's own tests.
//! The other functions only get boards that obey gravity.

use super::call::Call;
use super::game::Group;
use super::geometry::{
    Cell, DIAGONAL, Direction, ROW, Run, STRAIGHT, WAYS, cells, count_discs, discs, step_around,
};
use crate::board::Color::{Black, White};
use crate::board::{Board, COLUMNS, Color, ROWS, drop_disc, initialize};

/// The last board of each game, as it is and with the colours swapped, emptiest first.
pub fn played(games: &[Group]) -> Vec<Board> {
    let mut boards = Vec::new();
    for case in games.iter().flat_map(|group| &group.cases) {
        let board = case.last_board();
        for board in [board, board.map(|row| row.map(|it| Some(it?.other())))] {
            if !boards.contains(&board) {
                boards.push(board);
            }
        }
    }
    boards.sort_by_key(count_discs);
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
    for (way, color) in WAYS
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

/// Each disc of each line of four in this direction, and lines that are hemmed in or longer.
pub fn lines(way: Direction) -> Vec<Call> {
    let shapes = [
        "xxxx", "oxxxx", "xxxxo", "X.xxxx", "xxxx.X", "xxxxx", "xxxxxx", "xxxxxxx",
    ];
    slide(&shapes, way, Fit::Inside)
}

/// A disc in each real game's one line in this direction, unless it nearly makes another.
pub fn lines_in_games(way: Direction, played: &[Board]) -> Vec<Call> {
    let mut calls = Vec::new();
    // `played` has each board twice, with the colours swapped. Once is enough here.
    for board in played.iter().step_by(2) {
        let is_plain = |cell: Cell| {
            WAYS.into_iter()
                .all(|it| match Run::through(board, cell, it) {
                    run if it == way => run.is_line() && run.around_edges == 4,
                    run => run.in_lane.max(run.around_edges) < 4,
                })
        };
        let discs = Vec::from_iter(discs(board).filter(|&cell| is_plain(cell)));
        let disc = discs.get(calls.len() % discs.len().max(1));
        calls.extend(disc.map(|&cell| check(*board, cell)));
    }
    calls
}

/// Too few discs, and discs with a gap between them.
pub fn near_misses(way: Direction) -> Vec<Call> {
    let shapes = [
        ".x.", "xx.", "xxx", "xxxo", "oxxx", "xoxx", "xxox", "x.xx", "xx.x", "xxx.x", "xx.xx",
        "x.xxx", "xxxox", "xxoxx", "xoxxx",
    ];
    slide(&shapes, way, Fit::Inside)
}

/// Two threes that cross, for a count that is not started again for each direction.
pub fn crosses(ways: [Direction; 2]) -> Vec<Call> {
    let cross = |first: isize| {
        let mut board = initialize();
        for way in ways {
            for (row, column) in (first..first + 3).map(|steps| step_around((4, 4), way, steps)) {
                board[row - 1][column - 1] = Some(Black);
            }
        }
        check(board, (4, 4))
    };
    (-2..=0).map(cross).collect()
}

/// In the fullest boards without a line, the discs that come nowhere near a diagonal.
pub fn crowds(played: &[Board]) -> Vec<Call> {
    let mut calls = Vec::new();
    let has_no_line = |board: &&Board| Run::all(board).iter().all(|run| !run.is_line());
    for board in played.iter().rev().filter(has_no_line).step_by(2).take(8) {
        let is_apart = |&cell: &Cell| {
            DIAGONAL.into_iter().all(|way| {
                let run = Run::through(board, cell, way);
                run.around_edges < 3 && run.in_lane < 3
            })
        };
        calls.extend(discs(board).filter(is_apart).map(|it| check(*board, it)));
    }
    calls
}

/// Discs in line with a four, or far from it, that are no part of it.
pub fn bystanders(way: Direction) -> Vec<Call> {
    let shapes = [
        "XXXX.ox", "xo.XXXX", "XXXX.x", "x.XXXX", "XXXXox", "xoXXXX", "OOOOx", "xOOOO",
    ];
    let mut calls = slide(&shapes, way, Fit::Inside);
    for cell in [(1, 1), (6, 2), (3, 7), (1, 5)] {
        let (mut board, _) = lay("XXXX", (5, 4), way, Black);
        board[cell.0 - 1][cell.1 - 1] = Some(Black);
        calls.push(check(board, cell));
    }
    calls
}

/// Empty cells among others, beside a line, four in a row between discs, and alone.
pub fn empty_cells() -> Vec<Call> {
    let mut calls = Vec::from_iter(cells().map(|cell| check(initialize(), cell)));
    for way in STRAIGHT {
        calls.extend(slide(&["XXX_", "XXXX_"], way, Fit::Inside));
    }
    let without_top = |gap: &[usize]| filled(|it| ROWS - usize::from(gap.contains(&it)));
    calls.extend([2, 5].map(|it| check(without_top(&[2, 3, 4, 5]), (1, it))));
    calls.push(check(filled(|it| if it == 4 { 2 } else { ROWS }), (4, 4)));
    calls.push(check(without_top(&[4]), (1, 4)));
    calls
}

/// Fours that leave one edge and come back in at the other, as a negative index in Python does.
pub fn wrapped(way: Direction) -> Vec<Call> {
    let mut calls = slide(&["xxxx"], way, Fit::AroundEdge);
    // A board that is read as one long list has the end of each row beside the start of the next.
    for first in (4..7).filter(|_| way == ROW) {
        let mut board = initialize();
        board.as_flattened_mut()[28 + first..][..4].fill(Some(Black));
        calls.extend([check(board, (5, 7)), check(board, (6, 1))]);
    }
    calls
}

pub fn off_board() -> Vec<Call> {
    let mut calls = Vec::new();
    for board in [initialize(), drawn()] {
        calls.extend([0, -1, 7, 8].map(|row| Call::CheckDisc(board, row, 4)));
        calls.extend([0, -1, 8, 9].map(|column| Call::CheckDisc(board, 6, column)));
        calls.extend([(0, 1), (0, 0), (7, 7), (1, 8)].map(|it| Call::CheckDisc(board, it.0, it.1)));
    }
    calls
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    Inside,
    AroundEdge,
}

/// Calls with each shape in every place: inside the board, or running around its edge, as `fit`
/// says. They go from the bottom up, in alternating colours.
///
/// To save time, a shape with `o` or `.` is asked about one disc, which varies with the place.
fn slide(shapes: &[&str], way @ (down, right): Direction, fit: Fit) -> Vec<Call> {
    let (mut calls, mut color) = (Vec::new(), Black);
    for shape in shapes {
        let steps = shape.len() as isize - 1;
        for start @ (row, column) in cells() {
            let end = (
                row.wrapping_add_signed(down * steps),
                column.wrapping_add_signed(right * steps),
            );
            if (end == step_around(start, way, steps)) == (fit == Fit::Inside) {
                let (board, mut asked) = lay(shape, start, way, color);
                if shape.contains(['o', '.']) {
                    asked = vec![asked[(row + column) % asked.len()]];
                }
                calls.extend(asked.into_iter().map(|cell| check(board, cell)));
                color = color.other();
            }
        }
    }
    calls
}

/// The board with the shape on it, and the cells to ask about.
///
/// In a shape, `x` is a disc of `color` to ask about, and `X` one not to. `o` and `O` are the other
/// colour. `_` is an empty cell to ask about, and `.` one not to.
fn lay(shape: &str, start: Cell, way: Direction, color: Color) -> (Board, Vec<Cell>) {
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
    (board, asked)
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
