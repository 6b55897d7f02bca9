//! From mistakes to points. Nothing here runs a program or reads a clock.

use std::collections::BTreeSet;
use std::fmt;

use super::cases::accepted::Spacing;
use super::cases::games::Games;
use super::item::{Item, Weight};
use super::judge::judgement::Judgement;
use super::judge::mistake::{Blame, Due, Loss, Mistake, Scope, SpoiledGame};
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

/// The flags of `grade` that set it.
impl fmt::Display for Rubric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut flags = Vec::new();
        for Weight { item, points } in self.weights {
            if points != item.handout_points() {
                flags.push(format!("--weight {item}={points}"));
            }
        }
        if let Some(cost) = self.wording_cost {
            flags.push(format!("--wording-cost {cost}"));
        }
        if self.spacing == Spacing::Ignored {
            flags.push("--ignore-spacing".into());
        }
        f.write_str(&flags.join(" "))
    }
}

/// What an item earns under `grade`, or a group of games under `check`.
pub struct Score {
    pub name: String,
    pub mark: Mark,
    pub earned: Points,
    pub most: Points,
    /// For a group, as in `2 of 10 cases failed`.
    pub tally: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Pass,
    Fail,
    /// A limit of ours cut it short.
    Unfinished,
    WorthNothing,
}

impl Rubric {
    /// Reads what `Display` writes.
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
                mistakes[index].lose(score, total - lost, due);
                lost = total;
            }
            for mistake in mistakes.iter_mut() {
                mistake.lose(score, self.cost_alone(weight, mistake, groups), Due::Later);
            }
            let is_its = |&cut: &Item| cut == item || item == Item::GameLogic;
            let (mark, earned) = if most == Points::ZERO {
                (Mark::WorthNothing, most)
            } else if judgement.unfinished.iter().any(is_its) {
                (Mark::Unfinished, Points::ZERO)
            } else if lost == Points::ZERO {
                (Mark::Pass, most)
            } else {
                (Mark::Fail, most - lost)
            };
            scores.push(Score {
                name: item.to_string(),
                mark,
                earned,
                most,
                tally: String::new(),
            });
        }
        let is_full = scores.iter().all(|score| score.earned == score.most);
        let doubt = doubt(mistakes, groups, is_full);
        judgement.doubts.extend(doubt.map(String::from));
        scores
    }

    /// The mistakes that cost an item something, each with what is lost in all once it has.
    fn running_total(&self, weight: Weight, all: &[Mistake], groups: usize) -> Vec<Step> {
        let (mut totals, mut sum, mut games) = (Vec::new(), Points::ZERO, Vec::new());
        for (index, mistake) in all.iter().enumerate() {
            if let Scope::File = mistake.scope {
                return vec![(index, weight.points, Due::Now)];
            }
            for price in mistake.prices() {
                if price.item == weight.item {
                    sum = sum + price.added;
                    totals.push((index, weight.rescale(sum), Due::Now));
                }
            }
            games.extend(mistake.games.iter().map(|game| (index, game)));
        }
        // In each group, a fault of play comes before one of text.
        games.retain(|(_, game)| game.blame != Blame::Hidden);
        games.sort_by_key(|(_, game)| (game.group, game.fault.cause.is_only_text()));
        games.dedup_by_key(|(_, game)| game.group);
        for (index, game) in games {
            let share = weight.points.share(totals.len() + 1, groups);
            let due = all[index].function().map_or(Due::Now, Due::Through);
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
        if mistake.function().is_some() {
            let price = mistake.prices().iter().find(|own| own.item == weight.item);
            return price.map_or(Points::ZERO, |price| weight.rescale(price.alone));
        }
        let spoiled = (0..groups).filter(|&group| mistake.spoils(group)).count();
        let cost = |game| self.cost_of(weight, game, weight.points.share(spoiled, groups));
        let costs = mistake.games.iter().filter_map(cost);
        costs.max().unwrap_or_default()
    }
}

/// A mistake by its index, and what an item has lost with it and those before.
type Step = (usize, Points, Due);

/// A reason for a person to check that the points are not too high, if there is one.
fn doubt(mistakes: &[Mistake], groups: usize, is_full: bool) -> Option<&'static str> {
    let of_play = |own: &Mistake| own.function().is_none() && !own.cause.is_only_text();
    let is_wrong = |&group: &usize| mistakes.iter().any(|own| of_play(own) && own.spoils(group));
    let wrong = (TRANSCRIPTS..groups).filter(is_wrong).count();
    let passes_one = (0..TRANSCRIPTS).any(|group| !mistakes.iter().any(|own| own.spoils(group)));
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
        for mistake in mistakes.iter_mut().filter(|own| own.spoils(group)) {
            let (score, points, due) = (group, most, Due::Now);
            mistake.losses.push(Loss { score, points, due });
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
        let (mark, earned) = match failed.len() {
            0 => (Mark::Pass, most),
            _ => (Mark::Fail, Points::ZERO),
        };
        scores.push(Score {
            name: name.clone(),
            mark,
            earned,
            most,
            tally,
        });
    }
    scores
}
