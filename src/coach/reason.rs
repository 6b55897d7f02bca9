//! Why a line wins, in the words that players use, and the themes that puzzles are sorted by.

use std::fmt;

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Four,
    OpenThree,
    Fork,
    Stack,
    ForcedRun,
    Zugzwang,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Theme {
    Win,
    Block,
    Fork,
    Stack,
    Forced,
    Zugzwang,
}

impl Reason {
    /// Its name, and what that means to a beginner.
    fn words(self) -> [&'static str; 2] {
        match self {
            Reason::Four => ["four in a row", ""],
            Reason::OpenThree => ["an open three", "three in a line, with room at both ends"],
            Reason::Fork => ["a fork", "two ways to win at once"],
            Reason::Stack => [
                "two threats on top of each other",
                "block one, and the other wins",
            ],
            Reason::ForcedRun => ["a run of forced moves", "each threat must be blocked"],
            Reason::Zugzwang => ["zugzwang", "every move left gives the other a win"],
        }
    }

    pub fn explained(self) -> String {
        match self.words() {
            [name, ""] => name.into(),
            [name, meaning] => format!("{name} ({meaning})"),
        }
    }

    pub fn theme(self) -> Theme {
        match self {
            Reason::Four => Theme::Win,
            Reason::OpenThree | Reason::Fork => Theme::Fork,
            Reason::Stack => Theme::Stack,
            Reason::ForcedRun => Theme::Forced,
            Reason::Zugzwang => Theme::Zugzwang,
        }
    }
}

impl Theme {
    /// Words that can follow "look for".
    pub fn in_words(self) -> String {
        match self {
            Theme::Win => Reason::Four.explained(),
            Theme::Block => "a threat to block".into(),
            Theme::Fork => Reason::Fork.explained(),
            Theme::Stack => Reason::Stack.explained(),
            Theme::Forced => Reason::ForcedRun.explained(),
            Theme::Zugzwang => Reason::Zugzwang.explained(),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.words()[0])
    }
}

/// The name that `--theme` takes.
impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}
