//! From findings to points. Nothing here runs a program or reads a clock.

use super::cases::TRANSCRIPTS;
use super::item::{Item, Weight};
use super::judge::Judgement;
use super::judge::finding::{Finding, Scope};
use super::points::Points;

/// A program that plays no more of the other groups rightly may just print the transcripts.
const HARDLY_ANY: usize = 2;

pub struct Rubric {
    pub weights: [Weight; 8],
    /// The most that a transcript loses if only its text is wrong.
    pub wording_cost: Option<Points>,
}

pub struct Grade {
    pub weights: [Weight; 8],
    pub judgement: Judgement,
    pub charges: Vec<Charge>,
}

/// What one finding, given by its index, takes from one item.
pub struct Charge {
    pub finding: usize,
    pub item: Item,
    pub points: Points,
}

impl Rubric {
    /// `groups` is the number of groups of games, which share the points of `game_logic`.
    pub fn grade(&self, judgement: Judgement, groups: usize) -> Grade {
        let (findings, mut charges) = (&judgement.findings, Vec::new());
        for Weight {
            item,
            points: weight,
        } in self.weights
        {
            // Each charge is a step in a running total, so that rounding loses nothing.
            let mut lost = Points::ZERO;
            let mut charge = |finding, total: Points| {
                let points = total - std::mem::replace(&mut lost, total);
                charges.extend((points > Points::ZERO).then_some(Charge {
                    finding,
                    item,
                    points,
                }));
            };
            let spoiler = |group, test: fn(&Finding) -> bool| {
                findings
                    .iter()
                    .position(|it| it.game().is_some_and(|game| game.group == group) && test(it))
            };
            let in_the_game = |finding: &Finding| !finding.cause.is_only_text();
            if let Some(finding) = findings
                .iter()
                .position(|it| matches!(it.scope, Scope::File))
            {
                charge(finding, weight);
            } else if let Some(group) = TRANSCRIPT_ITEMS.iter().position(|&it| it == item) {
                match (spoiler(group, in_the_game), spoiler(group, |_| true)) {
                    (Some(finding), _) => charge(finding, weight),
                    (_, Some(finding)) => {
                        charge(finding, self.wording_cost.unwrap_or(weight).min(weight))
                    }
                    _ => {}
                }
            } else if item == Item::GameLogic {
                let spoilers = (0..groups).filter_map(|group| spoiler(group, in_the_game));
                for (count, finding) in (1..).zip(spoilers) {
                    charge(finding, weight.share(count, groups));
                }
            } else {
                let mut price = Points::ZERO;
                for (index, finding) in findings.iter().enumerate() {
                    price = price + finding.price(item);
                    charge(index, price.rescaled(item.handout_points(), weight));
                }
            }
        }
        let mut grade = Grade {
            weights: self.weights,
            judgement,
            charges,
        };
        let doubt = grade.doubt(groups);
        grade.judgement.doubts.extend(doubt.map(String::from));
        grade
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
        let plays_wrongly =
            |&group: &usize| in_group(group).any(|it| it.is_told() && !it.cause.is_only_text());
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
        self.weights.iter().map(|weight| weight.points).sum()
    }
}
