//! From mistakes to points. Nothing here runs a program or reads a clock.

use std::collections::BTreeSet;

use super::cases::accepted::Spacing;
use super::cases::games::Games;
use super::item::{Item, Weight};
use super::judge::judgement::Judgement;
use super::judge::mistake::{Blame, Evidence, Mistake, SpoiledGame, When};
use super::points::Points;
use super::run::outcome::{FailureKind, Play};
use crate::system::english::counted;

/// The first groups of games are the handout's own.
const TRANSCRIPTS: usize = 2;

/// A program that plays no more of the other groups rightly may just print the transcripts.
const HARDLY_ANY: usize = 2;

/// All that changes what a file is worth.
#[derive(Clone, Copy, PartialEq)]
pub struct Rubric {
    pub weights: [Weight; 8],
    /// The most that a transcript loses if only its text is wrong.
    pub wording_cost: Option<Points>,
    pub spacing: Spacing,
}

impl Default for Rubric {
    fn default() -> Rubric {
        Rubric {
            weights: Weight::all(&[]),
            wording_cost: None,
            spacing: Spacing::Exact,
        }
    }
}

/// What an item earns under `grade`, or a group of games under `check`.
pub struct Score {
    pub name: String,
    pub status: Status,
    pub earned: Points,
    pub most: Points,
    /// For a group, as in `2 of 10 cases failed`.
    pub tally: String,
}

impl Score {
    pub fn new(name: &str, status: Status, earned: Points, most: Points) -> Score {
        Score {
            name: name.into(),
            status,
            earned,
            most,
            tally: String::new(),
        }
    }

    pub fn is_full(&self) -> bool {
        matches!(self.status, Status::Pass | Status::WorthNothing)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Pass,
    Fail,
    /// A limit of ours cut it short.
    Unfinished,
    WorthNothing,
}

impl Rubric {
    /// The flags of `grade` that set it.
    pub fn flags(&self) -> Vec<String> {
        let mut flags = Vec::new();
        for Weight { item, points } in self.weights {
            if points != item.handout_points() {
                flags.push(format!("--weight {item}={points}"));
            }
        }
        flags.extend(
            self.wording_cost
                .map(|cost| format!("--wording-cost {cost}")),
        );
        flags.extend((self.spacing == Spacing::Ignored).then(|| "--ignore-spacing".into()));
        flags
    }

    pub fn from_flags(flags: &str) -> Option<Rubric> {
        let mut rubric = Rubric::default();
        let mut words = flags.split_whitespace();
        while let Some(flag) = words.next() {
            match flag {
                "--weight" => {
                    let weight: Weight = words.next()?.parse().ok()?;
                    rubric.weights[weight.item as usize] = weight;
                }
                "--wording-cost" => rubric.wording_cost = Some(words.next()?.parse().ok()?),
                "--ignore-spacing" => rubric.spacing = Spacing::Ignored,
                _ => return None,
            }
        }
        Some(rubric)
    }

    pub fn most(&self) -> Points {
        self.weights.iter().map(|weight| weight.points).sum()
    }

    /// Gives each mistake its losses. `groups` is the number of groups of games.
    pub fn score(&self, judgement: &mut Judgement, groups: usize) -> Vec<Score> {
        let (mistakes, mut scores) = (&mut judgement.mistakes, Vec::new());
        for (score, weight) in self.weights.into_iter().enumerate() {
            let (Weight { item, points: most }, mut lost) = (weight, Points::ZERO);
            // Each loss is a step in a running total, so that rounding loses nothing.
            for (index, total, due) in self.running_total(weight, mistakes, groups) {
                mistakes[index].lose((due, score), total - lost);
                lost = total;
            }
            for mistake in mistakes.iter_mut().filter(|each| each.function.is_none()) {
                mistake.lose(
                    (When::Later, score),
                    self.cost_alone(weight, mistake, groups),
                );
            }
            let is_its = |&cut: &Item| cut == item || item == Item::GameLogic;
            let (status, earned) = if most == Points::ZERO {
                (Status::WorthNothing, most)
            } else if judgement.unfinished.iter().any(is_its) {
                (Status::Unfinished, Points::ZERO)
            } else if lost == Points::ZERO {
                (Status::Pass, most)
            } else {
                (Status::Fail, most - lost)
            };
            scores.push(Score::new(item.name(), status, earned, most));
        }
        let doubt = doubt(mistakes, groups, scores.iter().all(Score::is_full));
        judgement.doubts.extend(doubt.map(String::from));
        scores
    }

