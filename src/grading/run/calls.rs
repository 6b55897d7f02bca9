//! Calling the student's functions.
//!
//! A function that answers every probe rightly is asked nothing more. Any other is asked again in
//! the conventions that may be its own, and watched on the calls that it gets wrong.

use std::io;

use serde_json::{Value, json};

use super::facts::{Attempt, Reply, StandIns, Tried, Watched};
use super::session::{Batch, Done, Job, Session};
use crate::grading::cases::call::{Call, Function};
use crate::grading::cases::convention::{Convention, Returned, board_text};
use crate::grading::cases::probes::{Probe, Probes};

/// What `choose_color` is told.
pub const COLOR_ANSWERS: [&str; 2] = ["red", "White"];

/// About this many probes tell in which convention a function takes its arguments.
const SAMPLE: usize = 100;

/// Also returns what may stand in for each faulty function.
pub fn try_functions(session: &mut Session, probes: &Probes) -> io::Result<(Vec<Tried>, StandIns)> {
    let (mut functions, mut stand_ins) = (Vec::new(), StandIns::new());
    let mut own_cells = Convention::handout();
    for function in Function::ALL {
        let probes = probes.of(function);
        let attempts = Caller {
            session,
            function,
            probes,
        }
        .attempts(&own_cells, &stand_ins)?;
        let best = attempts
            .iter()
            .min_by_key(|it| (it.wrong(probes).len(), it.convention.habits.len()));
        let mut own = best.map_or_else(Convention::handout, |it| it.convention.clone());
        if let (Function::Initialize, Some(Reply::Returned(first, _))) =
            (function, best.map(|it| &it.replies[0]))
        {
            own_cells = Convention::of_empty_board(&first.value);
            own = own_cells.clone();
        } else {
            own.empty = Convention::handout().empty;
        }
        if !best.is_some_and(|it| it.is_faultless(probes) && !it.repeats_a_list()) {
            stand_ins.extend(
                conventions_of_callers(own)
                    .into_iter()
                    .map(|it| (function, it)),
            );
        }
        let definition = session.place(&session.defined[function.to_string()]);
        let load_failure = session.load_failure(&function.to_string());
        functions.push(Tried {
            function,
            definition,
            load_failure,
            attempts,
        });
    }
    Ok((functions, stand_ins))
}

/// What the rest of a file may expect of a function: the handout's convention, the function's own,
/// or that without one habit, as when `main` allows for `'None'` but prints `w wins!`.
fn conventions_of_callers(own: Convention) -> Vec<Convention> {
    let mut conventions = vec![Convention::handout()];
    let nearly = own.habits.iter().map(|&habit| own.without(habit));
    for convention in [own.clone()].into_iter().chain(nearly) {
        if !conventions.contains(&convention) {
            conventions.push(convention);
        }
    }
    conventions
}

pub fn try_choose_color(session: &mut Session) -> io::Result<Option<Reply>> {
    let settings =
        &json!({"function": "choose_color", "empty": 0, "stand_ins": {}, "watch": false});
    let json = json!([COLOR_ANSWERS.join("\n") + "\n"]);
    let mut found = None;
    if session.defined.get("choose_color").is_some() {
        let keep = &mut |session: &Session, _, done| found = Some(reply(session, done));
        session.run(Batch::Calls, settings, &[Job { json, family: 0 }], keep)?;
    }
    Ok(found)
}

struct Caller<'a, 'b> {
    session: &'a mut Session<'b>,
    function: Function,
    probes: &'a [Probe],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Watch {
    Off,
    On,
}

impl Caller<'_, '_> {
    fn attempts(&mut self, own_cells: &Convention, known: &StandIns) -> io::Result<Vec<Attempt>> {
        let mut attempts =
            vec![self.attempt(Convention::handout(), StandIns::new(), self.probes)?];
        if self
            .session
            .defined
            .get(self.function.to_string())
            .is_none()
        {
            return Ok(Vec::new());
        }
        if attempts[0].is_faultless(self.probes) && self.function != Function::Initialize {
            return Ok(attempts);
        }
        let mut conventions = vec![Convention::handout()];
        if !attempts[0]
            .replies
            .iter()
            .any(|it| matches!(it, Reply::NotTried))
        {
            let likeliest = self.likeliest_convention(own_cells)?;
            if likeliest != conventions[0] {
                attempts.push(self.attempt(likeliest.clone(), StandIns::new(), self.probes)?);
                conventions.push(likeliest);
            }
        }
        if self.function == Function::IsGameOver {
            let mut right_ones = vec![(Function::CheckDisc, Convention::handout())];
            let is_another =
                |it: &&(_, Convention)| it.0 == Function::CheckDisc && !it.1.habits.is_empty();
            right_ones.extend(known.iter().filter(is_another).cloned());
            for right_one in &right_ones {
                for convention in &conventions {
                    attempts.push(self.attempt(
                        convention.clone(),
                        vec![right_one.clone()],
                        self.probes,
                    )?);
                }
            }
        }
        for attempt in &mut attempts {
            self.watch(attempt)?;
        }
        Ok(attempts)
    }

