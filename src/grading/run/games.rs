//! Playing the games against a Python file. One that goes wrong is played again with right
//! functions in place of the faulty ones, one more each time.

use std::io;

use super::protocol::{Job, Request, Task};
use super::session::Session;
use super::stand_ins::StandIn;
use super::survey::Survey;
use super::trial::{Place, Trial};
use crate::grading::cases::accepted::Spacing;
use crate::grading::cases::game::{Case, Group};
use crate::grading::reading::{Comparison, Reader};

/// For each group and each of its cases, the plays that were waited for, the fewest stand-ins first.
pub type Games = Vec<Vec<Vec<Play>>>;

pub struct Play {
    /// The case, or the longer one that it took to follow the program.
    pub case: Case,
    pub stand_in_count: usize,
    pub trial: Trial,
}

/// What is known of a program's `main`. It matters if the program asks nothing.
#[derive(Default)]
pub struct Main {
    pub place: Place,
    pub is_called: Option<bool>,
}

impl Play {
    pub fn is_right(&self, spacing: Spacing) -> bool {
        self.trial.is_right(&self.case, spacing)
    }

    pub fn compare(&self, reader: &Reader) -> Comparison {
        reader.compare(&self.case, &self.trial.output, &self.trial.asks)
    }

    /// Whether it takes a longer game to tell if the program plays rightly.
    pub fn is_inconclusive(&self, spacing: Spacing) -> bool {
        !self.trial.was_stopped()
            && !self.is_right(spacing)
            && self.compare(&Reader::new(spacing)).is_inconclusive
    }
}

/// For each odd function, takes the stand-in that suits the rest of the file best: the first with
/// which the shortest games of each group have the fewest faults.
pub fn choose_stand_ins(
    session: &mut Session,
    choices: &[Vec<StandIn>],
    groups: &[Group],
    spacing: Spacing,
) -> io::Result<Vec<StandIn>> {
    session.add_time();
    let cases = Vec::from_iter(groups.iter().flat_map(|group| group.cases.iter().take(2)));
    let jobs = Vec::from_iter(cases.iter().map(|case| Job::new(case.script(), 0)));
    let mut chosen = Vec::from_iter(choices.iter().map(|options| options[0].clone()));
    for (index, options) in choices.iter().enumerate().filter(|it| it.1.len() > 1) {
        let mut tried = Vec::new();
        for option in options {
            if !session.has_time() {
                break;
            }
            chosen[index] = option.clone();
            let trials =
                session.shared(Request::new(Task::Play, &chosen), &Vec::from_iter(&jobs))?;
            let mut wrong_games = cases.len() - trials.len();
            let mut wrong_lines = 0;
            for (case, trial) in cases.iter().zip(trials) {
                let comparison = Reader::new(spacing).compare(case, &trial.output, &trial.asks);
                wrong_games += usize::from(comparison.deviation.is_some());
                wrong_lines += comparison.differences.len();
            }
            tried.push(((wrong_games, wrong_lines), option));
        }
        if let Some((_, best)) = tried.into_iter().min_by_key(|(faults, _)| *faults) {
            chosen[index] = best.clone();
        }
    }
    Ok(chosen)
}

pub fn play(
    session: &mut Session,
    groups: &[Group],
    stand_ins: &[StandIn],
    spacing: Spacing,
) -> io::Result<Games> {
    let no_plays = |group: &Group| Vec::from_iter(group.cases.iter().map(|_| Vec::new()));
    let mut games = Games::from_iter(groups.iter().map(no_plays));
    for count in 0..=stand_ins.len() {
        let mut cases = Vec::new();
        let mut unmended = Vec::new();
        for (family, (group, games)) in groups.iter().zip(&mut games).enumerate() {
            for (case, plays) in group.cases.iter().zip(games) {
                if !plays.iter().any(|play| play.is_right(spacing)) {
                    cases.push((family, case));
                    unmended.push(plays);
                }
            }
        }
        let request = Request::new(Task::Play, &stand_ins[..count]);
        let mut longer = Vec::new();
        let mut unsure = Vec::new();
        let played = play_each(session, request, &cases, spacing)?;
        for ((plays, play), (group, case)) in unmended.into_iter().zip(played).zip(cases) {
            let is_inconclusive = play.as_ref().is_some_and(|it| it.is_inconclusive(spacing));
            plays.extend(play);
            if is_inconclusive {
                longer.push((group, case.extended()));
                unsure.extend(plays.last_mut());
            }
        }
        let longer = Vec::from_iter(longer.iter().map(|(group, case)| (*group, case)));
        for (unsure, play) in unsure
            .into_iter()
            .zip(play_each(session, request, &longer, spacing)?)
        {
            if let Some(play) = play {
                *unsure = play;
            }
        }
    }
    Ok(games)
}

pub fn main(session: &mut Session, survey: &Survey, games: &Games) -> io::Result<Main> {
    let mut is_called = None;
    if let Some(idle) = games[0][0]
        .first()
        .filter(|play| play.trial.asks.is_empty() && play.trial.failure.is_none())
    {
        let job = Job::new(idle.case.script(), 0);
        let watched = session.watch(Request::new(Task::Play, &[]), &job)?;
        is_called = Some(watched.steps.iter().any(|step| step.function == "main"));
    }
    let place = survey.main.clone();
    Ok(Main { place, is_called })
}

/// Each case comes with the number of its group.
fn play_each(
    session: &mut Session,
    request: Request,
    cases: &[(usize, &Case)],
    spacing: Spacing,
) -> io::Result<Vec<Option<Play>>> {
    let jobs = Vec::from_iter(
        cases
            .iter()
            .map(|&(group, case)| Job::new(case.script(), group)),
    );
    let is_right = |index: usize, trial: &Trial| trial.is_right(cases[index].1, spacing);
    let trials = session.run(request, &jobs, &is_right)?;
    let play = |(&(_, case), trial): (&(usize, &Case), Option<Trial>)| {
        Some(Play {
            case: case.clone(),
            stand_in_count: request.stand_ins.len(),
            trial: trial?,
        })
    };
    Ok(cases.iter().zip(trials).map(play).collect())
}
