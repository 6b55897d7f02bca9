//! How a position or a move stands, for the player to move.

use std::fmt;

use crate::system::english::counted;

/// A win of this many moves is in a person's sight.
pub const SIGHT: usize = 5;

/// Where a move leads. The counts are the winner's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Wins(usize),
    Draws,
    Loses(usize),
    /// Without the solver, a win by forced moves may not be the quickest.
    WinsWithin(usize),
    LosesWithin(usize),
    Unknown,
}

/// Who wins with perfect play, however long it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Loss,
    Draw,
    Win,
}

/// What to ask of a move. A question is much cheaper to settle than a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// It wins within this many moves.
    WinWithin(usize),
    /// It does this well or better.
    Keep(Fate),
    /// It leaves no loss in [`SIGHT`].
    Escape,
}

impl Verdict {
    pub fn is_exact(self) -> bool {
        matches!(self, Verdict::Wins(_) | Verdict::Draws | Verdict::Loses(_))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Verdict::Wins(moves) => write!(f, "wins in {}", counted(moves, "move")),
            Verdict::Draws => write!(f, "draws"),
            Verdict::Loses(moves) => write!(f, "loses in {}", counted(moves, "move")),
            Verdict::WinsWithin(moves) => write!(f, "wins within {}", counted(moves, "move")),
            Verdict::LosesWithin(moves) => write!(f, "loses within {}", counted(moves, "move")),
            Verdict::Unknown => write!(f, "is safe for the moment, and more would be a guess"),
        }
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Fate::Win => "win",
            Fate::Draw => "draw",
            Fate::Loss => "loss",
        })
    }
}
