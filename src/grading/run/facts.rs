//! What happened, as plain data. Nothing here says whose fault it is.

use std::fmt::Write;
use std::sync::Arc;
use std::time::Duration;

use crate::grading::cases::accepted::{Spacing, compare};
use crate::grading::cases::call::Function;
use crate::grading::cases::convention::{Convention, Returned};
use crate::grading::cases::game::Case;
use crate::grading::cases::probes::Probe;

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
    /// The file is not in the encoding that Python reads it in.
    Encoding,
    Crash,
    /// A crash that another machine might not have: for want of memory, a module or a file.
    CrashOnThisMachine,
    AskedForInput,
    TimedOut(Duration),
    PrintedTooMuch,
    /// It was in no endless loop, but its output is too long to be judged.
    EndedAfterTooMuch,
    /// It ended, but a process outside its group kept the output open until the timeout.
    LeftOutputOpen,
}

impl Failure {
    pub fn new(kind: FailureKind) -> Failure {
        Failure {
            kind,
            place: None,
            message: String::new(),
        }
    }

    /// Whether it ran into one of our limits.
    pub fn was_stopped(&self) -> bool {
        use FailureKind::{EndedAfterTooMuch, LeftOutputOpen, PrintedTooMuch, TimedOut};
        matches!(
            self.kind,
            TimedOut(_) | PrintedTooMuch | EndedAfterTooMuch | LeftOutputOpen
        )
    }
}

/// All that `grade` saw of a file that compiles.
pub struct Seen {
    pub functions: Vec<Tried>,
    /// What came of answering `choose_color` with [`super::calls::COLOR_ANSWERS`], if it is there.
    pub choose_color: Option<Reply>,
    pub main: Place,
    /// The first `class` statement.
    pub class: Place,
    pub games: Games,
}

/// One function, asked in each way that might suit it. A missing one has no attempts.
pub struct Tried {
    pub function: Function,
    pub definition: Place,
    /// How the top-level statement failed that would have defined or imported it.
    pub load_failure: Option<Failure>,
    pub attempts: Vec<Attempt>,
}

#[derive(Clone)]
pub struct Attempt {
    pub convention: Convention,
    pub stand_ins: StandIns,
    /// One for each probe.
    pub replies: Vec<Reply>,
}

/// The functions that were replaced by right ones, each in some convention.
pub type StandIns = Vec<(Function, Convention)>;

#[derive(Clone)]
pub enum Reply {
    Returned(Returned, Watched),
    Failed(Failure),
    /// It was not waited for, as calls like it had to be stopped.
    NotTried,
}

/// What was noted along the way.
#[derive(Clone, Default)]
pub struct Watched {
    /// The `return` that gave a wrong answer.
    pub place: Place,
    /// Where a disc was read through a negative index, and both indices.
    pub negative: Option<(Place, [i64; 2])>,
    /// Where in memory `initialize`'s list and its rows are.
    pub addresses: Vec<u64>,
}

/// For each group, each of its cases, unless it was not waited for.
pub type Games = Vec<Vec<Option<Runs>>>;

/// Each time that one case was played.
pub struct Runs {
    pub first: Played,
    /// If the first run was not right: a run of the extended case.
    pub extended: Option<Played>,
    /// The extended case with stand-ins for faulty functions, the fewest first.
    pub with_stand_ins: Vec<(Vec<Function>, Played)>,
}

#[derive(Default)]
pub struct Played {
    pub output: String,
    /// Where each answer was asked for. Only the harness can tell this and the next two.
    pub asks: Vec<Spot>,
    /// Where another line of the student's began to print.
    pub prints: Vec<Spot>,
    pub reached_main: Option<bool>,
    pub failure: Option<Failure>,
    /// An exit status other than 0, with the end of stderr.
    pub bad_status: Option<String>,
}

/// A byte of the output, and the code that was running there.
pub struct Spot {
    pub offset: usize,
    pub place: Place,
}

impl Attempt {
    /// The probes that did not get their right answer, in the attempt's own convention.
    pub fn wrong(&self, probes: &[Probe]) -> Vec<usize> {
        let is_wrong = |&index: &usize| match &self.replies[index] {
            Reply::Returned(returned, _) => {
                !self.convention.is_right(&probes[index].call, returned)
            }
            Reply::Failed(_) | Reply::NotTried => true,
        };
        (0..probes.len()).filter(is_wrong).collect()
    }

    pub fn is_faultless(&self, probes: &[Probe]) -> bool {
        self.convention.habits.is_empty() && self.wrong(probes).is_empty()
    }

    /// Whether one list stands twice in all that `initialize` returned.
    pub fn repeats_a_list(&self) -> bool {
        has_repeats(
            &self
                .replies
                .iter()
                .flat_map(Reply::addresses)
                .collect::<Vec<_>>(),
        )
    }
}

impl Reply {
    pub fn addresses(&self) -> &[u64] {
        match self {
            Reply::Returned(_, watched) => &watched.addresses,
            Reply::Failed(_) | Reply::NotTried => &[],
        }
    }
}

pub fn has_repeats<T: PartialEq>(items: &[T]) -> bool {
    (1..items.len()).any(|index| items[..index].contains(&items[index]))
}

impl Played {
    pub fn is_right(&self, case: &Case, spacing: Spacing) -> bool {
        compare(case, &self.output, spacing).is_ok() && !self.ends_badly(case)
    }

    pub fn was_stopped(&self) -> bool {
        self.failure.as_ref().is_some_and(Failure::was_stopped)
    }

    /// Whether it failed in a way that counts even after the right output. A case that stops at a
    /// prompt is not about what follows, unless that never ends.
    pub fn ends_badly(&self, case: &Case) -> bool {
        let counts = |failure: &Failure| case.is_whole() || failure.was_stopped();
        self.failure.as_ref().is_some_and(counts)
    }
}

impl Runs {
    pub fn new(first: Played) -> Runs {
        Runs {
            first,
            extended: None,
            with_stand_ins: Vec::new(),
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