    fn likeliest_convention(&mut self, own_cells: &Convention) -> io::Result<Convention> {
        let sample = Vec::from_iter(
            self.probes
                .iter()
                .copied()
                .step_by((self.probes.len() / SAMPLE) | 1),
        );
        let (mut likeliest, mut fewest) = (own_cells.clone(), usize::MAX);
        for convention in own_cells.with_other_arguments(self.function) {
            let wrong = self
                .attempt(convention.clone(), StandIns::new(), &sample)?
                .wrong(&sample)
                .len();
            if wrong < fewest {
                (likeliest, fewest) = (convention, wrong);
            }
        }
        Ok(likeliest)
    }

    fn attempt(
        &mut self,
        asking: Convention,
        stand_ins: StandIns,
        probes: &[Probe],
    ) -> io::Result<Attempt> {
        let replies = self.ask(&asking, &stand_ins, probes, Watch::Off)?;
        let mut results = Vec::new();
        for (probe, reply) in probes.iter().zip(&replies) {
            if let Reply::Returned(returned, _) = reply {
                results.push((probe.call, returned));
            }
        }
        let is_right = results.iter().all(|(call, it)| asking.is_right(call, it));
        let convention = if is_right {
            asking
        } else {
            asking.with_spelling_of(&results)
        };
        Ok(Attempt {
            convention,
            stand_ins,
            replies,
        })
    }

    /// Notes the lines behind each answer that is not the handout's. The answers stay as they were.
    fn watch(&mut self, attempt: &mut Attempt) -> io::Result<()> {
        let plain = attempt.convention.without_spelling();
        let is_odd = |&index: &usize| match &attempt.replies[index] {
            Reply::Returned(returned, _) => {
                self.function == Function::Initialize
                    || !plain.is_right(&self.probes[index].call, returned)
            }
            _ => false,
        };
        let odd = Vec::from_iter((0..self.probes.len()).filter(is_odd));
        let probes = Vec::from_iter(odd.iter().map(|&index| self.probes[index]));
        for (index, again) in
            odd.into_iter()
                .zip(self.ask(&plain, &attempt.stand_ins, &probes, Watch::On)?)
        {
            if let (Reply::Returned(_, notes), Reply::Returned(_, seen)) =
                (&mut attempt.replies[index], again)
            {
                (notes.place, notes.negative) = (seen.place, seen.negative);
            }
        }
        Ok(())
    }

    fn ask(
        &mut self,
        convention: &Convention,
        stand_ins: &StandIns,
        probes: &[Probe],
        watch: Watch,
    ) -> io::Result<Vec<Reply>> {
        let settings = json!({
            "function": self.function.to_string(),
            "empty": convention.empty,
            "stand_ins": stand_ins_json(stand_ins),
            "watch": watch == Watch::On,
        });
        let job = |&Probe { call, family, .. }: &Probe| {
            let json = match call {
                Call::Initialize => json!([]),
                _ => Value::from_iter(
                    [board_text(&call.board()).into()]
                        .into_iter()
                        .chain(convention.arguments(&call)),
                ),
            };
            Job { json, family }
        };
        let (jobs, mut replies) = (
            Vec::from_iter(probes.iter().map(job)),
            vec![Reply::NotTried; probes.len()],
        );
        let keep =
            &mut |session: &Session, index: usize, done| replies[index] = reply(session, done);
        self.session.run(Batch::Calls, &settings, &jobs, keep)?;
        Ok(replies)
    }
}

pub fn stand_ins_json(stand_ins: &[(Function, Convention)]) -> Value {
    let field = |(function, Convention { empty, habits }): &(Function, Convention)| {
        let habits = Value::from_iter(habits.iter().map(|habit| format!("{habit:?}")));
        (
            function.to_string(),
            json!({"empty": empty, "habits": habits}),
        )
    };
    stand_ins.iter().map(field).collect()
}

fn reply(
    session: &Session,
    Done {
        mut facts, failure, ..
    }: Done,
) -> Reply {
    if let Some(failure) = failure {
        return Reply::Failed(failure);
    }
    let negative = &facts["negative"];
    let indices = negative[1].as_i64().zip(negative[2].as_i64());
    let addresses = facts["addresses"].as_array().into_iter().flatten();
    let watched = Watched {
        place: session.place(&facts["place"]),
        negative: indices.map(|indices| (session.place(&negative[0]), indices.into())),
        addresses: addresses.filter_map(Value::as_u64).collect(),
    };
    let mut take = |field| facts.get_mut(field).map(Value::take).unwrap_or_default();
    Reply::Returned(
        Returned {
            value: take("value"),
            board: take("board"),
        },
        watched,
    )
}
