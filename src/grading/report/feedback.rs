//! What `grade` tells one student: the points, then each cause, the costliest first.

use std::cmp::Reverse;

use super::gradescope::Test;
use super::sections::{self, Section};
use super::{Block, Context, Mark, Report};
use crate::grading::item::{Item, Weight};
use crate::grading::judge::finding::Cause;
use crate::grading::points::Points;
use crate::grading::rubric::{Charge, Grade};
use crate::system::english::listed;
use crate::system::escape::escape;
use crate::system::sort::sort_by_key;

pub fn report(grade: &Grade, context: &Context) -> Report {
    let row = |weight @ Weight { item, points }| {
        (
            mark(grade, weight),
            format!("{item:20}{:>5} of {points}", grade.points(weight)),
        )
    };
    let mut ending = Vec::from_iter(needs_a_person(grade));
    let (total, most) = (grade.total(), grade.most());
    ending.push(format!(
        "Total: {total} of {most}. Style is graded apart, by a person."
    ));
    ending.push(context.provenance.clone());
    Report {
        rows: grade.weights.map(row).into(),
        blocks: blocks(grade, context, None),
        remarks: grade.judgement.remarks.clone(),
        ending,
    }
}

/// A test for each item. The last one also has all that belongs to none.
pub fn gradescope_tests(grade: &Grade, context: &Context) -> Vec<Test> {
    let test = |weight @ Weight { item, points }| {
        let mut parts = Vec::from_iter(blocks(grade, context, Some(item)).iter().map(Block::plain));
        if item == Item::GameLogic {
            parts.extend(grade.judgement.remarks.iter().map(|it| escape(it)));
            parts.extend(needs_a_person(grade));
            parts.push(context.provenance.clone());
        }
        Test {
            name: item.to_string(),
            mark: mark(grade, weight),
            score: grade.points(weight),
            max_score: points,
            output: parts.join("\n"),
        }
    };
    grade.weights.map(test).into()
}

/// Each cause that the feedback names.
pub fn causes(grade: &Grade) -> Vec<Cause> {
    let told = grade.judgement.findings.iter().filter(|it| it.is_told());
    let mut causes = Vec::from_iter(told.map(|it| it.cause));
    sort_by_key(&mut causes, |&cause| cause as usize);
    causes.dedup();
    causes
}

/// Why the student needs a person, if they do.
pub fn note(grade: &Grade) -> Option<String> {
    let doubts = &grade.judgement.doubts;
    (!doubts.is_empty()).then(|| escape(&doubts.join("; ")))
}

fn needs_a_person(grade: &Grade) -> Option<String> {
    note(grade).map(|note| format!("This grade needs a person: {note}."))
}

fn mark(grade: &Grade, weight: Weight) -> Mark {
    match weight.points {
        // It cannot lose a point, so a pass would say nothing.
        Points::ZERO => Mark::Remark,
        most => Mark::of(grade.points(weight) == most),
    }
}

/// The blocks about one item, or about all.
fn blocks(grade: &Grade, context: &Context, item: Option<Item>) -> Vec<Block> {
    let findings = &grade.judgement.findings;
    let charges = Vec::from_iter(
        grade
            .charges
            .iter()
            .filter(|it| item.is_none_or(|item| it.item == item)),
    );
    let cost = |charges: &[&Charge], section: &Section| -> Points {
        let own = charges
            .iter()
            .filter(|it| section.findings.contains(&it.finding));
        own.map(|it| it.points).sum()
    };
    let mut sections = sections::gather(findings, 0..findings.len());
    sections.retain(|section| match item {
        Some(Item::GameLogic) if cost(&Vec::from_iter(&grade.charges), section) == Points::ZERO => {
            true
        }
        Some(_) => cost(&charges, section) > Points::ZERO,
        None => true,
    });
    for section in &mut sections {
        // The evidence is from a game or a function that cost points, if one did.
        sort_by_key(&mut section.findings, |&index| {
            !charges.iter().any(|it| it.finding == index)
        });
    }
    sort_by_key(&mut sections, |section| Reverse(cost(&charges, section)));

    let block = |section: &Section| {
        let (label, mark) = match cost(&charges, section) {
            Points::ZERO => ("remark".into(), Mark::Remark),
            cost => (format!("-{cost}"), Mark::Fail),
        };
        let mut body = section.body(findings, context);
        let own = Vec::from_iter(
            charges
                .iter()
                .copied()
                .filter(|it| section.findings.contains(&it.finding)),
        );
        if item.is_none() && own.iter().any(|it| findings[it.finding].game().is_some()) {
            body.push(format!("This costs points in {}.", items(&own)));
        }
        Block {
            mark,
            heading: format!("{label}  {}", section.heading(findings)),
            body,
        }
    };
    let mut blocks = Vec::from_iter(sections.iter().map(block).chain(knock_ons(grade, &charges)));
    sort_by_key(&mut blocks, |block| block.mark == Mark::Remark);
    blocks
}

/// What the games lose through faulty functions, in a line for each set of those.
fn knock_ons(grade: &Grade, charges: &[&Charge]) -> Vec<Block> {
    let through = |charge: &Charge| {
        grade.judgement.findings[charge.finding]
            .game()
            .map_or(&[][..], |it| &it.through)
    };
    let mut blocks = Vec::new();
    for (index, functions) in charges.iter().map(|it| through(it)).enumerate() {
        if !functions.is_empty() && charges[..index].iter().all(|it| through(it) != functions) {
            let same = Vec::from_iter(
                charges
                    .iter()
                    .copied()
                    .filter(|it| through(it) == functions),
            );
            let points: Points = same.iter().map(|it| it.points).sum();
            let (lost, functions) = (items(&same), listed(functions, "and"));
            let heading =
                format!("-{points}  The game goes wrong in {lost} because of {functions}.");
            blocks.push(Block {
                mark: Mark::Fail,
                heading,
                body: Vec::new(),
            });
        }
    }
    blocks
}

fn items(charges: &[&Charge]) -> String {
    let mut items = Vec::from_iter(charges.iter().map(|it| it.item));
    items.dedup();
    listed(&items, "and")
}
