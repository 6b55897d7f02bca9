//! What happened in one run of one case, as plain data. Nothing here says whose fault it is.

use std::fmt::Write;
use std::sync::Arc;
use std::time::Duration;

use crate::grading::cases::accepted::{Spacing, form_of};
use crate::grading::cases::convention::Returned;
use crate::grading::cases::game::Case;

#[derive(Clone, Default)]
pub struct Trial {
    pub output: String,
    /// The bytes of the output at which an answer was read. Only the harness can tell.
    pub asks: Vec<usize>,
    pub returned: Returned,
    pub failure: Option<Failure>,
    /// An exit status other than 0, with the end of stderr.
    pub bad_status: Option<String>,
    /// Without the time that it waited for a core. Only the harness's jobs have it.
    pub time: Duration,
    /// How many of the student's lines ran, if they were counted.
    pub step_count: usize,
    /// Each line that ran, if they were sent.
    pub steps: Vec<Step>,
}

#[derive(Clone)]
pub struct Step {
    pub line: Arc<SourceLine>,
    pub function: String,
    /// How many of the student's calls are under way.
    pub depth: usize,
    /// The length of the output before it.
    pub offset: usize,
    /// The row and the column, if it read a disc through a negative index.
    pub negative_index: Option<[i64; 2]>,
}

/// A line of the student's code.
#[derive(Debug, PartialEq, Eq)]
pub struct SourceLine {
    pub file: String,
    pub number: usize,
    pub text: String,
}

/// Where in the student's code something happened, if that is known.
pub type Place = Option<Arc<SourceLine>>;

/// How a call or a game came to a bad end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub kind: FailureKind,
    pub place: Place,
    /// Python's own words, or the end of stderr.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureKind {
    Syntax,
    Crash,
    /// The function does not take the arguments that it was given.
    WrongParameters,
    /// A crash that another machine might not have, as for want of a module or a file.
    CrashOnThisMachine,
    /// The interpreter was killed, or ended in the middle of a call.
    Died,
    OutOfMemory,
    AskedForInput,
    TimedOut(Duration),
    /// It is stuck in a loop that has run out of time or printed too much, now or in an earlier case.
    EndlessLoop,
    OutOfSteps,
    PrintedTooMuch,
    /// It is in no endless loop that can be found, but its output is too long to be judged.
    EndedAfterTooMuch,
    /// It ended, but a process outside its group kept the output open until the timeout.
    LeftOutputOpen,
}

impl Trial {
    /// What a call gave back, unless it failed.
    pub fn returned(&self) -> Option<&Returned> {
        self.failure.is_none().then_some(&self.returned)
    }

    pub fn goes_as(&self, other: &Trial) -> bool {
        self.output == other.output
            && self.returned == other.returned
            && self.failure == other.failure
    }

    pub fn failure_kind(&self) -> Option<FailureKind> {
        self.failure.as_ref().map(|failure| failure.kind)
    }

    pub fn was_stopped(&self) -> bool {
        self.failure.as_ref().is_some_and(Failure::was_stopped)
    }

    pub fn is_dear(&self) -> bool {
        self.failure.as_ref().is_some_and(Failure::is_dear)
    }

    pub fn timed_out(&self) -> bool {
        use FailureKind::{LeftOutputOpen, TimedOut};
        matches!(self.failure_kind(), Some(TimedOut(_) | LeftOutputOpen))
    }

    pub fn is_right(&self, case: &Case, spacing: Spacing) -> bool {
        !self.ends_badly(case) && form_of(case, &self.output, spacing).is_some()
    }

    /// Whether a game failed in a way that counts even after the right output. A case that stops at
    /// a prompt is not about what follows, unless that never ends.
    pub fn ends_badly(&self, case: &Case) -> bool {
        self.was_stopped() || (case.is_whole() && self.failure.is_some())
    }

    /// The `return` statement with which the function ended, if its lines were sent.
    pub fn return_statement(&self, function: &str) -> Place {
        let last = self.steps.iter().rfind(|step| step.function == function)?;
        let text = &last.line.text;
        let is_return = text.split([' ', '(']).any(|word| word == "return");
        is_return.then(|| last.line.clone())
    }
}

impl Failure {
    pub fn new(kind: FailureKind) -> Failure {
        Failure {
            kind,
            place: None,
            message: String::new(),
        }
    }

    /// Whether it ran into one of our limits on time or output.
    pub fn was_stopped(&self) -> bool {
        use FailureKind::*;
        matches!(
            self.kind,
            TimedOut(_)
                | EndlessLoop
                | OutOfSteps
                | PrintedTooMuch
                | EndedAfterTooMuch
                | LeftOutputOpen
        )
    }

    /// Whether cases like it may have been left out.
    pub fn cuts_short(&self) -> bool {
        self.was_stopped() || self.is_dear()
    }

    /// Whether more cases like it would each take a long time.
    pub fn is_dear(&self) -> bool {
        use FailureKind::{Died, LeftOutputOpen, OutOfMemory, PrintedTooMuch, TimedOut};
        matches!(
            self.kind,
            TimedOut(_) | LeftOutputOpen | PrintedTooMuch | OutOfMemory | Died
        )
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
