//! What an edit must achieve to be blamed for a finding.

use std::rc::Rc;

use super::File;
use crate::grading::cases::call::Call;
use crate::grading::cases::convention::Convention;
use crate::grading::cases::game::Case;
use crate::grading::judge::finding::{Finding, SpoiledCalls, SpoiledGame};
use crate::grading::judge::scene::{Detail, Scene, scenes};
use crate::grading::reading::Reader;
use crate::grading::reading::events::Kind;
use crate::grading::reading::text::Difference;
use crate::grading::run::games::Play;
use crate::grading::run::protocol::{Job, Request, Task};
use crate::grading::run::stand_ins::StandIn;
use crate::grading::run::trial::Trial;

/// An edit is held to all the games, or to all the calls of its function. Of the other kinds, it gets
/// one call in so many, and one game of each group.
const OTHER_CALLS_STEP: usize = 7;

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
    Game {
        case: &'a Case,
        stand_ins: &'a [StandIn],
        reader: &'a Reader,
        /// The file's other faults, which may stay if they are text or come after this many answers.
        others: Rc<[Detail]>,
        answers_read: usize,
    },
}

impl<'a> Test<'a> {
    pub fn request(&self) -> Request<'a> {
        match *self {
            Test::Call(call, convention, stand_ins) => {
                Request::new(Task::Call(call.function(), convention), stand_ins)
            }
            Test::Game { stand_ins, .. } => Request::new(Task::Play, stand_ins),
        }
    }

    pub fn job(&self) -> Job {
        match self {
            Test::Call(call, convention, _) => Job::call(call, convention, 0),
            Test::Game { case, .. } => Job::new(case.script(), 0),
        }
    }

    /// The last byte of a game's output that was printed by the time that it went wrong.
    pub fn fault_offset(&self, trial: &Trial) -> Option<usize> {
        let Test::Game {
            case,
            reader,
            others,
            ..
        } = self
        else {
            return None;
        };
        let faults = scenes(case, trial, reader);
        let mut own = faults
            .iter()
            .filter(|scene| !others.iter().any(|other| other.is_like(&scene.detail)));
        Some(match own.next().map(|scene| &scene.detail) {
            Some(Detail::Text(difference)) => {
                difference.offset + difference.actual.iter().map(String::len).sum::<usize>()
            }
            Some(Detail::Deviation(deviation)) if deviation.got != Kind::End => {
                deviation.span.end.saturating_sub(1)
            }
            _ => trial.output.len(),
        })
    }

    pub fn passes(&self, trial: &Trial) -> bool {
        match self {
            Test::Call(call, convention, _) => {
                let is_right = trial
                    .returned()
                    .is_some_and(|it| convention.is_right(call, it));
                is_right && !trial.returned.shares_a_list()
            }
            Test::Game {
                case,
                reader,
                others,
                answers_read,
                ..
            } => {
                let may_stay = |scene: &Scene| {
                    (scene.detail.is_only_text() || scene.answers_read > *answers_read)
                        && others.iter().any(|other| other.is_like(&scene.detail))
                };
                trial.is_right(case, reader.spacing)
                    || (!others.is_empty() || !case.is_settled())
                        && scenes(case, trial, reader).iter().all(may_stay)
            }
        }
    }
}

impl<'a> File<'a> {
    /// `None` where there is nothing to run.
    pub fn goal(&self, finding: &'a Finding) -> Option<Goal<'a>> {
        let mut goal = match (finding.calls(), finding.game()) {
            (Some(calls), _) => self.goal_of_calls(calls),
            (_, Some(game)) => self.goal_of_game(finding, game)?,
            _ => return None,
        };
        for series in self
            .functions
            .iter()
            .filter(|it| Some(it.function) != finding.function())
        {
            let results = series.results(self.probes.of(series.function));
            let is_right =
                |(call, it): &(Call, &_)| series.asked_in.is_right(call, it) && !it.shares_a_list();
            let right = results
                .into_iter()
                .filter(is_right)
                .step_by(OTHER_CALLS_STEP);
            goal.right
                .extend(right.map(|(call, _)| Test::Call(call, &series.asked_in, &[])));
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
                let probes = others
                    .probes
                    .iter()
                    .map(|&index| self.probes.of(own.function)[index].call);
                Vec::from_iter(probes.map(|call| Test::Call(call, &own.convention, &own.stand_ins)))
            }
            _ => its_goal.wrong.clone(),
        }
    }

