//! The kinds of reason that puzzles are sorted by, and mistakes counted by.

use std::fmt;
use std::ops::RangeInclusive;

use clap::ValueEnum;

use super::trap::Trap;
use super::win::{Reason, SIGHT};

/// Users call it a theme, which in this crate is how a board is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Motif {
    Win,
    Block,
    Fork,
    Stack,
    Forced,
    Zugzwang,
}

impl Motif {
    pub(super) fn of_win(reason: Reason) -> Motif {
        match reason {
            Reason::Four => Motif::Win,
            Reason::ForcedRun(_) => Motif::Forced,
            Reason::Trap(trap) | Reason::Waiting(trap) => match trap {
                Trap::OpenThree | Trap::Fork => Motif::Fork,
                Trap::Stack => Motif::Stack,
                Trap::Zugzwang => Motif::Zugzwang,
            },
        }
    }

    /// How many of the player's moves its puzzles take.
    pub(super) fn lengths(self) -> RangeInclusive<usize> {
        match self {
            Motif::Win | Motif::Block => 1..=1,
            Motif::Fork => 2..=2,
            Motif::Stack | Motif::Zugzwang => 2..=SIGHT,
            Motif::Forced => 3..=SIGHT,
        }
    }

    /// Words that can follow "look for".
    pub fn in_words(self) -> &'static str {
        match self {
            Motif::Win => "four in a row",
            Motif::Block => "a threat to block",
            Motif::Fork => "a fork, with two ways to win",
            Motif::Stack => "two threats on top of each other",
            Motif::Forced => "a run of forced moves",
            Motif::Zugzwang => "zugzwang",
        }
    }
}

/// The name that `--theme` takes.
impl fmt::Display for Motif {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Motif::Win => "win",
            Motif::Block => "block",
            Motif::Fork => "fork",
            Motif::Stack => "stack",
            Motif::Forced => "forced",
            Motif::Zugzwang => "zugzwang",
        })
    }
}
