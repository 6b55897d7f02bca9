//! Judging what a function gave back.

use std::io;

use serde_json::Value;

use crate::grading::cases::call::{Call, equal, repr, to_python};
use crate::grading::item::Item;
use crate::grading::run::python::{Check, Reply, Returned};

const MISLED: &str = "Its check_disc misled it here. Fix that first.";
const UNPROVED: &str =
    "A function that always gives one answer earns nothing, so it must get this call right too.";

/// Makes a call in the student's program.
pub type Caller<'a> = &'a mut dyn FnMut(&Call) -> io::Result<Reply>;

pub struct Behaviour {
    pub item: Item,
    /// It follows "should".
    pub name: &'static str,
    /// Its part of the item's points.
    pub shares: usize,
    /// All must hold. The simplest come first.
    pub probes: Vec<Probe>,
    /// If there are any, one must hold, to show that the function is no stub.
    pub proofs: Vec<Probe>,
}

#[derive(Clone, Copy)]
pub struct Probe {
    pub call: Call,
    pub demand: Demand,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Demand {
    Value,
    Board,
    ValueAndBoard,
    /// Only what an `if` makes of the value.
    Truthy,
    Falsy,
    SeparateRows,
    NewBoard,
}

pub struct Failure {
    pub call: Call,
    pub reply: Reply,
    /// What is wrong, if the call returned at all.
    pub wrong: Wrong,
    /// What the student needs to know, to see why this call is shown.
    pub note: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wrong {
    Value,
    Board,
    SharedRows,
    OldBoard,
}

impl Behaviour {
    pub fn new(
        item: Item,
        name: &'static str,
        shares: usize,
        probes: Vec<Probe>,
        proofs: &[Probe],
    ) -> Behaviour {
        let proofs = proofs.to_vec();
        Behaviour {
            item,
            name,
            shares,
            probes,
            proofs,
        }
    }

    /// Why the behaviour earns nothing, if so. `charged` are the failures that have cost points.
    ///
    /// One slip should be paid for once. So a failure is excused if this item has already paid for
    /// its cause and most probes hold, or if a faulty `check_disc` misled `is_game_over`, which the
    /// handout builds on it, and some probe holds.
    pub fn judge(
        &self,
        caller: Caller,
        charged: &[(Item, Failure)],
    ) -> io::Result<Option<Failure>> {
        let blames_check_disc = charged
            .iter()
            .any(|(_, it)| matches!(it.call, Call::CheckDisc(..)));
        let is_paid_for = |failure: &Failure| {
            charged
                .iter()
                .any(|(item, paid)| *item == self.item && paid.has_the_cause_of(failure))
        };
        let (mut excused, mut held, mut repeats) = (None, 0, 0);
        for probe in &self.probes {
            let Some(mut failure) = probe.judge(caller)? else {
                held += 1;
                continue;
            };
            if blames_check_disc && failure.was_misled() {
                failure.note = Some(MISLED);
            } else if is_paid_for(&failure) {
                repeats += 1;
            } else {
                return Ok(Some(failure));
            }
            excused.get_or_insert(failure);
        }
        if held <= repeats {
            return Ok(excused);
        }

        let mut unproved = None;
        for proof in &self.proofs {
            let Some(mut failure) = proof.judge(caller)? else {
                return Ok(None);
            };
            failure.note = Some(UNPROVED);
            if let Reply::Stopped(_) = failure.reply {
                return Ok(Some(failure));
            }
            unproved.get_or_insert(failure);
        }
        Ok(unproved)
    }
}

impl Probe {
    fn judge(&self, caller: Caller) -> io::Result<Option<Failure>> {
        let (call, mut earlier) = (self.call, Vec::new());
        if self.demand == Demand::NewBoard {
            if let Reply::Returned(first) = caller(&call)? {
                earlier = first.addresses;
            }
        }
        let reply = caller(&call)?;
        let wrong = match &reply {
            Reply::Returned(returned) => self.fault(returned, &earlier),
            _ => Some(Wrong::Value),
        };
        Ok(wrong.map(|wrong| Failure {
            call,
            reply,
            wrong,
            note: None,
        }))
    }

    fn fault(&self, returned: &Returned, earlier: &[u64]) -> Option<Wrong> {
        let Returned {
            value,
            board,
            addresses,
            ..
        } = returned;
        let (right_value, right_board) = self.call.expected();
        let wrong_value = (!equal(value, &right_value)).then_some(Wrong::Value);
        let wrong_board = || (!equal(board, &to_python(&right_board))).then_some(Wrong::Board);
        match self.demand {
            Demand::Value => wrong_value,
            Demand::Board => wrong_board(),
            Demand::ValueAndBoard => wrong_value.or_else(wrong_board),
            Demand::Truthy => is_falsy(value).then_some(Wrong::Value),
            Demand::Falsy => (!is_falsy(value)).then_some(Wrong::Value),
            Demand::SeparateRows => {
                let repeats =
                    (1..addresses.len()).any(|it| addresses[..it].contains(&addresses[it]));
                wrong_value.or(repeats.then_some(Wrong::SharedRows))
            }
            Demand::NewBoard => {
                let is_old = addresses.iter().any(|list| earlier.contains(list));
                wrong_value.or(is_old.then_some(Wrong::OldBoard))
            }
        }
    }
}

impl Failure {
    /// Whether both are the same exception, or the same refusal of a cell or column that is fine.
    fn has_the_cause_of(&self, other: &Failure) -> bool {
        match (&self.reply, &other.reply) {
            (Reply::Raised(a, _), Reply::Raised(b, _)) => a == b,
            _ => self.refusal().is_some() && self.refusal() == other.refusal(),
        }
    }

    fn refusal(&self) -> Option<&Value> {
        let (Reply::Returned(Returned { value, .. }), right) =
            (&self.reply, self.call.expected().0)
        else {
            return None;
        };
        let is_on_board =
            matches!(self.call, Call::DropDisc(..) | Call::CheckDisc(..)) && !right.is_null();
        (is_on_board && *value != right && (value.is_null() || value == "full")).then_some(value)
    }

    /// Whether `is_game_over` went wrong because of what its own `check_disc` told it.
    fn was_misled(&self) -> bool {
        match (self.call, &self.reply) {
            (_, Reply::Raised(_, checks)) => checks.last().is_some_and(|it| it.answer.is_none()),
            (Call::IsGameOver(board), Reply::Returned(Returned { value, checks, .. })) => {
                let truth =
                    |it: &Check| Call::CheckDisc(board, it.row, it.column).expected().0 == true;
                let told = |answer, is_in_line| {
                    checks
                        .iter()
                        .any(|it| it.answer == Some(answer) && truth(it) == is_in_line)
                };
                let names_a_winner = matches!(value.as_str(), Some("black" | "white"));
                told(true, false) || (!names_a_winner && told(false, true) && !told(true, true))
            }
            _ => false,
        }
    }
}

fn is_falsy(value: &Value) -> bool {
    ["None", "False", "0", "0.0", "''", "[]"].contains(&repr(value).as_str())
}
