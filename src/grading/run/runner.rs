//! How often a case is run. Running cases together is a quick way to learn that they are right, and
//! nothing more: a fault counts only if it also shows when the case is run by itself.

use std::collections::VecDeque;
use std::io;
use std::sync::RwLock;

use super::outcome::{FailureKind, Outcome};

/// After this many cases have had to be stopped, the rest fail with them.
const MOST_STOPS: usize = 3;

/// Whoever runs a case holds this for reading. To run alone is to hold it for writing.
static MACHINE: RwLock<()> = RwLock::new(());

/// Two ways to run the cases that it has, which it knows by number.
pub trait Runner {
    /// At least the first case, and none after one that [was stopped](Outcome::was_stopped).
    fn together(&mut self, cases: &[usize]) -> io::Result<Vec<Outcome>>;

    fn by_itself(&mut self, case: usize) -> io::Result<Outcome>;
}

/// The outcome of each case. `families` has a number for each, which like cases share.
///
/// The first wrong case of a family is run by itself. If it goes the same way, running together did
/// no harm. Once one does not, every wrong case is run by itself.
pub fn run_all(
    runner: &mut impl Runner,
    families: &[usize],
    is_right: impl Fn(usize, &Outcome) -> bool,
) -> io::Result<Vec<Outcome>> {
    let mut outcomes = vec![Outcome::failed(FailureKind::NotRun); families.len()];
    let mut waiting: VecDeque<_> = (0..families.len()).collect();
    let mut early = VecDeque::new();
    // The wrong cases that were taken on trust, and the families that earned it.
    let (mut unchecked, mut trusted) = (Vec::new(), Vec::new());
    let (mut stops, mut has_differed) = (0, false);
    while stops < MOST_STOPS && !waiting.is_empty() {
        if early.is_empty() {
            let _turn = MACHINE.read();
            early = runner.together(waiting.make_contiguous())?.into();
        }
        let (Some(case), Some(mut outcome)) = (waiting.pop_front(), early.pop_front()) else {
            break;
        };
        let is_trusted = !has_differed && trusted.contains(&families[case]);
        if is_right(case, &outcome) || outcome.is(FailureKind::OutOfTime) {
        } else if is_trusted && !outcome.was_stopped() {
            unchecked.push(case);
        } else {
            let own = confirm(runner, case, &outcome)?;
            let is_same = (&own.output, &own.returned, &own.failure)
                == (&outcome.output, &outcome.returned, &outcome.failure);
            has_differed |= !is_same && !outcome.was_stopped();
            trusted.push(families[case]);
            outcome = own;
        }
        if outcome.was_stopped() && !is_right(case, &outcome) {
            stops += usize::from(!outcome.is(FailureKind::Died));
            waiting.retain(|&other| families[other] != families[case]);
            early.clear();
        }
        outcomes[case] = outcome;
    }
    for case in unchecked.into_iter().filter(|_| has_differed) {
        outcomes[case] = confirm(runner, case, &outcomes[case])?;
    }
    Ok(outcomes)
}

/// A stop by the clock may be the machine's doing, so it counts only if it recurs with nothing else running.
fn confirm(runner: &mut impl Runner, case: usize, before: &Outcome) -> io::Result<Outcome> {
    if !before.is(FailureKind::TimedOut) {
        let _turn = MACHINE.read();
        let outcome = runner.by_itself(case)?;
        if !outcome.is(FailureKind::TimedOut) {
            return Ok(outcome);
        }
    }
    let _whole_machine = MACHINE.write();
    runner.by_itself(case)
}