    fn goal_of_calls(&self, calls: &'a SpoiledCalls) -> Goal<'a> {
        let probes = self.probes.of(calls.function);
        let test =
            |index: usize| Test::Call(probes[index].call, &calls.convention, &calls.stand_ins);
        let mut is_right = vec![true; probes.len()];
        let slips = self.findings.iter().filter(|it| !it.cause.is_convention());
        for other in slips.filter_map(Finding::calls).chain([calls]) {
            if other.function == calls.function {
                other
                    .probes
                    .iter()
                    .for_each(|&index| is_right[index] = false);
            }
        }
        let mut right =
            Vec::from_iter((0..probes.len()).filter(|&index| is_right[index]).map(test));
        let plays = self.games.iter().filter_map(|group| group[0].first());
        let right_plays =
            plays.filter(|play| play.stand_ins == 0 && play.is_right(self.reader.spacing));
        right.extend(right_plays.map(|play| self.test(play, &[], [].into(), 0)));
        Goal {
            wrong: calls.probes.iter().copied().map(test).collect(),
            right,
            text: None,
        }
    }

    fn goal_of_game(&self, finding: &Finding, game: SpoiledGame) -> Option<Goal<'a>> {
        let faults = |play: &Play| scenes(&play.case, &play.trial, self.reader);
        let own_plays = &self.games[game.group][game.case?];
        let fault = finding
            .scene()
            .cloned()
            .or_else(|| faults(own_plays.first()?).pop())?
            .detail;
        // Where it shows with stand-ins too, they keep the functions' faults out of the way.
        let shows = |play: &&Play| {
            faults(play)
                .iter()
                .any(|scene| scene.detail.is_like(&fault))
        };
        let own_play = own_plays.iter().rfind(shows)?;
        let stand_ins = &self.stand_ins[..own_play.stand_ins];

        let mut played = vec![(own_play, faults(own_play))];
        for plays in self
            .games
            .iter()
            .flatten()
            .filter(|&it| !std::ptr::eq(it, own_plays))
        {
            let play = plays.iter().rfind(|play| play.stand_ins <= stand_ins.len());
            played.extend(play.map(|play| (play, faults(play))));
        }
        let mut others = Vec::<Detail>::new();
        for scene in played.iter().flat_map(|(_, scenes)| scenes) {
            let is_like = |known: &Detail| known.is_like(&scene.detail);
            if !is_like(&fault) && !others.iter().any(is_like) && others.len() < 50 {
                others.push(scene.detail.clone());
            }
        }
        let others = Rc::<[Detail]>::from(others);
        let mut goal = Goal {
            wrong: Vec::new(),
            right: Vec::new(),
            text: if let Detail::Text(text) = &fault {
                Some(text.clone())
            } else {
                None
            },
        };
        for (play, scenes) in &played {
            let stand_ins = &stand_ins[..play.stand_ins];
            let test = |answers_read| self.test(play, stand_ins, others.clone(), answers_read);
            match scenes.iter().find(|scene| scene.detail.is_like(&fault)) {
                Some(scene) if scene.detail.is_only_text() => goal.wrong.push(test(usize::MAX)),
                Some(scene) => goal.wrong.push(test(scene.answers_read)),
                None if scenes.iter().all(|it| it.detail.is_only_text()) => {
                    goal.right.push(test(usize::MAX))
                }
                None => {}
            }
        }
        Some(goal)
    }

    fn test(
        &self,
        play: &'a Play,
        stand_ins: &'a [StandIn],
        others: Rc<[Detail]>,
        answers_read: usize,
    ) -> Test<'a> {
        Test::Game {
            case: &play.case,
            stand_ins,
            reader: self.reader,
            others,
            answers_read,
        }
    }
}
