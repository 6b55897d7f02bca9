//! What an edit must achieve to be blamed for a finding.

use std::rc::Rc;

use super::File;
use crate::grading::cases::call::Call;
use crate::grading::cases::convention::Convention;
use crate::grading::cases::game::Case;
use crate::grading::judge::finding::{Finding, SpoiledCalls, SpoiledGame};
use crate::grading::judge::scene::{Detail, Scene, scenes};
use crate::grading::reading::Reader;
use crate::grading::reading::text::Difference;
use crate::grading::run::games::Play;
use crate::grading::run::protocol::{Job, Request, Task};
use crate::grading::run::stand_ins::StandIn;
use crate::grading::run::trial::{Failure, Trial};

/// An edit is held to all the games, or to all the calls of its function. Of the other kinds, it gets
/// one call in so many, and one game of each group.
const OTHER_CALLS_STEP: usize = 7;

/// The faults of each play, in the shape of the games.
pub type Faults = Vec<Vec<Vec<Vec<Scene>>>>;

pub struct Goal<'a> {
    /// The finding's own evidence comes first.
    pub wrong: Vec<Test<'a>>,
    /// Those of the same kind come first.
    pub right: Vec<Test<'a>>,
    /// The wrong line of text, if the finding is about one.
    pub text: Option<Difference>,
}

/// A case, and how an edited file is held to it.
#[derive(Clone)]
pub enum Test<'a> {
    Call(Call, &'a Convention, &'a [StandIn]),
    Game(&'a Case, &'a Reader, &'a [StandIn], OtherFaults),
}

/// The faults of other mistakes, which may stay in a game.
#[derive(Clone)]
pub enum OtherFaults {
    /// The game was played to its end, with just these wrong lines.
    Seen(Vec<Difference>),
    /// It went wrong after this many answers, which may have hidden any that show in other games.
    After(usize, Rc<[Detail]>),
}

impl OtherFaults {
    fn include(&self, scene: &Scene) -> bool {
        match (self, &scene.detail) {
            (OtherFaults::Seen(lines), Detail::Text(text)) => {
                let is_same =
                    |it: &Difference| it.expected == text.expected && it.actual == text.actual;
                lines.iter().any(is_same)
            }
            (OtherFaults::Seen(_), _) => false,
            (OtherFaults::After(answers_read, others), detail) => {
                (detail.is_only_text() || scene.answers_read > *answers_read)
                    && others.iter().any(|other| other.is_like(detail))
            }
        }
    }
}

impl<'a> Test<'a> {
    pub fn request(&self) -> Request<'a> {
        match *self {
            Test::Call(call, convention, stand_ins) => {
                Request::new(Task::Call(call.function(), convention), stand_ins)
            }
            Test::Game(_, _, stand_ins, _) => Request::new(Task::Play, stand_ins),
        }
    }

    pub fn job(&self) -> Job {
        match self {
            Test::Call(call, convention, _) => Job::call(call, convention, 0),
            Test::Game(case, ..) => Job::new(case.script(), 0),
        }
    }

    pub fn passes(&self, trial: &Trial) -> bool {
        match self {
            Test::Call(call, convention, _) => trial
                .returned()
                .is_some_and(|it| convention.is_right(call, it) && !it.shares_a_list()),
            Test::Game(..) => self.fault(trial).is_none(),
        }
    }

    /// How a game goes wrong, if it does in a way that is not another mistake's.
    pub fn fault(&self, trial: &Trial) -> Option<Detail> {
        let Test::Game(case, reader, _, others) = self else {
            return None;
        };
        let mut faults = scenes(case, trial, reader).into_iter();
        Some(faults.find(|scene| !others.include(scene))?.detail)
    }
}

impl<'a> File<'a> {
    pub fn faults(&self) -> Faults {
        let of_play = |play: &Play| scenes(&play.case, &play.trial, self.reader);
        let of_game = |plays: &Vec<Play>| plays.iter().map(of_play).collect();
        self.games
            .iter()
            .map(|group| group.iter().map(of_game).collect())
            .collect()
    }

