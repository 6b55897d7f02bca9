//! Trying small edits until one, alone or with a few more, achieves a goal.
//!
//! It is bounded by counts of edits and steps, so that the same file gets the same feedback.

use std::io;

use serde_json::{Value, json};

use super::Part;
use super::goal::{Goal, Test};
use super::seen::outside_the_functions;
use crate::grading::judge::scene::Detail;
use crate::grading::reading::events::Kind;
use crate::grading::run::protocol::{self, Job, Request, Task, Trace, list};
use crate::grading::run::session::Session;
use crate::grading::run::trial::{Step, Trial};

/// The work for each mistake, in steps of the student's code. It takes about 2 s.
const WORK: usize = 7_000_000;
/// What else counts as work: a request, compiling an edit, any job, and a stop by the clock.
const REQUEST_WORK: usize = 6000;
const EDIT_WORK: usize = 2000;
const JOB_WORK: usize = 100;
const TIMEOUT_WORK: usize = 3_000_000;

/// An edited file that takes more steps for one answer is taken to hang.
const MOST_STEPS: usize = 20_000;
const MOST_EDITS_TOGETHER: usize = 4;
const MOST_REMEDIES: usize = 2;
/// So many edits are tried at a time. After a remedy is found, one more batch is.
const BATCH: usize = 100;
/// So many wrong tests, and so many right ones, tell how good an edit is.
const SAMPLE_CALLS: usize = 24;
const SAMPLE_GAMES: usize = 3;

#[derive(Clone)]
pub struct Edit {
    /// The harness's name for it.
    name: Value,
    pub part: Part,
}

/// Edits that are made together.
type Edits = Vec<Edit>;

pub struct Search<'a, 'b> {
    pub session: &'a mut Session<'b>,
    work_done: usize,
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(session: &'a mut Session<'b>) -> Search<'a, 'b> {
        Search {
            session,
            work_done: 0,
        }
    }

    pub fn watch(&mut self, test: &Test, edits: &[Edit]) -> io::Result<Trial> {
        self.session.watch(test.request(), &edited(test, edits))
    }

    /// The ways to achieve the goal. `watched` is a run of its first wrong test.
    pub fn remedies(&mut self, goal: &Goal, watched: &Trial) -> io::Result<Vec<Edits>> {
        // After a search in vain, this may be the same mistake again, and gets less.
        self.work_done = self.work_done.min(WORK - WORK / 6);
        let mut remedies = self.extend(goal, &[], &goal.wrong[0], watched)?;
        if !remedies.is_empty() {
            // What is left is another mistake.
            self.work_done = 0;
        }
        // An edit that helped at first may be needless beside the later ones.
        for edits in &mut remedies {
            for index in (0..edits.len() - 1).rev() {
                let fewer = [&edits[..index], &edits[index + 1..]].concat();
                if self.first_failure(&fewer, &goal.wrong)?.is_none()
                    && self.first_failure(&fewer, &goal.right)?.is_none()
                {
                    *edits = fewer;
                }
            }
        }
        Ok(remedies)
    }

