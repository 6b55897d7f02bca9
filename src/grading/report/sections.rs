//! Findings, gathered so that each cause is told once.

use super::{Context, evidence};
use crate::grading::judge::finding::{Cause, Finding};

/// With the table and the last lines, a report on one cause stays within 45 lines.
const MOST_LINES: usize = 24;

/// The findings of one cause, by their indices. The first gives the heading.
pub struct Section {
    pub cause: Cause,
    pub findings: Vec<usize>,
}

/// Leaves out what a function is to blame for, as that function has its own finding.
pub fn gather(findings: &[Finding], chosen: impl Iterator<Item = usize>) -> Vec<Section> {
    let mut sections = Vec::<Section>::new();
    for index in chosen {
        let finding @ &Finding { cause, .. } = &findings[index];
        // What is unexplained in two functions is not known to be one mistake.
        let is_its = |section: &&mut Section| {
            let first = &findings[section.findings[0]];
            section.cause == cause
                && (cause != Cause::Unexplained || first.function() == finding.function())
        };
        match sections.iter_mut().find(is_its) {
            _ if !finding.is_told() => {}
            Some(section) => section.findings.push(index),
            None => sections.push(Section {
                cause,
                findings: vec![index],
            }),
        }
    }
    sections
}

impl Section {
    pub fn heading(&self, findings: &[Finding]) -> String {
        let first = &findings[self.findings[0]];
        let claim = match self.cause {
            Cause::Stub if self.is_of_several(findings) => "These functions are still to write",
            _ => &first.claim,
        };
        format!("{claim}  [{}]", self.cause)
    }

    fn is_of_several(&self, findings: &[Finding]) -> bool {
        self.findings
            .iter()
            .any(|&it| findings[it].claim != findings[self.findings[0]].claim)
    }

    /// Each different finding with its line, and with its evidence for as long as there is room.
    pub fn body(&self, findings: &[Finding], context: &Context) -> Vec<String> {
        let (mut lines, mut told, mut untold) = (Vec::new(), Vec::<&Finding>::new(), 0);
        for finding in self.findings.iter().map(|&index| &findings[index]) {
            if told.iter().any(|other| is_repeat(finding, other)) {
                continue;
            }
            let mut short =
                Vec::from_iter(
                    told.first()
                        .map(|first| match first.claim == finding.claim {
                            true => "Also:".to_owned(),
                            false => format!("Also: {}.", finding.claim),
                        }),
                );
            short.extend(evidence::source_line(&finding.place));
            let mut long = [short.clone(), evidence::explain(finding, context)].concat();
            // For differences of text, one command is enough to see how to run the others.
            let scene = finding
                .scene()
                .filter(|_| told.is_empty() || !finding.cause.is_only_text());
            long.extend(scene.map(|it| format!("Reproduce: {}", context.feeding(&it.input))));
            if self.cause == Cause::Stub && self.is_of_several(findings) {
                lines.push(evidence::source_line(&finding.place).unwrap_or(finding.claim.clone()));
            } else if told.is_empty() || lines.len() + long.len() < MOST_LINES {
                lines.extend(long);
            } else if finding.function().is_some() {
                lines.extend(short);
            } else {
                untold += 1;
            }
            told.push(finding);
        }
        lines.extend(
            (untold > 0).then(|| format!("Mend these, and run this again to see {untold} more.")),
        );
        lines
    }
}

fn is_repeat(a: &Finding, b: &Finding) -> bool {
    // The same mistake shows for either colour, and in each row of a board.
    let text = |finding: &Finding| {
        let difference = finding.difference()?;
        let line = difference
            .expected
            .as_ref()
            .or(difference.actual.as_ref())?;
        let general = line.replace("white", "black").replace(char::is_numeric, "");
        Some(if line.contains('|') {
            "|".into()
        } else {
            general
        })
    };
    match (a.failure(), b.failure(), text(a), text(b)) {
        (Some(first), Some(second), ..) => {
            first.place == second.place && (a.place.is_some() || first == second)
        }
        (.., Some(first), Some(second)) => {
            first == second
                || (a.cause != Cause::Wording && a.place.is_some() && a.place == b.place)
        }
        _ => a.claim == b.claim || (a.game().is_some() && b.game().is_some()),
    }
}
