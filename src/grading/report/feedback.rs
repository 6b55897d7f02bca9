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

/// How three lines begin. Feedback that is handed back goes without them.
pub const TOTAL: &str = "Total: ";
pub const NOT_GRADED: &str = "Not graded: ";
pub const NEEDS_A_PERSON: &str = "This grade needs a person: ";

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
        "{TOTAL}{total} of {most}. Style is graded apart, by a person."
    ));
    ending.push(context.provenance.clone());
    Report {
        rows: grade
            .weights
            .into_iter()
            .filter(|it| it.points > Points::ZERO)
            .map(row)
            .collect(),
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
    let mut causes = Vec::from_iter(sections(grade).iter().map(|section| section.cause));
    causes.sort_by_key(|&cause| cause as usize);
    causes.dedup();
    causes
}

/// Why the student needs a person, if they do.
pub fn note(grade: &Grade) -> Option<String> {
    let doubts = &grade.judgement.doubts;
    (!doubts.is_empty()).then(|| escape(&doubts.join("; ")))
}

fn needs_a_person(grade: &Grade) -> Option<String> {
    note(grade).map(|note| format!("{NEEDS_A_PERSON}{note}."))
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
    let mut sections = sections(grade);
    let is_wanted = |charge: &&Charge| item.is_none_or(|item| charge.item == item);
    let mut blocks = Vec::new();
    // What a game loses through a function goes under that function's first heading.
    let mut told = Vec::new();
    for section in &mut sections {
        let mut charges = of_section(&grade.charges, section);
        // The evidence is from a game or a function that cost points, if one did.
        let is_charged = |index| {
            charges
                .iter()
                .copied()
                .filter(is_wanted)
                .any(|it| it.finding == index)
        };
        section
            .findings
            .sort_by_key(|it| (it.location.is_none(), !is_charged(it.index)));
        let mut body = section.body(context);
        if item.is_none()
            && section
                .findings
                .iter()
                .any(|it| it.finding.game().is_some())
            && !charges.is_empty()
        {
            body.push(format!("This costs points in {}.", items(&charges)));
        }
        for function in section
            .findings
            .iter()
            .filter_map(|it| it.finding.function())
        {
            let blames_it = |charge: &&Charge| {
                grade.judgement.findings[charge.finding].blamed_function() == Some(function)
            };
            let knock_ons = Vec::from_iter(grade.charges.iter().filter(blames_it));
            if !knock_ons.is_empty() && !told.contains(&function) {
                told.push(function);
                body.push(format!(
                    "Because of {function}, the game goes wrong too. That costs {}.",
                    amounts(&knock_ons)
                ));
                charges.extend(knock_ons);
            }
        }
        let mut to_come = of_section(&grade.charges_alone, section);
        to_come.retain(|alone| charges.iter().all(|it| it.item != alone.item));
        to_come.sort_by_key(|it| (it.item as usize, Reverse(it.points)));
        to_come.dedup_by_key(|it| it.item);
        if !to_come.is_empty() {
            body.push(format!(
                "Once the other mistakes are mended, this will cost {}.",
                amounts(&to_come)
            ));
        }

        let cost: Points = charges
            .iter()
            .copied()
            .filter(is_wanted)
            .map(|it| it.points)
            .sum();
        // Gradescope's last test has what costs nothing anywhere.
        if cost > Points::ZERO
            || item.is_none()
            || (charges.is_empty() && item == Some(Item::GameLogic))
        {
            let (label, mark) = match cost {
                Points::ZERO => ("remark".into(), Mark::Remark),
                _ => (format!("-{cost}"), Mark::Fail),
            };
            let heading = format!("{label}  {}", section.heading());
            blocks.push((
                cost,
                Block {
                    mark,
                    heading,
                    body,
                },
            ));
        }
    }
    blocks.sort_by_key(|(cost, _)| Reverse(*cost));
    blocks.into_iter().map(|(_, block)| block).collect()
}

/// The costliest first.
fn sections(grade: &Grade) -> Vec<Section<'_>> {
    let findings = &grade.judgement.findings;
    let mut sections = sections::gather(findings, &grade.locations, 0..findings.len());
    sections.sort_by_key(|section| {
        let charges = of_section(&grade.charges, section);
        Reverse(charges.iter().map(|it| it.points).sum::<Points>())
    });
    sections
}

fn of_section<'a>(charges: &'a [Charge], section: &Section) -> Vec<&'a Charge> {
    let is_its = |charge: &&Charge| section.findings.iter().any(|it| it.index == charge.finding);
    charges.iter().filter(is_its).collect()
}

fn items(charges: &[&Charge]) -> String {
    let mut items = Vec::from_iter(charges.iter().map(|it| it.item));
    items.dedup();
    listed(&items, "and")
}

/// As in `6 in test1 and 7 in test2`.
fn amounts(charges: &[&Charge]) -> String {
    let amount = |same: &[&Charge]| {
        let points: Points = same.iter().map(|it| it.points).sum();
        format!("{points} in {}", same[0].item)
    };
    listed(
        &Vec::from_iter(charges.chunk_by(|a, b| a.item == b.item).map(amount)),
        "and",
    )
}