    /// The remedies that start with the `chosen` edits, with which this test still fails.
    fn extend(
        &mut self,
        goal: &Goal,
        chosen: &[Edit],
        failing: &Test,
        watched: &Trial,
    ) -> io::Result<Vec<Edits>> {
        let mut candidates = Vec::new();
        for edit in self.edits(goal, failing, watched)? {
            if chosen.iter().all(|it| it.part != edit.part) {
                candidates.push([chosen, &[edit]].concat());
            }
        }
        // The same mistake often stands on several lines.
        let marked = |edit: &Edit| edit.part.text();
        candidates.sort_by_key(|edits| edits.first().map(marked) != edits.last().map(marked));

        let wrong_sample = sample(&goal.wrong, failing);
        let mut right_sample = sample(&goal.right, failing);
        let mut remedies = Vec::<Edits>::new();
        let mut partial = Vec::new();
        for batch in candidates.chunks(BATCH) {
            let is_last_batch = !remedies.is_empty();
            for edits in self.passing(batch, failing)? {
                let line = |edits: &[Edit]| edits[chosen.len()].part.line.clone();
                let is_known = remedies.iter().any(|remedy| line(remedy) == line(&edits));
                if is_known
                    || remedies.len() == MOST_REMEDIES
                    || !self.may_go_on()
                    || self.spoils(&edits, &mut right_sample)?
                {
                    continue;
                }
                let mut failed = self.failed(&edits, &wrong_sample)?;
                if failed.is_empty() {
                    failed.extend(self.first_failure(&edits, &goal.wrong)?);
                }
                if let Some(test) = failed.first() {
                    partial.push((failed.len(), test.clone(), edits));
                } else if let Some(spoiled) = self.first_failure(&edits, &goal.right)? {
                    right_sample.insert(0, spoiled);
                } else {
                    remedies.push(edits);
                }
            }
            if is_last_batch || (!chosen.is_empty() && !remedies.is_empty()) {
                break;
            }
        }

        // If no edit does it alone, go on from the one that leaves the fewest tests wrong.
        let may_add_one = remedies.is_empty() && chosen.len() + 1 < MOST_EDITS_TOGETHER;
        match partial.into_iter().min_by_key(|(failures, ..)| *failures) {
            Some((_, failing, edits)) if may_add_one && self.may_go_on() => {
                let watched = self.watch(&failing, &edits)?;
                self.extend(goal, &edits, &failing, &watched)
            }
            _ => Ok(remedies),
        }
    }

    /// Whether the edits fail one of these tests. The one that last rejected an edit is run first.
    fn spoils(&mut self, edits: &[Edit], tests: &mut Vec<Test>) -> io::Result<bool> {
        let (first, rest) = tests.split_at(tests.len().min(1));
        if !self.failed(edits, first)?.is_empty() {
            return Ok(true);
        }
        let spoiled = self.failed(edits, rest)?.pop();
        tests.splice(..0, spoiled.clone());
        Ok(spoiled.is_some())
    }

    /// Those of the sets of edits that pass the test.
    fn passing(&mut self, sets: &[Edits], test: &Test) -> io::Result<Vec<Edits>> {
        let pairs = Vec::from_iter(
            sets.iter()
                .filter(|_| self.may_go_on())
                .map(|edits| (&edits[..], test)),
        );
        let passed = self.run(&pairs, Trace::CountSteps(MOST_STEPS))?;
        Ok(Vec::from_iter(
            sets.iter()
                .zip(passed)
                .filter(|it| it.1)
                .map(|it| it.0.clone()),
        ))
    }

