//! What went wrong: a cause, its evidence and its price.

use std::fmt;

use super::scene::{Detail, Scene};
use crate::grading::cases::call::{Call, Function};
use crate::grading::cases::convention::Convention;
use crate::grading::item::Item;
use crate::grading::points::Points;
use crate::grading::run::stand_ins::StandIn;
use crate::grading::run::trial::{Failure, FailureKind, Place, Trial};

#[derive(Clone)]
pub struct Finding {
    pub cause: Cause,
    /// One sentence, which the evidence bears out.
    pub claim: String,
    /// The line that failed, or else the `def` of the function.
    pub place: Place,
    pub evidence: Evidence,
    pub scope: Scope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    Unexplained,
}

/// What a finding is about, and so what it can cost.
#[derive(Clone)]
pub enum Scope {
    File,
    Function(SpoiledCalls),
    Game(SpoiledGame),
}

#[derive(Clone)]
pub struct SpoiledCalls {
    pub function: Function,
    pub prices: Vec<Price>,
    /// The probes that show it, the best evidence first.
    pub probes: Vec<usize>,
    /// The convention in which they should be answered, and the stand-ins that they were asked with.
    pub convention: Convention,
    pub stand_ins: Vec<StandIn>,
}

/// What a finding costs an item that has the handout's points. Games are priced by the rubric.
#[derive(Clone, Copy)]
pub struct Price {
    pub item: Item,
    /// On top of the findings before it.
    pub added: Points,
    pub alone: Points,
}

#[derive(Clone, Copy)]
pub struct SpoiledGame {
    pub group: usize,
    /// `None` where the group was not played, as the program had hung too often.
    pub case: Option<usize>,
    pub blame: Blame,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blame {
    Program,
    /// It goes away with a right function in the place of this one.
    Function(Function),
    /// It is the program's, but shows only with stand-ins. So it costs nothing yet.
    Hidden,
}

#[derive(Clone)]
pub enum Evidence {
    /// The finding's own sentence needs nothing more.
    None,
    Said(String),
    Failure(Failure),
    /// A wrong reply, and what else the function does wrong.
    Call(Box<Example>, Vec<String>),
    /// A right reply, but to arguments that are not the handout's.
    Arguments(Box<Example>),
    Game(Box<Scene>),
}

#[derive(Clone)]
pub struct Example {
    pub call: Call,
    /// How the call was spelled, and its right answer should be.
    pub convention: Convention,
    pub trial: Trial,
}

impl SpoiledCalls {
    /// A fault that has one price in each item of the function, and is not tied to some of its calls.
    pub fn priced(function: Function, price: fn(Points) -> Points) -> SpoiledCalls {
        let price_of = |&item: &Item| Price {
            item,
            added: price(item.handout_points()),
            alone: price(item.handout_points()),
        };
        SpoiledCalls {
            function,
            prices: function.items().iter().map(price_of).collect(),
            probes: Vec::new(),
            convention: Convention::default(),
            stand_ins: Vec::new(),
        }
    }
}

impl Finding {
    pub fn calls(&self) -> Option<&SpoiledCalls> {
        match &self.scope {
            Scope::Function(calls) => Some(calls),
            Scope::File | Scope::Game(_) => None,
        }
    }

    pub fn function(&self) -> Option<Function> {
        self.calls().map(|calls| calls.function)
    }

    pub fn game(&self) -> Option<SpoiledGame> {
        match self.scope {
            Scope::Game(game) => Some(game),
            Scope::File | Scope::Function(_) => None,
        }
    }

    pub fn prices(&self) -> &[Price] {
        self.calls().map_or(&[], |calls| &calls.prices)
    }

    /// The function whose own finding explains this one.
    pub fn blamed_function(&self) -> Option<Function> {
        match self.game()?.blame {
            Blame::Function(function) => Some(function),
            Blame::Program | Blame::Hidden => None,
        }
    }

