//! One thing that a student must mend: its cause, its evidence, its place and its price.

use serde::Deserialize;

use super::cause::Cause;
use super::fault::Fault;
use crate::grading::cases::call::{Call, Function};
use crate::grading::cases::convention::Convention;
use crate::grading::cases::game::GameCase;
use crate::grading::item::Item;
use crate::grading::points::Points;
use crate::grading::run::outcome::{Failure, Outcome, Place, SourceLine};
use crate::grading::run::stand_ins::StandIn;

pub struct Mistake {
    pub cause: Cause,
    /// One sentence, which the evidence bears out.
    pub claim: String,
    /// The line that failed, or else the `def` of the function.
    pub place: Place,
    pub evidence: Evidence,
    pub scope: Scope,
    pub games: Vec<SpoiledGame>,
    pub losses: Vec<Loss>,
    pub location: Option<Location>,
    /// Others of the same cause, to be told under this one's heading.
    pub alike: Vec<Mistake>,
}

pub enum Scope {
    File,
    Function(SpoiledCalls),
    /// The rest of the program, which only games test.
    Dialogue,
}

pub struct SpoiledCalls {
    pub function: Function,
    /// The cases that show it, the best evidence first.
    pub cases: Vec<usize>,
    pub prices: Vec<Price>,
    /// The convention in which they should be answered, and the stand-ins that they were asked with.
    pub convention: Convention,
    pub stand_ins: Vec<StandIn>,
}

/// What a mistake in a function costs an item that has the handout's points.
#[derive(Clone, Copy)]
pub struct Price {
    pub item: Item,
    /// On top of the mistakes before it.
    pub added: Points,
    pub alone: Points,
}

#[derive(Clone)]
pub struct SpoiledGame {
    pub case: usize,
    pub group: usize,
    pub fault: Fault,
    pub blame: Blame,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blame {
    Dialogue,
    /// It goes away once this function is corrected.
    Function(Function),
    /// It is the dialogue's, but shows only once the functions are right. So it costs nothing yet.
    Hidden,
}

/// What a mistake takes from one of a report's scores.
#[derive(Clone, Copy)]
pub struct Loss {
    pub score: usize,
    pub points: Points,
    pub due: Due,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Due {
    Now,
    /// In a game that this function spoils.
    Through(Function),
    /// Once the other mistakes are mended.
    Later,
}

pub enum Evidence {
    /// Any sentences that the claim needs.
    Said(Vec<String>),
    Failure(Failure),
    /// A wrong reply, and what else the function does wrong.
    Call(Box<Example>, Vec<String>),
    /// A right reply, but to arguments that are not the course's.
    Arguments(Box<Example>),
    Game(Box<GameCase>, Fault),
}

pub struct Example {
    pub function: Function,
    pub call: Call,
    pub outcome: Outcome,
    /// How the call was spelled and its result is read, and how its right answer should be spelled.
    pub own: Convention,
    pub due: Convention,
}

/// What the search found in the student's code. `locate/search.py` is the other end.
#[derive(Deserialize)]
pub enum Location {
    /// Small edits, all together, mend every wrong case and spoil no right one.
    Mended(Vec<Spot>),
    NegativeIndex(SourceLine, [i64; 2]),
    ReturnedBy(SourceLine),
    PrintedBy(SourceLine),
    /// The lines that ran from a game's last right turn to the wrong one.
    Path(Vec<SourceLine>),
}

#[derive(Deserialize)]
pub enum Spot {
    /// From one character of the line to another.
    Change(SourceLine, usize, usize),
    Move(SourceLine),
    /// Something is missing after the first line, and before the second if there is one.
    Gap(SourceLine, Place),
}

impl Mistake {
    pub fn new(cause: Cause, claim: String, evidence: Evidence, scope: Scope) -> Mistake {
        let mut mistake = Mistake {
            cause,
            claim,
            place: None,
            evidence,
            scope,
            games: Vec::new(),
            losses: Vec::new(),
            location: None,
            alike: Vec::new(),
        };
        mistake.place = mistake.failure().and_then(|failure| failure.place.clone());
        mistake
    }

    pub fn calls(&self) -> Option<&SpoiledCalls> {
        match &self.scope {
            Scope::Function(calls) => Some(calls),
            Scope::File | Scope::Dialogue => None,
        }
    }

    pub fn function(&self) -> Option<Function> {
        self.calls().map(|calls| calls.function)
    }

    pub fn prices(&self) -> &[Price] {
        self.calls().map_or(&[], |calls| &calls.prices)
    }

    pub fn failure(&self) -> Option<&Failure> {
        match &self.evidence {
            Evidence::Failure(failure) => Some(failure),
            Evidence::Game(_, fault) => fault.failure(),
            Evidence::Call(example, _) => example.outcome.failure.as_ref(),
            _ => None,
        }
    }

    pub fn spoils(&self, group: usize) -> bool {
        self.games.iter().any(|game| game.group == group)
    }

    pub fn lose(&mut self, score: usize, points: Points, due: Due) {
        if points > Points::ZERO {
            self.losses.push(Loss { score, points, due });
        }
    }

    /// What it costs, in one score or in all.
    pub fn cost(&self, score: Option<usize>) -> Points {
        let counts =
            |loss: &&Loss| loss.due != Due::Later && score.is_none_or(|score| score == loss.score);
        self.losses
            .iter()
            .filter(counts)
            .map(|loss| loss.points)
            .sum()
    }
}

impl SpoiledCalls {
    /// With this share of each of the function's items for its price.
    pub fn costing(function: Function, quarters: usize) -> SpoiledCalls {
        let price = |&item: &Item| {
            let points = item.handout_points().share(quarters, 4);
            Price {
                item,
                added: points,
                alone: points,
            }
        };
        SpoiledCalls {
            function,
            cases: Vec::new(),
            prices: function.items().iter().map(price).collect(),
            convention: Convention::default(),
            stand_ins: Vec::new(),
        }
    }
}
