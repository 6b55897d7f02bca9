//! One thing that a student must mend: its cause, its evidence, its place and its price.

use std::collections::BTreeMap;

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

#[derive(Default)]
pub struct Mistake {
    pub cause: Cause,
    /// One sentence, which the evidence bears out.
    pub claim: String,
    pub evidence: Evidence,
    /// The line that failed, or else the `def` of the function.
    pub place: Place,
    pub location: Option<Location>,
    /// The function that it is in, if that is one of the four.
    pub function: Option<Function>,
    /// The cases of that function that show it, the best evidence first.
    pub calls: Vec<usize>,
    /// The convention in which they should be answered, and the stand-ins that they were asked with.
    pub convention: Convention,
    pub stand_ins: Vec<StandIn>,
    /// What it costs each item that has the handout's points, on top of the mistakes before it.
    pub prices: Vec<(Item, Points)>,
    pub games: Vec<SpoiledGame>,
    /// What it takes from each of a report's scores, by its index.
    pub losses: BTreeMap<(When, usize), Points>,
    /// Others of the same cause, to be told under this one's heading.
    pub alike: Vec<Mistake>,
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

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum When {
    Now,
    /// In a game that this function spoils.
    Through(Function),
    /// Once the other mistakes are mended.
    Later,
}

#[derive(Default)]
pub enum Evidence {
    /// The claim is all that was seen.
    #[default]
    Plain,
    Said(String),
    Failure(Failure),
    /// A wrong reply, and what else the function does wrong.
    Call(Box<Example>, Vec<String>),
    /// A right reply, but to arguments that are not the course's.
    Arguments(Box<Example>),
    Game(Box<GameCase>, Fault),
}

pub struct Example {
    pub call: Call,
    pub outcome: Outcome,
    /// How the call was spelled, and its result is read.
    pub own: Convention,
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
    pub fn new(cause: Cause, claim: String, evidence: Evidence) -> Mistake {
        let mut mistake = Mistake::default();
        (mistake.cause, mistake.claim, mistake.evidence) = (cause, claim, evidence);
        mistake.place = mistake.failure().and_then(|failure| failure.place.clone());
        mistake
    }

    /// The same mistake in a function, at the price of so many quarters of it.
    pub fn in_function(mut self, function: Function, quarters: usize) -> Mistake {
        let price = |&item: &Item| (item, item.handout_points().share(quarters, 4));
        self.prices = function.items().iter().map(price).collect();
        self.function = Some(function);
        self
    }

    pub fn price(&self, item: Item) -> Points {
        let prices = self.prices.iter().filter(|(own, _)| *own == item);
        prices.map(|&(_, price)| price).sum()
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

    /// What is only to come is the same points, whichever mistake names them.
    pub fn lose(&mut self, (due, score): (When, usize), points: Points) {
        if points > Points::ZERO {
            let lost = self.losses.entry((due, score)).or_default();
            *lost = match due {
                When::Later => points.max(*lost),
                _ => points + *lost,
            };
        }
    }

    pub fn take_losses_of(&mut self, other: &Mistake) {
        for (&loss, &points) in &other.losses {
            self.lose(loss, points);
        }
    }

    /// What it costs, in one score or in all.
    pub fn cost(&self, score: Option<usize>) -> Points {
        let counts = |(due, own)| due != When::Later && score.is_none_or(|score| score == own);
        let losses = self.losses.iter().filter(|&(&loss, _)| counts(loss));
        losses.map(|(_, &points)| points).sum()
    }
}
