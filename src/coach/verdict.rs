//! What the solver says of a game.

use std::fmt;

use crate::game::Game;
use crate::game::size::Size;
use crate::solver::{Position, Score, Step};
use crate::system::english::counted;

/// The solver's view of a game, if it is on the 6x7 board and not over.
pub fn position(game: &Game) -> Option<Position> {
    if game.board().size() != Size::STANDARD || game.outcome().is_some() {
        return None;
    }
    let mut position = Position::default();
    for column in game.played_columns() {
        let Step::To(next) = position.play(column) else {
            return None;
        };
        position = next;
    }
    Some(position)
}

/// What perfect play on both sides leads to, for the player to move. The counts are the winner's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Wins(usize),
    Draws,
    Loses(usize),
}

impl Verdict {
    pub fn new(position: Position, score: Score) -> Verdict {
        match score {
            1.. => Verdict::Wins(score.abs_diff(position.quickest_win()) as usize + 1),
            0 => Verdict::Draws,
            _ => Verdict::Loses(score.abs_diff(position.quickest_loss()) as usize + 1),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Verdict::Wins(moves) => write!(f, "wins in {}", counted(moves, "move")),
            Verdict::Draws => write!(f, "draws"),
            Verdict::Loses(moves) => write!(f, "loses in {}", counted(moves, "move")),
        }
    }
}
