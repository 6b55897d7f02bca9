//! One student's points, and the reasons for them.

use std::cmp::Reverse;

use crate::grading::item::{Item, Weight};
use crate::grading::points::Points;
use crate::grading::report::gradescope::Test;
use crate::grading::report::{Mark, Report};
use crate::system::sort::sort_by_key;

/// Something that went wrong, and what it cost.
pub struct Loss {
    pub item: Item,
    /// It starts with "should".
    pub what: String,
    pub cost: Points,
    pub explanation: String,
    /// Losses with the same cause are explained once.
    pub cause: String,
}

impl Loss {
    pub fn new(item: Item, what: &str, cost: Points, explanation: String) -> Loss {
        Loss {
            item,
            what: what.to_owned(),
            cost,
            cause: explanation.clone(),
            explanation,
        }
    }
}

pub struct Grade {
    pub weights: [Weight; 8],
    pub losses: Vec<Loss>,
    pub remarks: Vec<String>,
    /// Why a person should look at this grade, if one should.
    pub note: Option<String>,
}

impl Grade {
    pub fn points(&self, weight: Weight) -> Points {
        weight.points - self.losses_in(weight.item).map(|loss| loss.cost).sum()
    }

    pub fn total(&self) -> Points {
        self.weights.iter().map(|&weight| self.points(weight)).sum()
    }

    pub fn most(&self) -> Points {
        self.weights.iter().map(|weight| weight.points).sum()
    }

    pub fn report(&self) -> Report {
        let mut report = Report::default();
        for weight @ Weight { item, points: most } in self.weights {
            let row = format!("{item:20}{:>5} of {most}", self.points(weight));
            report.rows.push((self.mark(item), row));
        }
        report.sections = sections(&Vec::from_iter(&self.losses));
        report.remarks.clone_from(&self.remarks);
        let (total, most) = (self.total(), self.most());
        report.total = format!("Total: {total} of {most}. Style is graded apart, by a person.");
        report
    }

    pub fn gradescope_tests(&self) -> Vec<Test> {
        let test = |weight: Weight| {
            let mut parts = Vec::new();
            for (title, explanation) in sections(&Vec::from_iter(self.losses_in(weight.item))) {
                parts.push(format!("{title}\n{explanation}"));
            }
            if weight.item == Item::GameLogic {
                parts.extend_from_slice(&self.remarks);
            }
            Test {
                name: weight.item.to_string(),
                mark: self.mark(weight.item),
                score: self.points(weight),
                max_score: weight.points,
                output: parts.join("\n"),
            }
        };
        self.weights.into_iter().map(test).collect()
    }

    fn mark(&self, item: Item) -> Mark {
        Mark::of(self.losses_in(item).next().is_none())
    }

    fn losses_in(&self, item: Item) -> impl Iterator<Item = &Loss> {
        self.losses.iter().filter(move |loss| loss.item == item)
    }
}

/// Each cause once, the costliest first, under a line for each of its losses.
fn sections(losses: &[&Loss]) -> Vec<(String, String)> {
    let mut sections = Vec::new();
    for (index, first) in losses.iter().enumerate() {
        if losses[..index].iter().any(|loss| loss.cause == first.cause) {
            continue;
        }
        let same = Vec::from_iter(losses.iter().filter(|loss| loss.cause == first.cause));
        let line = |loss: &&&Loss| match loss.cost {
            Points::ZERO => format!("{} {}", loss.item, loss.what),
            cost => format!("{} {} (-{cost})", loss.item, loss.what),
        };
        let title = Vec::from_iter(same.iter().map(line)).join("\n");
        let cost: Points = same.iter().map(|loss| loss.cost).sum();
        sections.push((cost, title, first.explanation.clone()));
    }
    sort_by_key(&mut sections, |section| Reverse(section.0));
    sections
        .into_iter()
        .map(|(_, title, body)| (title, body))
        .collect()
}
