//! The kinds of reason that puzzles are sorted by, and mistakes counted by.

use std::fmt;
use std::ops::RangeInclusive;

use clap::ValueEnum;

use super::trap::Trap;
use super::win::{Reason, SIGHT};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Theme {
    Win,
    Block,
    Fork,
    Stack,
    Forced,
    Zugzwang,
}

impl Theme {
    pub(super) fn of_win(reason: Reason) -> Theme {
        match reason {
            Reason::Four => Theme::Win,
            Reason::ForcedRun(_) => Theme::Forced,
            Reason::Trap(trap) | Reason::Waiting(trap) => match trap {
                Trap::OpenThree | Trap::Fork => Theme::Fork,
                Trap::Stack => Theme::Stack,
                Trap::Zugzwang => Theme::Zugzwang,
            },
        }
    }

    /// How many of the player's moves its puzzles take.
    pub(super) fn lengths(self) -> RangeInclusive<usize> {
        match self {
            Theme::Win | Theme::Block => 1..=1,
            Theme::Fork => 2..=2,
            Theme::Stack | Theme::Zugzwang => 2..=SIGHT,
            Theme::Forced => 3..=SIGHT,
        }
    }

    /// Words that can follow "look for".
    pub fn in_words(self) -> &'static str {
        match self {
            Theme::Win => "four in a row",
            Theme::Block => "a threat to block",
            Theme::Fork => "a fork, with two ways to win",
            Theme::Stack => "two threats on top of each other",
            Theme::Forced => "a run of forced moves",
            Theme::Zugzwang => "zugzwang",
        }
    }
}

/// The name that `--theme` takes.
impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Theme::Win => "win",
            Theme::Block => "block",
            Theme::Fork => "fork",
            Theme::Stack => "stack",
            Theme::Forced => "forced",
            Theme::Zugzwang => "zugzwang",
        })
    }
}
