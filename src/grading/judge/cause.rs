//! The names of what goes wrong.

use std::fmt;

use serde::Deserialize;

use crate::grading::run::outcome::FailureKind;

/// Their names are released, as they stand in gradebooks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    // Another convention
    CountsFrom0,
    SwappedArguments,
    ColourLetter,
    StringAnswer,
    NoReturn,
    WrongRow,
    EmptyCell,
    OtherSpelling,
    // A slip of logic
    MissingDirection,
    WrapsAround,
    ExactlyFour,
    OtherDisc,
    EndOnly,
    SkipsGaps,
    MissedEdge,
    EmptyLine,
    NoRangeCheck,
    SharedRows,
    SameBoard,
    DrawBeforeWin,
    EarlyDraw,
    // The whole file
    SyntaxError,
    MissingFunction,
    Stub,
    NoMain,
    Crashes,
    Hangs,
    Wording,
    ExtraOutput,
    ExtraInput,
    TurnLost,
    PlaysOn,
    /// It has no other name, or several, and a small edit mends it.
    OneLine,
    #[default]
    Unexplained,
}

impl Cause {
    /// Whether a game with this fault is still played rightly.
    pub fn is_only_text(self) -> bool {
        matches!(self, Cause::Wording | Cause::ExtraOutput)
    }

    pub fn is_convention(self) -> bool {
        self <= Cause::OtherSpelling
    }

    /// The cause of a failure, and what it says of the file, the function or the program.
    pub fn of_failure(kind: FailureKind) -> (Cause, &'static str) {
        use FailureKind::*;
        match kind {
            Syntax => (Cause::SyntaxError, "does not compile"),
            Crash | CrashHere | Died => (Cause::Crashes, "crashes"),
            WrongParameters => (Cause::Crashes, "has the wrong parameters"),
            AskedForInput => (Cause::ExtraInput, "asks for an answer when none is due"),
            TimedOut | EndlessLoop | NotRun | OutOfTime => (Cause::Hangs, "does not finish"),
            Flooded => (Cause::Hangs, "prints on and on"),
        }
    }
}

/// As in `counts-from-0`.
impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut name = String::new();
        for letter in format!("{self:?}").chars() {
            if !letter.is_lowercase() && !name.is_empty() {
                name.push('-');
            }
            name.push(letter.to_ascii_lowercase());
        }
        f.pad(&name)
    }
}
