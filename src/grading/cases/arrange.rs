//! Short legal games that put a player's discs in given cells.

use super::geometry::{Cell, WAYS, length_around_edges};
use crate::board::{self, Board, COLUMNS, Color, ROWS};
use crate::system::dice::Dice;

/// Games are found by chance, and the shortest of this many is kept.
const SAMPLES: usize = 12;

/// A game in which `owner` takes all of `cells`, with the first of them as the last move.
///
/// No other four arise, not even around the edge. So a program with one fault fails for that fault.
pub fn arrange(cells: &[Cell], first: Color, owner: Color) -> Vec<usize> {
    let mut dice = Dice::new(0, 0);
    let games = (0..100_000)
        .filter_map(|_| attempt(cells, first, owner, &mut dice))
        .take(SAMPLES);
    games
        .min_by_key(Vec::len)
        .expect("every built-in case has a game")
}

fn attempt(cells: &[Cell], first: Color, owner: Color, dice: &mut Dice) -> Option<Vec<usize>> {
    let (mut board, mut turn, mut moves) = (board::initialize(), first, Vec::new());
    // The board with the owner's cells filled in advance, to see where a disc would spoil them.
    let mut plan = board::initialize();
    for &(row, column) in cells {
        plan[row - 1][column - 1] = Some(owner);
    }

    let is_empty = |board: &Board, (row, column): Cell| board[row - 1][column - 1].is_none();
    while is_empty(&board, cells[0]) {
        let missing = cells.iter().filter(|&&cell| is_empty(&board, cell)).count();
        let (mut wanted, mut supports, mut fillers) = (Vec::new(), Vec::new(), Vec::new());
        for column in 1..=COLUMNS {
            let Some(row) = (1..=ROWS).rfind(|&row| is_empty(&board, (row, column))) else {
                continue;
            };
            let cell = (row, column);
            if cells.contains(&cell) {
                if turn == owner && (cell != cells[0] || missing == 1) {
                    wanted.push(cell);
                }
            } else if makes_four_around_edges(plan, cell, turn) {
                continue;
            } else if cells.iter().any(|above| above.1 == column && above.0 < row) {
                supports.push(cell);
            } else {
                fillers.push(cell);
            }
        }
        let (row, column) = [wanted, supports, fillers]
            .iter()
            .find_map(|choices| dice.pick(choices))?;
        plan[row - 1][column - 1] = Some(turn);
        board[row - 1][column - 1] = Some(turn);
        moves.push(column);
        turn = turn.other();
    }
    Some(moves)
}

fn makes_four_around_edges(mut board: Board, cell: Cell, color: Color) -> bool {
    board[cell.0 - 1][cell.1 - 1] = Some(color);
    WAYS.into_iter()
        .any(|way| length_around_edges(&board, cell, way) >= 4)
}
