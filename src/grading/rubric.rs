//! From findings to points. Nothing here runs a program or reads a clock.

use std::fmt;

use super::cases::TRANSCRIPTS;
use super::cases::accepted::Spacing;
use super::item::{Item, Weight};
use super::judge::Judgement;
use super::judge::finding::{Blame, Finding, Price, Scope};
use super::locate::Location;
use super::points::Points;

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
            .filter(|it| it.points != it.item.handout_points());
        let mut flags =
            Vec::from_iter(changed.map(|it| format!("--weight {}={}", it.item, it.points)));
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

pub struct Grade {
    pub weights: [Weight; 8],
    pub judgement: Judgement,
    /// One for each finding, as far as they go.
    pub locations: Vec<Option<Location>>,
    pub charges: Vec<Charge>,
    /// What each finding would cost if it were the only one.
    pub charges_alone: Vec<Charge>,
}

/// What one finding, given by its index, takes from one item.
pub struct Charge {
    pub finding: usize,
    pub item: Item,
    pub points: Points,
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
        Weight::sum(&self.weights)
    }

    /// `groups` is the number of groups of games, which share the points of `game_logic`.
    pub fn grade(
        &self,
        judgement: Judgement,
        locations: Vec<Option<Location>>,
        groups: usize,
    ) -> Grade {
        let findings = Vec::from_iter(judgement.findings.iter().enumerate());
        let mut shown = findings.clone();
        shown.retain(|(_, finding)| {
            finding
                .game()
                .is_none_or(|game| game.blame != Blame::Hidden)
        });
        let alone = findings
            .chunks(1)
            .flat_map(|one| self.charges(one, |price| price.alone, groups));
        let mut grade = Grade {
            weights: self.weights,
            charges: self.charges(&shown, |price| price.added, groups),
            charges_alone: alone.collect(),
            judgement,
            locations,
        };
        let doubt = grade.doubt(groups);
        grade.judgement.doubts.extend(doubt.map(String::from));
        grade
    }

    fn charges(
        &self,
        findings: &[(usize, &Finding)],
        price: fn(&Price) -> Points,
        groups: usize,
    ) -> Vec<Charge> {
        // A fault of the game comes before one of its text.
        let spoiler = |group| {
            let in_group = findings
                .iter()
                .filter(|(_, it)| it.game().is_some_and(|game| game.group == group));
            in_group.min_by_key(|(_, finding)| finding.cause.is_only_text())
        };
        let mut charges = Vec::new();
        for Weight {
            item,
            points: weight,
        } in self.weights
        {
            // Each charge is a step in a running total, so that rounding loses nothing.
            let mut lost = Points::ZERO;
            let mut charge = |finding, total: Points| {
                let points = total - std::mem::replace(&mut lost, total);
                if points > Points::ZERO {
                    charges.push(Charge {
                        finding,
                        item,
                        points,
                    });
                }
            };
            if let [
                (
                    index,
                    Finding {
                        scope: Scope::File, ..
                    },
                ),
            ] = findings
            {
                charge(*index, weight);
            } else if let Some(group) = TRANSCRIPT_ITEMS.iter().position(|&it| it == item) {
                if let Some((index, finding)) = spoiler(group) {
                    let wording_cost = self.wording_cost.filter(|_| finding.cause.is_only_text());
                    charge(*index, wording_cost.unwrap_or(weight).min(weight));
                }
            } else if item == Item::GameLogic {
                let spoilers = (0..groups)
                    .filter_map(spoiler)
                    .filter(|(_, it)| !it.cause.is_only_text());
                for (count, (index, _)) in (1..).zip(spoilers) {
                    charge(*index, weight.share(count, groups));
                }
            } else {
                let mut total = Points::ZERO;
                for (index, finding) in findings {
                    total = total
                        + finding
                            .prices()
                            .iter()
                            .filter(|it| it.item == item)
                            .map(price)
                            .sum();
                    charge(*index, total.rescaled(item.handout_points(), weight));
                }
            }
        }
        charges
    }
}

/// The items of the first groups of games.
pub const TRANSCRIPT_ITEMS: [Item; TRANSCRIPTS] = [Item::Test1, Item::Test2];

impl Grade {
    /// Adds a doubt that matters only if points were lost.
    pub fn doubt_unless_full(&mut self, doubt: Option<String>) {
        let doubt = doubt.filter(|_| self.total() < self.most());
        self.judgement.doubts.extend(doubt);
    }

    /// A reason for a person to check that the points are not too high, if there is one.
    fn doubt(&self, groups: usize) -> Option<&'static str> {
        let findings = &self.judgement.findings;
        let in_group = |group| {
            findings
                .iter()
                .filter(move |it| it.game().is_some_and(|game| game.group == group))
        };
        let plays_wrongly = |&group: &usize| {
            in_group(group).any(|it| it.blamed_function().is_none() && !it.cause.is_only_text())
        };
        let (others, wrong) = (
            groups - TRANSCRIPTS,
            (TRANSCRIPTS..groups).filter(plays_wrongly).count(),
        );
        if wrong + HARDLY_ANY >= others && (0..TRANSCRIPTS).any(|it| in_group(it).next().is_none())
        {
            return Some("it passes a transcript, but hardly any other game");
        }
        (wrong > 0 && self.total() == self.most())
            .then_some("it has full points, but its game logic is faulty")
    }

    pub fn points(&self, weight: Weight) -> Points {
        let charges = self.charges.iter().filter(|it| it.item == weight.item);
        weight.points - charges.map(|it| it.points).sum()
    }

    pub fn total(&self) -> Points {
        self.weights.iter().map(|&weight| self.points(weight)).sum()
    }

    pub fn most(&self) -> Points {
        Weight::sum(&self.weights)
    }
}