    pub fn scene(&self) -> Option<&Scene> {
        match &self.evidence {
            Evidence::Game(scene) => Some(scene),
            _ => None,
        }
    }

    pub fn failure(&self) -> Option<&Failure> {
        match (&self.evidence, self.scene().map(|it| &it.detail)) {
            (Evidence::Failure(failure), _) | (_, Some(Detail::Failure(failure))) => Some(failure),
            (Evidence::Call(example, _), _) => example.trial.failure.as_ref(),
            _ => None,
        }
    }

    /// Whether both tell the student the same.
    pub fn is_like(&self, other: &Finding) -> bool {
        match (self.scene(), other.scene()) {
            (Some(a), Some(b)) => a.detail.is_like(&b.detail),
            (None, None) => self.claim == other.claim && self.place == other.place,
            _ => false,
        }
    }
}

impl Cause {
    /// Whether a game with this fault is still played rightly.
    pub fn is_only_text(self) -> bool {
        matches!(self, Cause::Wording | Cause::ExtraOutput)
    }

    pub fn is_convention(self) -> bool {
        self as usize <= Cause::OtherSpelling as usize
    }

    /// Whether the mistake is something that is not there, so that the `def` is the line to show.
    pub fn is_omission(self) -> bool {
        use Cause::{EmptyLine, MissingDirection, NoRangeCheck, NoReturn};
        matches!(self, MissingDirection | NoReturn | NoRangeCheck | EmptyLine)
    }
}

/// These names are released: they stand in gradebooks.
impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Cause::CountsFrom0 => "counts-from-0",
            Cause::SwappedArguments => "swapped-arguments",
            Cause::ColourLetter => "colour-letter",
            Cause::StringAnswer => "string-answer",
            Cause::NoReturn => "no-return",
            Cause::WrongRow => "wrong-row",
            Cause::EmptyCell => "empty-cell",
            Cause::OtherSpelling => "other-spelling",
            Cause::MissingDirection => "missing-direction",
            Cause::WrapsAround => "wraps-around",
            Cause::ExactlyFour => "exactly-four",
            Cause::OtherDisc => "other-disc",
            Cause::EndOnly => "end-only",
            Cause::SkipsGaps => "skips-gaps",
            Cause::MissedEdge => "missed-edge",
            Cause::EmptyLine => "empty-line",
            Cause::NoRangeCheck => "no-range-check",
            Cause::SharedRows => "shared-rows",
            Cause::SameBoard => "same-board",
            Cause::DrawBeforeWin => "draw-before-win",
            Cause::EarlyDraw => "early-draw",
            Cause::SyntaxError => "syntax-error",
            Cause::MissingFunction => "missing-function",
            Cause::Stub => "stub",
            Cause::NoMain => "no-main",
            Cause::Crashes => "crashes",
            Cause::Hangs => "hangs",
            Cause::Wording => "wording",
            Cause::ExtraOutput => "extra-output",
            Cause::ExtraInput => "extra-input",
            Cause::TurnLost => "turn-lost",
            Cause::PlaysOn => "plays-on",
            Cause::OneLine => "one-line",
            Cause::Unexplained => "unexplained",
        })
    }
}

/// The cause of a failure, and what it says of the file, the function or the program.
pub fn name_failure(failure: &Failure) -> (Cause, &'static str) {
    use FailureKind::*;
    match failure.kind {
        Syntax => (Cause::SyntaxError, "does not compile"),
        Crash | CrashOnThisMachine | Died | OutOfMemory => (Cause::Crashes, "crashes"),
        WrongParameters => (Cause::Crashes, "has the wrong parameters"),
        AskedForInput => (Cause::ExtraInput, "asks for an answer when none is due"),
        TimedOut(_) | EndlessLoop | OutOfSteps | LeftOutputOpen => {
            (Cause::Hangs, "does not finish")
        }
        PrintedTooMuch => (Cause::Hangs, "prints on and on"),
        EndedAfterTooMuch => (Cause::ExtraOutput, "prints far too much"),
    }
}
