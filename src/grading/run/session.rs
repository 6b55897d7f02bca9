//! Running jobs against one file. Plain Python decides: sharing a process is a quick way to learn
//! that jobs go right, and any other job gets a process of its own.

use std::collections::VecDeque;
use std::io;
use std::sync::RwLock;
use std::time::{Duration, Instant};

use serde_json::json;

use super::interpreter::{Interpreter, State};
use super::program::EXTRA_OUTPUT_KIB;
use super::protocol::{Job, Request, Task, Trace};
use super::python::Python;
use super::submission::Submission;
use super::trial::{Failure, FailureKind, Step, Trial};

/// After this many jobs of a request have cost a long wait, the rest are left out.
const MOST_STOPS: usize = 3;

/// The time for each function and for the games, unless the timeout is over 5 s. What one leaves is
/// the next one's. So with the job that is running when time is up, a file takes under a minute.
const SHARE: Duration = Duration::from_secs(9);

/// The longest game prints less than this.
const GAME_BYTES: usize = 32 * 1024;
const WATCHED_BYTES: usize = 8 << 20;
const WATCHED_STEPS: usize = 24_000;
const WATCHED_TIME: Duration = Duration::from_secs(2);

/// Sessions hold this for reading while they work. One that must run alone holds it for writing.
static MACHINE: RwLock<()> = RwLock::new(());

pub struct Session<'a> {
    python: &'a Python,
    pub submission: &'a Submission,
    interpreter: Option<Interpreter<'a>>,
    /// Once a loop has run out of time, it is stopped as soon as it is stuck again.
    endless_loops: Vec<Step>,
    /// The top-level statements that never end, or that end Python. Calls do without them.
    skipped_statements: Vec<usize>,
    /// Each job gets this on top, as it may have to load the file first.
    time_to_load: Duration,
    sharing_does_harm: bool,
    time_allowed: Duration,
    time_used: Duration,
    /// The first thing that confinement refused.
    pub refusal: Option<String>,
}

