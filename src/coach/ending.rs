//! How a finished game was won.

use super::narrator::Narrator;
use super::reason::Reason;
use super::win::Win;
use crate::game::Game;

impl Narrator<'_> {
    /// A sentence, without its capital and its full stop.
    pub(super) fn ending(self, game: &Game) -> Option<String> {
        let Some(win) = last_combination(game) else {
            return game
                .outcome()
                .map(|_| "the board filled up, so it is a draw".into());
        };
        let [winner, loser] = [win.winner, win.winner.other()].map(|color| self.name(color));
        let (last, faced) = (game.moves().len(), game.up_to(game.moves().len() - 2));
        let [reply, column] = [2, 1].map(|back| game.moves()[last - back].column);
        Some(match (win.reason, faced.winning_column(faced.turn())) {
            (Some(reason @ (Reason::Stack | Reason::Zugzwang)), _) => {
                format!("{winner} won in column {column}, by {}", reason.explained())
            }
            (Some(reason), _) => {
                let first = last + 1 - win.line.len();
                format!("{winner} won by {reason}, from move {first} on")
            }
            (None, Some(own)) => {
                format!("{loser} missed a win in column {own}, and {winner} did not")
            }
            (None, None) if reply == column => {
                format!("{loser} played column {column}, and {winner} won on top of it")
            }
            (None, None) => format!("{loser} did not block column {column}"),
        })
    }
}

/// The end of a game that was won: its trap, and the forced moves that led straight to that.
fn last_combination(game: &Game) -> Option<Win> {
    let columns: Vec<_> = game.played_columns().collect();
    let last_moves = |count: usize| {
        let first = columns.len().checked_sub(count)?;
        Win::along(&game.up_to(first), &columns[first..])
    };
    let mut win = last_moves(3)?;
    // Zugzwang comes of the whole game, whatever was forced just before it.
    while win.reason != Some(Reason::Zugzwang) {
        match last_moves(win.line.len() + 2) {
            Some(longer) if longer.reason == Some(Reason::ForcedRun) => win = longer,
            _ => break,
        }
    }
    Some(win)
}