    /// `None` where there is nothing to run, or where each run would be a long wait.
    pub fn goal(&self, finding: &'a Finding, faults: &Faults) -> Option<Goal<'a>> {
        let mut goal = match (finding.calls(), finding.game()) {
            _ if finding.failure().is_some_and(Failure::is_dear) => return None,
            (Some(calls), _) => self.goal_of_calls(calls),
            (_, Some(game)) => self.goal_of_game(finding, game, faults)?,
            _ => return None,
        };
        for series in self
            .functions
            .iter()
            .filter(|it| Some(it.function) != finding.function())
        {
            let probes = self.probes.of(series.function).iter();
            for (probe, trial) in probes.zip(&series.trials).step_by(OTHER_CALLS_STEP) {
                let test = Test::Call(probe.call, &series.asked_in, &[]);
                if trial.as_ref().is_some_and(|trial| test.passes(trial)) {
                    goal.right.push(test);
                }
            }
        }
        (!goal.wrong.is_empty()).then_some(goal)
    }

    /// The tests that show whether the edits for one finding mend another too.
    pub fn also_mended(
        &self,
        finding: &'a Finding,
        other: &'a Finding,
        its_goal: &Goal<'a>,
    ) -> Vec<Test<'a>> {
        match (finding.calls(), other.calls()) {
            // An edit that has changed the convention has changed it for all the calls.
            (Some(own), Some(others))
                if own.function == others.function && !other.cause.is_convention() =>
            {
                Vec::from_iter(others.probes.iter().map(|&index| self.call(own, index)))
            }
            _ => its_goal.wrong.clone(),
        }
    }

    fn call(&self, calls: &'a SpoiledCalls, index: usize) -> Test<'a> {
        let probe = self.probes.of(calls.function)[index];
        Test::Call(probe.call, &calls.convention, &calls.stand_ins)
    }

    fn goal_of_calls(&self, calls: &'a SpoiledCalls) -> Goal<'a> {
        let mut is_right = vec![true; self.probes.of(calls.function).len()];
        let slips = self.findings.iter().filter(|it| !it.cause.is_convention());
        for other in slips.filter_map(Finding::calls).chain([calls]) {
            for &index in other
                .probes
                .iter()
                .filter(|_| other.function == calls.function)
            {
                is_right[index] = false;
            }
        }
        let right_probes = (0..is_right.len()).filter(|&index| is_right[index]);
        let mut right = Vec::from_iter(right_probes.map(|index| self.call(calls, index)));
        for play in self.games.iter().filter_map(|group| group[0].first()) {
            if play.stand_in_count == 0 && play.is_right(self.reader.spacing) {
                right.push(Test::Game(
                    &play.case,
                    self.reader,
                    &[],
                    OtherFaults::Seen(Vec::new()),
                ));
            }
        }
        Goal {
            wrong: Vec::from_iter(calls.probes.iter().map(|&index| self.call(calls, index))),
            right,
            text: None,
        }
    }

    fn goal_of_game(
        &self,
        finding: &Finding,
        game: SpoiledGame,
        faults: &Faults,
    ) -> Option<Goal<'a>> {
        let own_plays = &self.games[game.group][game.case?];
        let own_faults = &faults[game.group][game.case?];
        let fault = &finding.scene().or(own_faults.first()?.last())?.detail;
        let is_it = |scene: &Scene| scene.detail.is_like(fault);
        // Where it shows with stand-ins too, they keep the functions' faults out of the way.
        let own = own_plays
            .iter()
            .zip(own_faults)
            .rfind(|it| it.1.iter().any(is_it))?;

        let mut played = vec![own];
        for (plays, faults) in self.games.iter().flatten().zip(faults.iter().flatten()) {
            let mut plays = plays.iter().zip(faults);
            let play = plays.rfind(|(play, _)| play.stand_in_count <= own.0.stand_in_count);
            played.extend(play.filter(|(play, _)| !std::ptr::eq(*play, own.0)));
        }
        let mut others = Vec::<Detail>::new();
        for scene in played.iter().flat_map(|&(_, scenes)| scenes) {
            if !is_it(scene) && !others.iter().any(|it| it.is_like(&scene.detail)) {
                others.push(scene.detail.clone());
            }
        }
        let others = Rc::<[Detail]>::from(others);

        let mut goal = Goal {
            wrong: Vec::new(),
            right: Vec::new(),
            text: fault.difference().cloned(),
        };
        for (play, scenes) in &played {
            let other_faults = match &scenes[..] {
                [scene] if scene.detail.difference().is_none() && !is_it(scene) => continue,
                [scene] if scene.detail.difference().is_none() => {
                    OtherFaults::After(scene.answers_read, others.clone())
                }
                _ => {
                    let lines = scenes.iter().filter(|scene| !is_it(scene));
                    OtherFaults::Seen(
                        lines
                            .filter_map(|it| it.detail.difference().cloned())
                            .collect(),
                    )
                }
            };
            let stand_ins = &self.stand_ins[..play.stand_in_count];
            let test = Test::Game(&play.case, self.reader, stand_ins, other_faults);
            if scenes.iter().any(is_it) {
                goal.wrong.push(test);
            } else {
                goal.right.push(test);
            }
        }
        Some(goal)
    }
}