    /// The mistakes that cost an item something, each with what is lost in all once it has.
    fn running_total(&self, weight: Weight, all: &[Mistake], groups: usize) -> Vec<Step> {
        let (mut totals, mut sum, mut games) = (Vec::new(), Points::ZERO, Vec::new());
        let (item, most) = (weight.item, weight.item.handout_points());
        for (index, mistake) in all.iter().enumerate() {
            // The file does not load.
            if mistake.function.is_none() && matches!(mistake.evidence, Evidence::Failure(_)) {
                return vec![(index, weight.points, When::Now)];
            } else if mistake.price(item) > Points::ZERO {
                sum = most.min(sum + mistake.price(item));
                totals.push((index, sum.rescaled(most, weight.points), When::Now));
            }
            games.extend(mistake.games.iter().map(|game| (index, game)));
        }
        // In each group, a fault of play comes before one of text.
        games.retain(|(_, game)| game.blame != Blame::Hidden);
        games.sort_by_key(|(_, game)| (game.group, game.fault.cause.is_only_text()));
        games.dedup_by_key(|(_, game)| game.group);
        for (index, game) in games {
            let share = weight.points.share(totals.len() + 1, groups);
            let due = all[index].function.map_or(When::Now, When::Through);
            let total = self.cost_of(weight, game, share);
            totals.extend(total.map(|total| (index, total, due)));
        }
        totals
    }

    /// What an item has lost with this game, if that counts for it. For `game_logic` that is `share`.
    fn cost_of(&self, weight: Weight, game: &SpoiledGame, share: Points) -> Option<Points> {
        let (most, is_only_text) = (weight.points, game.fault.cause.is_only_text());
        if weight.item == Item::GameLogic {
            return (!is_only_text).then_some(share);
        }
        let cost = self.wording_cost.filter(|_| is_only_text).unwrap_or(most);
        (weight.item == Item::of_group(game.group)).then_some(cost.min(most))
    }

    fn cost_alone(&self, weight: Weight, mistake: &Mistake, groups: usize) -> Points {
        let spoiled = (0..groups).filter(|&group| mistake.spoils(group)).count();
        let cost = |game| self.cost_of(weight, game, weight.points.share(spoiled, groups));
        let costs = mistake.games.iter().filter_map(cost);
        costs.max().unwrap_or_default()
    }
}

/// A mistake by its index, and what an item has lost with it and those before.
type Step = (usize, Points, When);

/// A reason for a person to check that the points are not too high, if there is one.
fn doubt(mistakes: &[Mistake], groups: usize, is_full: bool) -> Option<&'static str> {
    let of_play = |found: &Mistake| found.function.is_none() && !found.cause.is_only_text();
    let is_wrong = |&group: &usize| mistakes.iter().any(|one| of_play(one) && one.spoils(group));
    let wrong = (TRANSCRIPTS..groups).filter(is_wrong).count();
    let passes_one = (0..TRANSCRIPTS).any(|group| !mistakes.iter().any(|one| one.spoils(group)));
    if wrong + HARDLY_ANY >= groups - TRANSCRIPTS && passes_one {
        return Some("it passes a transcript, but hardly any other game");
    }
    (wrong > 0 && is_full).then_some("it has full points, but its game logic is faulty")
}

/// For `check`: the groups share the points evenly, and any mistake fails a group.
pub fn score_groups(
    mistakes: &mut [Mistake],
    games: &Games,
    plays: &[Play],
    points: Points,
) -> Vec<Score> {
    let (count, mut scores) = (games.groups.len(), Vec::new());
    for (group, name) in games.groups.iter().enumerate() {
        let most = points.share(group + 1, count) - points.share(group, count);
        let mut failed = BTreeSet::new();
        for mistake in mistakes.iter_mut().filter(|each| each.spoils(group)) {
            mistake.losses.insert((When::Now, group), most);
            let in_group = mistake.games.iter().filter(|game| game.group == group);
            failed.extend(in_group.map(|game| game.case));
        }
        let is_left = |&&case: &&usize| plays[case].plain.is(FailureKind::NotRun);
        let left = failed.iter().filter(is_left).count();
        let cases = counted(games.in_group(group).count(), "case");
        let tally = match (failed.len() - left, left) {
            (0, 0) => cases,
            (0, _) => format!("{cases} not run, as the program had to be stopped too often"),
            (failed, 0) => format!("{failed} of {cases} failed"),
            (failed, left) => format!("{failed} of {cases} failed, {left} not run"),
        };
        let mut score = match failed.len() {
            0 => Score::new(name, Status::Pass, most, most),
            _ => Score::new(name, Status::Fail, Points::ZERO, most),
        };
        score.tally = tally;
        scores.push(score);
    }
    scores
}