    /// Those of the tests that the edits fail.
    fn failed<'t>(&mut self, edits: &[Edit], tests: &[Test<'t>]) -> io::Result<Vec<Test<'t>>> {
        let pairs = Vec::from_iter(tests.iter().map(|test| (edits, test)));
        let passed = self.run(&pairs, Trace::CountSteps(MOST_STEPS))?;
        Ok(Vec::from_iter(
            tests
                .iter()
                .zip(passed)
                .filter(|it| !it.1)
                .map(|it| it.0.clone()),
        ))
    }

    /// For edits that have passed a sample. They hardly ever hang, so their steps are not counted.
    pub fn first_failure<'t>(
        &mut self,
        edits: &[Edit],
        tests: &[Test<'t>],
    ) -> io::Result<Option<Test<'t>>> {
        for alike in tests.chunk_by(|a, b| a.request() == b.request()) {
            let pairs = Vec::from_iter(alike.iter().map(|test| (edits, test)));
            if let Some(failed) = self
                .run(&pairs, Trace::Off)?
                .iter()
                .position(|&passed| !passed)
            {
                return Ok(Some(alike[failed].clone()));
            }
        }
        Ok(None)
    }

    /// Whether each test passes with its edits. One that is not run does not.
    fn run(&mut self, pairs: &[(&[Edit], &Test)], trace: Trace) -> io::Result<Vec<bool>> {
        let mut passed = Vec::new();
        for alike in pairs.chunk_by(|a, b| a.1.request() == b.1.request()) {
            let request = Request {
                trace,
                ..alike[0].1.request()
            };
            let jobs = Vec::from_iter(alike.iter().map(|(edits, test)| edited(test, edits)));
            let mut done = 0;
            while done < jobs.len()
                && self.session.has_time()
                && self.work_done < WORK + TIMEOUT_WORK
            {
                self.work_done += REQUEST_WORK;
                for trial in self
                    .session
                    .shared(request, &Vec::from_iter(&jobs[done..]))?
                {
                    self.work_done += trial.step_count + trial.output.len() / 2 + JOB_WORK;
                    if done == 0 || jobs[done].edits != jobs[done - 1].edits {
                        self.work_done += EDIT_WORK;
                    }
                    if trial.was_stopped() {
                        self.work_done += MOST_STEPS;
                    }
                    if trial.timed_out() {
                        self.work_done += TIMEOUT_WORK;
                    }
                    passed.push(alike[done].1.passes(&trial));
                    done += 1;
                }
            }
            passed.resize(passed.len() + jobs.len() - done, false);
        }
        Ok(passed)
    }

    fn may_go_on(&self) -> bool {
        self.work_done < WORK && self.session.has_time()
    }

    /// The edits of the lines that ran, the likeliest first.
    fn edits(&mut self, goal: &Goal, test: &Test, watched: &Trial) -> io::Result<Vec<Edit>> {
        let mut lines = Vec::new();
        for step in suspects(test, watched).into_iter().rev() {
            if !lines.contains(&&step.line) {
                lines.push(&step.line);
            }
        }
        let lines = Value::from_iter(lines.iter().map(|line| json!([line.file, line.number])));
        let text = goal
            .text
            .as_ref()
            .map(|text| json!([text.actual, text.expected]));
        let job = Job::new(json!([lines, text]), 0);
        let listed = self
            .session
            .in_own_process(Request::new(Task::ListEdits, &[]), &job, None)?;
        self.work_done += 30 * REQUEST_WORK;
        let edit = |json: &Value| {
            let number = |index: usize| Some(json[index].as_u64()? as usize);
            let part = Part {
                line: protocol::place(&json[1], self.session.submission)?,
                characters: number(2)?..number(3)?,
            };
            let name = json[0].clone();
            Some(Edit { name, part })
        };
        Ok(list(&listed.returned.value)
            .iter()
            .filter_map(edit)
            .collect())
    }
}

/// The steps that may have led to the fault, the likeliest last.
fn suspects<'t>(test: &Test, watched: &'t Trial) -> Vec<&'t Step> {
    let fault = match test.fault(watched) {
        None => return watched.steps.iter().collect(),
        Some(Detail::Text(text)) => text.offset + text.actual.map_or(0, |line| line.len()),
        Some(Detail::Deviation(it)) if it.got != Kind::End => it.span.end.saturating_sub(1),
        Some(_) => watched.output.len(),
    };
    let steps = &watched.steps[..watched.steps.partition_point(|step| step.offset <= fault)];
    // The four functions have their own tests. In a game, only what they print is new.
    let has_printed = |pair: &&[Step]| pair[0].offset < pair[1].offset;
    let printers = watched
        .steps
        .windows(2)
        .take(steps.len())
        .filter(has_printed)
        .map(|pair| &pair[0]);
    let of_display = steps.iter().filter(|step| step.function == "board_display");
    let mut suspects = Vec::from_iter(
        of_display
            .chain(printers)
            .chain(outside_the_functions(steps)),
    );
    suspects.sort_by_key(|step| step.offset);
    suspects
}

/// A few of the tests that are of the same kind as this one, evenly spread.
fn sample<'a>(tests: &[Test<'a>], like: &Test) -> Vec<Test<'a>> {
    let alike = Vec::from_iter(tests.iter().filter(|test| test.request() == like.request()));
    let count = match like {
        Test::Call(..) => SAMPLE_CALLS,
        Test::Game(..) => SAMPLE_GAMES,
    };
    let step = alike.len().div_ceil(count).max(1);
    alike.into_iter().step_by(step).cloned().collect()
}

fn edited(test: &Test, edits: &[Edit]) -> Job {
    Job {
        edits: edits.iter().map(|edit| edit.name.clone()).collect(),
        ..test.job()
    }
}
