//! What went wrong: a cause, its evidence, and the student's line.

use std::fmt;

use super::text::Difference;
use crate::board::Board;
use crate::grading::cases::call::{Answer, Call, Function};
use crate::grading::cases::convention::Convention;
use crate::grading::item::Item;
use crate::grading::points::Points;
use crate::grading::run::facts::{Failure, FailureKind, Place, Reply};

#[derive(Clone)]
pub struct Finding {
    pub cause: Cause,
    /// One sentence, which the evidence bears out.
    pub claim: String,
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
    Unexplained,
}

/// What a finding is about, and so what it can cost.
#[derive(Clone)]
pub enum Scope {
    File,
    /// With its price in each item, where that has the handout's points.
    Function(Function, Vec<(Item, Points)>),
    Game(SpoiledGame),
}

#[derive(Clone)]
pub struct SpoiledGame {
    pub group: usize,
    /// `None` where the group was not played, as the program had hung too often.
    pub case: Option<usize>,
    /// The functions to blame, if right ones in their place make the fault go away.
    pub through: Vec<Function>,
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
    pub reply: Reply,
}

/// The moment at which a game goes wrong.
#[derive(Clone)]
pub struct Scene {
    pub purpose: String,
    pub input: Vec<String>,
    pub answers_read: usize,
    pub detail: Detail,
    /// The board, if the program is wrong about whether it ends the game, and what it takes it for.
    pub misjudged: Option<(Board, Answer)>,
}

#[derive(Clone)]
pub enum Detail {
    /// What should happen and what does, with the right board and any other that was drawn.
    Position(String, Board, Option<Board>),
    Text(Difference),
    Failure(Failure),
}

impl Finding {
    pub fn function(&self) -> Option<Function> {
        match self.scope {
            Scope::Function(function, _) => Some(function),
            Scope::File | Scope::Game(_) => None,
        }
    }

    pub fn game(&self) -> Option<&SpoiledGame> {
        match &self.scope {
            Scope::Game(game) => Some(game),
            Scope::File | Scope::Function(..) => None,
        }
    }

    /// What it costs an item that has the handout's points. Games are priced by the rubric.
    pub fn price(&self, item: Item) -> Points {
        match &self.scope {
            Scope::Function(_, prices) => {
                prices.iter().filter(|it| it.0 == item).map(|it| it.1).sum()
            }
            Scope::File | Scope::Game(_) => Points::ZERO,
        }
    }

    pub fn total_price(&self) -> Points {
        let items = self.function().map_or(&[][..], Function::items);
        items.iter().map(|&item| self.price(item)).sum()
    }

    /// Whether a report explains this finding. A game that a faulty function spoils is left to that
    /// function's own finding.
    pub fn is_told(&self) -> bool {
        self.game().is_none_or(|game| game.through.is_empty())
    }

    pub fn scene(&self) -> Option<&Scene> {
        match &self.evidence {
            Evidence::Game(scene) => Some(scene),
            _ => None,
        }
    }

    pub fn difference(&self) -> Option<&Difference> {
        match &self.scene()?.detail {
            Detail::Text(difference) => Some(difference),
            _ => None,
        }
    }

    pub fn failure(&self) -> Option<&Failure> {
        match (&self.evidence, self.scene().map(|it| &it.detail)) {
            (Evidence::Failure(failure), _) | (_, Some(Detail::Failure(failure))) => Some(failure),
            (Evidence::Call(example, _), _) => match &example.reply {
                Reply::Failed(failure) => Some(failure),
                _ => None,
            },
            _ => None,
        }
    }
}

impl Cause {
    /// Whether a game with this fault is still played rightly.
    pub fn is_only_text(self) -> bool {
        matches!(self, Cause::Wording | Cause::ExtraOutput)
    }

    /// Whether the mistake is something that is not there, so that the `def` is the line to show.
    pub fn is_omission(self) -> bool {
        use Cause::{EmptyLine, MissingDirection, NoRangeCheck, NoReturn};
        matches!(self, MissingDirection | NoReturn | NoRangeCheck | EmptyLine)
    }
}

/// The name in lower case, with a hyphen between its words.
impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, letter) in format!("{self:?}").char_indices() {
            let hyphen = if index > 0 && !letter.is_lowercase() {
                "-"
            } else {
                ""
            };
            write!(f, "{hyphen}{}", letter.to_ascii_lowercase())?;
        }
        Ok(())
    }
}

/// The cause of a failure, and what it says of `subject`.
pub fn name_failure(subject: impl fmt::Display, failure: &Failure) -> (Cause, String) {
    let (cause, verb) = match failure.kind {
        FailureKind::Syntax | FailureKind::Encoding => (Cause::SyntaxError, "does not compile"),
        FailureKind::Crash | FailureKind::CrashOnThisMachine => (Cause::Crashes, "crashes"),
        FailureKind::AskedForInput => (Cause::ExtraInput, "asks for an answer when none is due"),
        FailureKind::TimedOut(_) | FailureKind::LeftOutputOpen => (Cause::Hangs, "does not finish"),
        FailureKind::PrintedTooMuch => (Cause::Hangs, "prints on and on"),
        FailureKind::EndedAfterTooMuch => (Cause::ExtraOutput, "prints far too much"),
    };
    (cause, format!("{subject} {verb}"))
}
