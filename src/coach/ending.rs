//! How a finished game was won.

use super::narrator::Narrator;
use super::trap::{Trap, is_out_of_safe_columns};
use super::win::{Reason, Win};
use crate::game::Game;
use crate::game::drawing::CellMark;
use crate::game::grid::Cell;

pub struct WinningEnd {
    /// A sentence, without its capital and its full stop.
    pub story: String,
    /// What the loser faced, with the winner's threats marked, and a key.
    pub board: String,
}

impl Narrator<'_> {
    pub(super) fn ending(self, game: &Game) -> Option<WinningEnd> {
        let win = last_combination(game)?;
        let [winner, loser] = [win.winner, win.winner.other()].map(|color| self.name(color));
        let (last, first) = (game.moves().len(), game.moves().len() + 1 - win.line.len());
        let (Cell { column: reply, .. }, Cell { column, .. }) =
            (game.moves()[last - 2], game.moves()[last - 1]);
        let (mut faced, mut threats) = (game.up_to(last - 2), win.threats.clone());
        let story = match (win.reason, faced.winning_column(faced.turn())) {
            (Some(Reason::Trap(Trap::Zugzwang)), _) => {
                faced = game.up_to(first);
                threats = faced.board().threats(win.winner);
                format!(
                    "at move {}, {loser} ran out of safe columns, and had to play under {winner}'s \
                     threat in column {column} (zugzwang){}",
                    first + 1,
                    self.suited_row(&win)
                )
            }
            (Some(reason @ Reason::Trap(Trap::Stack)), _) if is_walked_into(game) => {
                faced = game.up_to(last - 4);
                let stack = self.reason(&win, reason);
                format!(
                    "at move {}, {loser} ran out of safe columns, and had to play under {winner}'s {stack}",
                    last - 3
                )
            }
            (Some(reason), _) => {
                let (number, verb) = match reason {
                    Reason::Trap(Trap::Stack) => (move_that_made(&win, game), "made"),
                    Reason::ForcedRun(_) => (first, "began"),
                    _ => (first, "made"),
                };
                format!(
                    "at move {number}, {winner} {verb} {}",
                    self.reason(&win, reason)
                )
            }
            (None, Some(own)) => {
                format!("{loser} missed a win in column {own}, and {winner} did not")
            }
            (None, None) if reply == column => {
                format!("{loser} played under {winner}'s threat in column {column}")
            }
            (None, None) => format!("{loser} did not block column {column}"),
        };
        let marks = Vec::from_iter(threats.iter().map(|&cell| CellMark {
            cell,
            symbol: '*',
            color: win.winner,
        }));
        let board = format!(
            "{}\nThis is the board before move {}, and * wins for {winner}.",
            self.look.draw_marked(&faced, &marks),
            faced.moves().len() + 1
        );
        Some(WinningEnd { story, board })
    }
}

/// The end of a game that was won: its trap, and the forced moves that led straight to that.
fn last_combination(game: &Game) -> Option<Win> {
    game.winner()?;
    let columns = Vec::from_iter(game.played_columns());
    let last_moves = |count: usize| {
        let first = columns.len().checked_sub(count)?;
        Some(Win::along(&game.up_to(first), &columns[first..]))
    };
    let mut win = last_moves(3)?;
    while let Some(longer) = last_moves(win.line.len() + 2) {
        match (win.reason, longer.reason) {
            // Zugzwang comes of the whole game, whatever was forced just before it.
            (Some(Reason::Trap(Trap::Zugzwang)), _) => break,
            (_, Some(Reason::ForcedRun(trap))) if trap != Trap::Zugzwang => win = longer,
            _ => break,
        }
    }
    Some(win)
}

/// Whether the loser had to begin the climb to the stack that ended the game.
fn is_walked_into(game: &Game) -> bool {
    let columns = Vec::from_iter(game.played_columns());
    let [.., first, second, third, last] = columns[..] else {
        return false;
    };
    [first, second, third] == [last; 3] && is_out_of_safe_columns(&game.up_to(columns.len() - 4))
}

/// The number of the move after which all of a win's threats stood.
fn move_that_made(win: &Win, game: &Game) -> usize {
    let mut earlier = game.up_to(game.moves().len() - 2);
    while win
        .threats
        .iter()
        .all(|&cell| earlier.board().makes_four(cell, win.winner))
    {
        earlier.rewind(earlier.moves().len() - 1);
    }
    earlier.moves().len() + 1
}
