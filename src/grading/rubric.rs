//! From mistakes to points. Nothing here runs a program or reads a clock.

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
        let changed = self
            .weights
            .iter()
            .filter(|weight| weight.points != weight.item.handout_points());
        let mut flags: Vec<_> = changed
            .map(|Weight { item, points }| format!("--weight {item}={points}"))
            .collect();
        flags.extend(
            self.wording_cost
                .map(|cost| format!("--wording-cost {cost}")),
        );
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
        let mut scores = Vec::new();
        for (score, weight @ Weight { item, points: most }) in self.weights.into_iter().enumerate()
        {
            let (mistakes, mut lost) = (&mut judgement.mistakes, Points::ZERO);
            // Each loss is a step in a running total, so that rounding loses nothing.
            for (index, total, due) in self.running_total(weight, mistakes, groups) {
                let points = total - std::mem::replace(&mut lost, total);
                mistakes[index]
                    .losses
                    .extend((points > Points::ZERO).then_some(Loss { score, points, due }));
            }
            for mistake in mistakes {
                let (points, due) = (self.cost_alone(weight, mistake, groups), Due::Later);
                mistake
                    .losses
                    .extend((points > Points::ZERO).then_some(Loss { score, points, due }));
            }
            let is_cut_short = |&cut: &Item| {
                cut == item || (item == Item::GameLogic && matches!(cut, Item::Test1 | Item::Test2))
            };
            let (mark, earned) = match (most, lost) {
                (Points::ZERO, _) => (Mark::WorthNothing, most),
                _ if judgement.unfinished.iter().any(is_cut_short) => {
                    (Mark::Unfinished, Points::ZERO)
                }
                (_, Points::ZERO) => (Mark::Pass, most),
                _ => (Mark::Fail, most - lost),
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
        judgement
            .doubts
            .extend(doubt(&judgement.mistakes, groups, is_full).map(String::from));
        scores
    }

    /// The mistakes that cost an item something, each with what is lost in all once it has.
    fn running_total(
        &self,
        Weight { item, points: most }: Weight,
        mistakes: &[Mistake],
        groups: usize,
    ) -> Vec<(usize, Points, Due)> {
        if let [
            Mistake {
                scope: Scope::File, ..
            },
        ] = mistakes
        {
            return vec![(0, most, Due::Now)];
        }
        let (mut totals, mut sum) = (Vec::new(), Points::ZERO);
        for (index, mistake) in mistakes.iter().enumerate() {
            for price in mistake.prices().iter().filter(|price| price.item == item) {
                sum = sum + price.added;
                totals.push((index, sum.rescaled(item.handout_points(), most), Due::Now));
            }
        }
        for group in 0..groups {
            // A fault of play comes before one of text.
            let games = mistakes
                .iter()
                .enumerate()
                .flat_map(|(index, mistake)| mistake.games.iter().map(move |game| (index, game)));
            let in_group =
                games.filter(|(_, game)| game.group == group && game.blame != Blame::Hidden);
            if let Some((index, game)) =
                in_group.min_by_key(|(_, game)| game.fault.cause.is_only_text())
            {
                let due = mistakes[index].function().map_or(Due::Now, Due::Through);
                totals.extend(
                    self.cost_of(item, most, game, totals.len() + 1, groups)
                        .map(|total| (index, total, due)),
                );
            }
        }
        totals
    }

    /// What an item has lost with this game, if that counts for it, and is in the last of `spoiled` groups.
    fn cost_of(
        &self,
        item: Item,
        most: Points,
        game: &SpoiledGame,
        spoiled: usize,
        groups: usize,
    ) -> Option<Points> {
        let is_only_text = game.fault.cause.is_only_text();
        if item == Item::GameLogic {
            return (!is_only_text).then(|| most.share(spoiled, groups));
        }
        let cost = self
            .wording_cost
            .filter(|_| is_only_text)
            .unwrap_or(most)
            .min(most);
        (item == Item::of_group(game.group)).then_some(cost)
    }

    fn cost_alone(
        &self,
        Weight { item, points: most }: Weight,
        mistake: &Mistake,
        groups: usize,
    ) -> Points {
        let prices = mistake.prices().iter().filter(|price| price.item == item);
        let of_calls = prices.map(|price| price.alone.rescaled(item.handout_points(), most));
        let spoiled = (0..groups)
            .filter(|&group| mistake.games.iter().any(|game| game.group == group))
            .count();
        let games = mistake
            .games
            .iter()
            .filter(|_| mistake.function().is_none());
        of_calls
            .chain(games.filter_map(|game| self.cost_of(item, most, game, spoiled, groups)))
            .max()
            .unwrap_or_default()
    }
}

/// A reason for a person to check that the points are not too high, if there is one.
fn doubt(mistakes: &[Mistake], groups: usize, is_full: bool) -> Option<&'static str> {
    let spoils = |mistake: &Mistake, group| mistake.games.iter().any(|game| game.group == group);
    let of_play =
        |mistake: &&Mistake| mistake.function().is_none() && !mistake.cause.is_only_text();
    let is_wrong = |&group: &usize| {
        mistakes
            .iter()
            .filter(of_play)
            .any(|mistake| spoils(mistake, group))
    };
    let wrong = (TRANSCRIPTS..groups).filter(is_wrong).count();
    let passes_one =
        (0..TRANSCRIPTS).any(|group| !mistakes.iter().any(|mistake| spoils(mistake, group)));
    if wrong + HARDLY_ANY >= groups - TRANSCRIPTS && passes_one {
        return Some("it passes a transcript, but hardly any other game");
    }
    (wrong > 0 && is_full).then_some("it has full points, but its game logic is faulty")
}

/// For `check`: the groups share the points evenly, and any mistake fails a group.
pub fn score_groups(
    judgement: &mut Judgement,
    games: &Games,
    plays: &[Play],
    points: Points,
) -> Vec<Score> {
    let (count, mut scores) = (games.groups.len(), Vec::new());
    for (group, name) in games.groups.iter().enumerate() {
        let (most, mut failed) = (
            points.share(group + 1, count) - points.share(group, count),
            Vec::new(),
        );
        for mistake in &mut judgement.mistakes {
            let cases = mistake
                .games
                .iter()
                .filter(|game| game.group == group)
                .map(|game| game.case);
            if cases.clone().next().is_some() {
                mistake.losses.push(Loss {
                    score: group,
                    points: Points::ZERO,
                    due: Due::Now,
                });
            }
            failed.extend(cases);
        }
        failed.sort();
        failed.dedup();
        let left = failed
            .iter()
            .filter(|&&case| plays[case].plain.is(FailureKind::NotRun))
            .count();
        let cases = counted(games.in_group(group).count(), "case");
        let tally = match (failed.len() - left, left) {
            (0, 0) => cases,
            (0, _) => format!("{cases} not run, as the program had to be stopped too often"),
            (failed, 0) => format!("{failed} of {cases} failed"),
            (failed, left) => format!("{failed} of {cases} failed, {left} not run"),
        };
        let (mark, earned) = if failed.is_empty() {
            (Mark::Pass, most)
        } else {
            (Mark::Fail, Points::ZERO)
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