impl<'a> Session<'a> {
    /// The session, or why the file does not compile.
    pub fn open(
        python: &'a Python,
        submission: &'a Submission,
    ) -> io::Result<Result<Session<'a>, Failure>> {
        let _turn = MACHINE.read();
        let started = Interpreter::start(python, submission)?;
        Ok(started.map(|interpreter| Session {
            python,
            submission,
            interpreter: Some(interpreter),
            endless_loops: Vec::new(),
            skipped_statements: Vec::new(),
            time_to_load: Duration::ZERO,
            sharing_does_harm: false,
            time_allowed: Duration::ZERO,
            time_used: Duration::ZERO,
            refusal: None,
        }))
    }

    /// Starts the next part of grading: a function, or the games.
    pub fn add_time(&mut self) {
        let share = SHARE.max(self.python.timeout() * 9 / 5);
        self.time_allowed = (self.time_allowed + share).max(self.time_used + share / 9);
    }

    pub fn has_time(&self) -> bool {
        self.time_used < self.time_allowed
    }

    /// A trial for each job that was waited for.
    ///
    /// The first job of a family that is not right gets a process of its own. If it goes just the same
    /// way there, the sharing did no harm. Once one does not, every wrong job gets its own process.
    pub fn run(
        &mut self,
        request: Request,
        jobs: &[Job],
        is_right: &dyn Fn(usize, &Trial) -> bool,
    ) -> io::Result<Vec<Option<Trial>>> {
        let mut trials = vec![None; jobs.len()];
        let mut waiting = VecDeque::from_iter(0..jobs.len());
        let mut confirmed = Vec::new();
        let mut given_up = Vec::new();
        let mut stops = 0;
        while !waiting.is_empty() && stops < MOST_STOPS && self.has_time() {
            let batch = Vec::from_iter(waiting.iter().map(|&index| &jobs[index]));
            let shared_trials = self.shared(request, &batch)?;
            for (index, shared) in waiting.drain(..shared_trials.len()).zip(shared_trials) {
                let job = &jobs[index];
                let is_confirmed = confirmed.contains(&job.family) && !self.sharing_does_harm;
                let trial = if !shared.is_dear() && (is_confirmed || is_right(index, &shared)) {
                    shared
                } else if given_up.contains(&job.family) || stops == MOST_STOPS || !self.has_time()
                {
                    continue;
                } else {
                    let own = self.in_own_process(request, job, Some(&shared))?;
                    if !self.sharing_does_harm && !shared.is_dear() && !own.goes_as(&shared) {
                        self.sharing_does_harm = true;
                        return self.run(request, jobs, is_right);
                    }
                    confirmed.push(job.family);
                    own
                };
                stops +=
                    usize::from(trial.is_dear() && trial.failure_kind() != Some(FailureKind::Died));
                if trial.is_dear() || (request.task == Task::Play && trial.was_stopped()) {
                    given_up.push(job.family);
                }
                trials[index] = Some(trial);
            }
            waiting.retain(|&index| !given_up.contains(&jobs[index].family));
        }
        Ok(trials)
    }

    /// Does the jobs in one process, with little patience, for as long as that lives: at least one.
    pub fn shared(&mut self, request: Request, jobs: &[&Job]) -> io::Result<Vec<Trial>> {
        let _turn = MACHINE.read();
        self.serve(request, jobs, self.python.timeout() / 5 + self.time_to_load)
    }

    /// Does one job in a new process and a clean folder. `before` is how it went in a shared one.
    pub fn in_own_process(
        &mut self,
        request: Request,
        job: &Job,
        before: Option<&Trial>,
    ) -> io::Result<Trial> {
        let is_alone = before.is_some_and(Trial::timed_out);
        let turn = take_turn(is_alone);
        let mut trial = self.fresh(request, job, self.python.timeout())?;
        drop(turn);
        if trial.timed_out() && !is_alone {
            return self.in_own_process(request, job, Some(&trial));
        }
        if let Some(failure) = trial.failure.as_mut().filter(|it| it.is_dear()) {
            let watched = self.watch(request, job)?;
            let is_as_far = watched.asks.len() == trial.asks.len();
            if let Some(step) = stuck_loop(&watched).filter(|_| is_as_far) {
                *failure = Failure::new(FailureKind::EndlessLoop);
                failure.place = Some(step.line.clone());
                self.endless_loops.push(step.clone());
            } else if failure.kind == FailureKind::PrintedTooMuch
                && watched.failure_kind() != Some(failure.kind)
            {
                failure.kind = FailureKind::EndedAfterTooMuch;
            } else if is_as_far && failure.place.is_none() {
                failure.place = watched.steps.last().map(|step| step.line.clone());
            }
        }
        Ok(trial)
    }

    /// Does one job, and has each line sent that runs.
    pub fn watch(&mut self, request: Request, job: &Job) -> io::Result<Trial> {
        let _turn = MACHINE.read();
        let trace = Trace::SendLines(WATCHED_STEPS);
        self.fresh(Request { trace, ..request }, job, WATCHED_TIME)
    }

    /// Loads the file for the first time, without any top-level statement that keeps it from loading.
    pub fn survey(&mut self, job: &Job) -> io::Result<Trial> {
        let mut is_alone = false;
        while self.skipped_statements.len() <= MOST_STOPS {
            let skipped = self.skipped_statements.len();
            let _turn = take_turn(is_alone);
            let trial = self.fresh(Request::new(Task::Survey, &[]), job, self.python.timeout())?;
            if trial.failure.is_none() {
                self.time_to_load = trial.time;
                return Ok(trial);
            } else if trial.timed_out() && !is_alone {
                self.skipped_statements.truncate(skipped);
                is_alone = true;
            } else if skipped == self.skipped_statements.len() {
                break;
            }
        }
        Err(io::Error::other(
            "Python hangs or dies while it loads the file",
        ))
    }

    fn fresh(&mut self, request: Request, job: &Job, time: Duration) -> io::Result<Trial> {
        if let Some(interpreter) = &mut self.interpreter {
            interpreter.end_worker()?;
        }
        self.interpreter
            .take_if(|it| it.state == State::Lost || !it.has_clean_folder());
        Ok(self.serve(request, &[job], time)?.remove(0))
    }

    fn serve(&mut self, request: Request, jobs: &[&Job], time: Duration) -> io::Result<Vec<Trial>> {
        let start = Instant::now();
        let changed = |_| io::Error::other("the file changed while it was graded");
        let mut interpreter = match self.interpreter.take() {
            Some(interpreter) => interpreter,
            None => Interpreter::start(self.python, self.submission)?.map_err(changed)?,
        };
        self.time_used += start.elapsed();
        let bytes = match request.trace {
            Trace::SendLines(_) => WATCHED_BYTES,
            Trace::Off | Trace::CountSteps(_) => GAME_BYTES + EXTRA_OUTPUT_KIB * 1024,
        };
        let mut json = request.to_json(jobs);
        let describe = |step: &Step| json!([step.line.file, step.function, step.line.number]);
        json["endless_loops"] = self.endless_loops.iter().map(describe).collect();
        json["skipped_statements"] = self.skipped_statements.clone().into();
        interpreter.send(&json);

        let mut trials = Vec::new();
        while trials.len() < jobs.len() && interpreter.state == State::Used {
            if !trials.is_empty() && !self.has_time() {
                interpreter.state = State::Lost;
                break;
            }
            let trial = interpreter.next_trial(request.stand_ins, time, bytes)?;
            self.time_used += trial.time;
            trials.push(trial);
        }
        self.refusal = self.refusal.take().or(interpreter.process.refusal.take());
        self.skipped_statements.extend(interpreter.loading.take());
        self.interpreter = Some(interpreter).filter(|it| it.state != State::Lost);
        Ok(trials)
    }
}

impl Drop for Session<'_> {
    /// A worker that is killed with its parent would be left for the system to collect.
    fn drop(&mut self) {
        if let Some(interpreter) = &mut self.interpreter {
            let _ = interpreter.end_worker();
        }
    }
}

/// A stop by the clock may be the machine's doing, so it counts only with nothing else running.
fn take_turn(is_alone: bool) -> impl Sized {
    let whole_machine = is_alone.then(|| MACHINE.write());
    (whole_machine, (!is_alone).then(|| MACHINE.read()))
}

/// The first line of the loop that a job was stuck in. The game's own loop stands still meanwhile,
/// and the functions that the stuck loop calls come and go. So it is in the outermost call that runs.
fn stuck_loop(trial: &Trial) -> Option<&Step> {
    let count = trial.steps.len().min(WATCHED_STEPS) / 3;
    let last_steps = &trial.steps[trial.steps.len() - count..];
    let place = |step: &&Step| (step.depth, step.line.number);
    let first = last_steps.iter().min_by_key(place)?;
    let rounds = last_steps.iter().filter(|step| step.line == first.line);
    (rounds.count() > 2 && trial.was_stopped() && !trial.timed_out()).then_some(first)
}
