//! What happened in one run of one case, as plain data. Nothing here says whose fault it is.

use std::fmt::Write;

use serde::Deserialize;

use self::FailureKind::{Died, EndlessLoop, Flooded, TimedOut};
use crate::grading::cases::accepted::{Spacing, form_of};
use crate::grading::cases::call::Function;
use crate::grading::cases::convention::Returned;
use crate::grading::cases::game::GameCase;

#[derive(Clone, Default)]
pub struct Outcome {
    pub output: String,
    /// The bytes of the output at which an answer was read. Only the harness can tell.
    pub asks: Option<Vec<usize>>,
    pub returned: Returned,
    pub failure: Option<Failure>,
    /// An exit status other than 0, with the end of stderr.
    pub bad_status: Option<String>,
    /// Each turn in which a stand-in had to correct a function.
    pub corrections: Vec<(usize, Function)>,
    /// The top-level statement that a survey did not get past.
    pub loading: Option<usize>,
}

/// A game as it went, and if that was wrong and a function is faulty, as it went with stand-ins.
pub struct Play {
    pub plain: Outcome,
    pub corrected: Option<Outcome>,
}

/// A line of the student's code.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct SourceLine {
    pub file: String,
    pub number: usize,
    pub text: String,
}

/// Where in the student's code something happened, if that is known.
pub type Place = Option<SourceLine>;

/// How a call or a game came to a bad end.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Failure {
    pub kind: FailureKind,
    pub place: Place,
    /// Python's own words, the end of stderr, or the limit that was passed.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum FailureKind {
    Syntax,
    Crash,
    /// The function does not take the arguments that it was given.
    WrongParameters,
    /// A crash that another machine might not have, as for want of a module or a file.
    CrashHere,
    /// The interpreter ran out of memory, was killed, or ended in the middle of a call.
    Died,
    AskedForInput,
    TimedOut,
    Flooded,
    /// It is stuck in a loop that has passed a limit, now or in an earlier case.
    EndlessLoop,
    /// It fails with an earlier case that had to be stopped.
    NotRun,
    /// The file had used up its time, so nothing is known.
    OutOfTime,
}

/// What a file defines.
#[derive(Deserialize)]
pub struct Survey {
    /// In the order of [`Function`].
    pub functions: [Definition; 4],
    pub main: Place,
    pub first_class: Place,
    pub has_choose_color: bool,
    pub initialize_has_return: bool,
}

#[derive(Deserialize)]
pub enum Definition {
    At(Place),
    /// The top-level statement failed that would have defined or imported it.
    Failed(Failure),
    /// With the name and the place of a function that is called something like it.
    Missing(Option<(String, Place)>),
}

impl Outcome {
    pub fn failed(kind: FailureKind) -> Outcome {
        let failure = Some(Failure::new(kind, ""));
        Outcome {
            failure,
            ..Outcome::default()
        }
    }

    /// What a call gave back, unless it failed.
    pub fn returned(&self) -> Option<&Returned> {
        self.failure.is_none().then_some(&self.returned)
    }

    fn kind(&self) -> Option<FailureKind> {
        self.failure.as_ref().map(|failure| failure.kind)
    }

    pub fn is(&self, kind: FailureKind) -> bool {
        self.kind() == Some(kind)
    }

    /// Whether more cases like it would each take a long time.
    pub fn was_stopped(&self) -> bool {
        matches!(self.kind(), Some(TimedOut | Flooded | Died))
    }

    /// Whether it would never have ended.
    pub fn hangs(&self) -> bool {
        matches!(self.kind(), Some(TimedOut | Flooded | EndlessLoop))
    }

    /// A case that stops at a prompt is not about what follows, unless that never ends.
    pub fn is_right(&self, case: &GameCase, spacing: Spacing) -> bool {
        let ends_badly = self.hangs() || (case.is_whole && self.failure.is_some());
        !ends_badly && form_of(case, &self.output, spacing).is_some()
    }
}

impl Play {
    pub fn last(&self) -> &Outcome {
        self.corrected.as_ref().unwrap_or(&self.plain)
    }
}

impl Failure {
    pub fn new(kind: FailureKind, message: impl Into<String>) -> Failure {
        Failure {
            kind,
            place: None,
            message: message.into(),
        }
    }
}

/// The text with LF for CRLF, and with bytes that are not UTF-8 spelled out.
pub fn readable(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        let _ = write!(text, "{}{}", chunk.valid(), chunk.invalid().escape_ascii());
    }
    text.replace("\r\n", "\n")
}
