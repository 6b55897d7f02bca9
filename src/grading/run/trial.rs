//! Trying a program on groups of cases.

use std::io;
use std::num::NonZeroUsize;
use std::sync::Mutex;

use crate::grading::cases::game::{Case, Group};
use crate::grading::judge::verdict::{Fault, Verdict};
use crate::system::lock::lock;
use crate::system::threads;

/// A program that times out on this many cases, each from another group, before it ends any is
/// taken to hang on all.
const ALWAYS_HANGS: usize = 8;

/// A way to run a case and judge it.
pub type Runner<'a> = &'a (dyn Fn(&Case) -> io::Result<Verdict> + Sync);

pub struct GroupResult<'a> {
    pub group: &'a Group,
    /// In the order of the cases. They end early if a run had to be stopped.
    pub verdicts: Vec<Verdict>,
}

impl GroupResult<'_> {
    pub fn passed(&self) -> bool {
        self.verdicts.len() == self.group.cases.len() && self.faults().next().is_none()
    }

    pub fn faults(&self) -> impl Iterator<Item = (&Case, &Fault)> {
        let judged = self.group.cases.iter().zip(&self.verdicts);
        judged.filter_map(|(case, verdict)| Some((case, verdict.fault()?)))
    }
}

/// Runs the cases the `quick` way, which may be unfair to an unusual program. So each group's first
/// failure must happen the `plain` way too, or else all the cases are run that way, one at a time.
pub fn try_groups<'a>(
    groups: &'a [Group],
    threads: NonZeroUsize,
    quick: Runner,
    plain: Runner,
) -> io::Result<Vec<GroupResult<'a>>> {
    match run_all(groups, threads, quick) {
        Ok(results) if are_confirmed(&results, plain)? => Ok(results),
        _ => run_all(groups, NonZeroUsize::MIN, plain),
    }
}

fn are_confirmed(results: &[GroupResult], plain: Runner) -> io::Result<bool> {
    let mut waited = false;
    for (case, fault) in results.iter().flat_map(|result| result.faults().next()) {
        // Timeouts are dear, so one stands for all.
        if fault.timed_out() && std::mem::replace(&mut waited, true) {
            continue;
        }
        let is_same =
            |again: &Fault| again.slip == fault.slip && again.is_logic() == fault.is_logic();
        if !plain(case)?.fault().is_some_and(is_same) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn run_all<'a>(
    groups: &'a [Group],
    threads: NonZeroUsize,
    run: Runner,
) -> io::Result<Vec<GroupResult<'a>>> {
    let (mut queue, mut results) = (Vec::new(), Vec::new());
    // The groups take turns, so that a hang is usually known before its group's next case starts.
    for rank in 0..groups.iter().map(|it| it.cases.len()).max().unwrap_or(0) {
        for (index, group) in groups.iter().enumerate() {
            queue.extend(group.cases.get(rank).map(|case| (index, case)));
        }
    }
    for group in groups {
        let verdicts = Vec::new();
        results.push(GroupResult { group, verdicts });
    }

    let results = Mutex::new(results);
    let try_case = |(index, case)| {
        let is_wanted = goes_on(&lock(&results), index);
        (index, is_wanted.then(|| run(case)))
    };
    // Verdicts arrive in the queue's order, so the same ones are kept on every run.
    let keep = |(index, verdict): (usize, Option<io::Result<Verdict>>)| {
        let mut results = lock(&results);
        if goes_on(&results, index) {
            results[index].verdicts.extend(verdict.transpose()?);
        }
        Ok(())
    };
    threads::map_in_order(threads, queue.into_iter(), || try_case, keep)?;
    Ok(std::mem::take(&mut lock(&results)))
}

fn goes_on(results: &[GroupResult], index: usize) -> bool {
    let last_is = |result: &GroupResult, kind: fn(&Fault) -> bool| {
        result
            .verdicts
            .last()
            .and_then(Verdict::fault)
            .is_some_and(kind)
    };
    let hangs =
        |result: &GroupResult| result.verdicts.len() == 1 && last_is(result, Fault::timed_out);
    let always_hangs = results
        .get(..ALWAYS_HANGS)
        .is_some_and(|it| it.iter().all(hangs));
    !always_hangs && !last_is(&results[index], Fault::was_stopped)
}
