//! Judging what a function gave back.

use std::io;

use serde_json::Value;

use super::call::{Call, equal, repr, to_python};
use super::item::Item;

/// Makes a call in the student's program, and returns the harness's reply.
pub type Caller<'a> = &'a mut dyn FnMut(&Call) -> io::Result<Value>;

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
    pub kind: Wrong,
    /// The harness's reply.
    pub reply: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrong {
    Missing,
    Raised,
    Stopped,
    Value,
    Board,
    SharedRows,
    OldBoard,
}

/// Whether a fault in `check_disc` has already cost points.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CheckDisc {
    Trusted,
    Faulty,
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

    /// Why the behaviour earns nothing, if so.
    ///
    /// The handout builds `is_game_over` on `check_disc`. Where a faulty `check_disc` misleads it,
    /// that is not charged twice, as long as it is seen to be right somewhere.
    pub fn judge(&self, caller: Caller, check_disc: CheckDisc) -> io::Result<Option<Failure>> {
        let (mut excused, mut held) = (None, false);
        for probe in &self.probes {
            match probe.judge(caller)? {
                None => held = true,
                Some(failure) if check_disc == CheckDisc::Faulty && failure.was_misled() => {
                    excused.get_or_insert(failure);
                }
                failure => return Ok(failure),
            }
        }
        if !held {
            return Ok(excused);
        }
        let mut unproved = None;
        for proof in &self.proofs {
            match proof.judge(caller)? {
                None => return Ok(None),
                Some(failure) if failure.kind == Wrong::Stopped => return Ok(Some(failure)),
                Some(failure) => drop(unproved.get_or_insert(failure)),
            }
        }
        Ok(unproved)
    }
}

impl Probe {
    fn judge(&self, caller: Caller) -> io::Result<Option<Failure>> {
        let mut earlier = Vec::new();
        if self.demand == Demand::NewBoard {
            earlier = addresses(&caller(&self.call)?);
        }
        let (call, reply) = (self.call, caller(&self.call)?);
        Ok(self
            .fault(&reply, &earlier)
            .map(|kind| Failure { call, kind, reply }))
    }

    fn fault(&self, reply: &Value, earlier: &[u64]) -> Option<Wrong> {
        let Some(value) = reply.get("value") else {
            return Some(match (reply.get("missing"), reply.get("raised")) {
                (Some(_), _) => Wrong::Missing,
                (_, Some(_)) => Wrong::Raised,
                _ => Wrong::Stopped,
            });
        };
        let (right_value, right_board) = self.call.expected();
        let wrong_value = (!equal(value, &right_value)).then_some(Wrong::Value);
        let wrong_board =
            || (!equal(&reply["board"], &to_python(&right_board))).then_some(Wrong::Board);
        let lists = addresses(reply);
        match self.demand {
            Demand::Value => wrong_value,
            Demand::Board => wrong_board(),
            Demand::ValueAndBoard => wrong_value.or_else(wrong_board),
            Demand::Truthy => is_falsy(value).then_some(Wrong::Value),
            Demand::Falsy => (!is_falsy(value)).then_some(Wrong::Value),
            Demand::SeparateRows => {
                let repeats = (1..lists.len()).any(|it| lists[..it].contains(&lists[it]));
                wrong_value.or(repeats.then_some(Wrong::SharedRows))
            }
            Demand::NewBoard => {
                let is_old = lists.iter().any(|list| earlier.contains(list));
                wrong_value.or(is_old.then_some(Wrong::OldBoard))
            }
        }
    }
}

impl Failure {
    /// Whether `is_game_over` went wrong because of what its own `check_disc` told it.
    fn was_misled(&self) -> bool {
        let (Call::IsGameOver(board), Some(checks)) = (self.call, self.reply["checks"].as_array())
        else {
            return false;
        };
        let is_in_line = |check: &Value| {
            let [row, column] = [0, 1].map(|it| check[it].as_i64().unwrap_or(0) as isize);
            Call::CheckDisc(board, row, column).expected().0 == true
        };
        // Whether any check had this answer, where that is the truth.
        let told = |answer: bool, truth: bool| {
            checks
                .iter()
                .any(|check| check[2] == answer && is_in_line(check) == truth)
        };
        let names_a_winner = matches!(self.reply["value"].as_str(), Some("black" | "white"));
        match self.kind {
            Wrong::Raised => checks.last().is_some_and(|check| check[2].is_null()),
            _ if told(true, false) => true,
            _ => !names_a_winner && told(false, true) && !told(true, true),
        }
    }
}

fn is_falsy(value: &Value) -> bool {
    ["None", "False", "0", "0.0", "''", "[]"].contains(&repr(value).as_str())
}

/// Where in memory the list and its rows are.
fn addresses(reply: &Value) -> Vec<u64> {
    let addresses = reply["addresses"].as_array().into_iter().flatten();
    addresses.filter_map(Value::as_u64).collect()
}
