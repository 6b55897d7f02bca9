//! What a position or a move leads to, for the player to move.

use std::fmt;

use crate::system::english::counted;

/// Who wins, and how soon. The counts are the winner's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Wins(usize),
    Draws,
    Loses(usize),
}

/// As much of a verdict as could be proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// With perfect play on both sides.
    Exact(Verdict),
    /// The winner can force this, and may have something quicker.
    Forced(Verdict),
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
    /// The opponent cannot win within this many moves.
    Outlast(usize),
}

impl Fate {
    pub fn opposite(self) -> Fate {
        match self {
            Fate::Loss => Fate::Win,
            Fate::Draw => Fate::Draw,
            Fate::Win => Fate::Loss,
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

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Fate::Win => "win",
            Fate::Draw => "draw",
            Fate::Loss => "loss",
        })
    }
}
