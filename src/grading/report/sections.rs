//! Findings, gathered so that each mistake is told once.

use super::{Context, evidence, lines, scenes};
use crate::grading::judge::finding::{Blame, Cause, Finding};
use crate::grading::locate::Location;

/// A section tells more of its findings for as long as it stays within this many lines.
const MOST_LINES: usize = 24;

/// The findings that one edit mends, or else those of one cause. The first gives the heading.
pub struct Section<'a> {
    pub cause: Cause,
    pub findings: Vec<Located<'a>>,
}

#[derive(Clone, Copy)]
pub struct Located<'a> {
    pub index: usize,
    pub finding: &'a Finding,
    pub location: Option<&'a Location>,
}

/// Leaves out what a function is to blame for, as that function has its own finding.
pub fn gather<'a>(
    findings: &'a [Finding],
    locations: &'a [Option<Location>],
    chosen: impl Iterator<Item = usize>,
) -> Vec<Section<'a>> {
    let mut sections = Vec::<Section>::new();
    for index in chosen.filter(|&index| findings[index].blamed_function().is_none()) {
        let located = Located {
            index,
            finding: &findings[index],
            location: locations.get(index).and_then(Option::as_ref),
        };
        let cause = match located.finding.cause {
            Cause::Unexplained if located.proof().is_some() => Cause::OneLine,
            cause => cause,
        };
        match sections
            .iter_mut()
            .find(|section| section.findings[0].goes_with(located))
        {
            Some(section) => {
                if section.cause != cause {
                    section.cause = Cause::OneLine;
                }
                section.findings.push(located);
            }
            None => sections.push(Section {
                cause,
                findings: vec![located],
            }),
        }
    }
    sections
}

impl<'a> Located<'a> {
    fn proof(self) -> Option<&'a Location> {
        self.location.filter(|it| matches!(it, Location::Proved(_)))
    }

    fn goes_with(self, other: Located) -> bool {
        let cause = self.finding.cause;
        if self.proof().is_some() || other.proof().is_some() {
            return self.proof() == other.proof();
        }
        // What is unexplained in two functions is not known to be one mistake.
        cause == other.finding.cause
            && (cause != Cause::Unexplained || self.finding.function() == other.finding.function())
    }

    /// Whether it adds nothing to a finding of the same section.
    fn repeats(self, told: Located) -> bool {
        self.proof().is_some()
            || self.finding.is_like(told.finding)
            || (self.location.is_some()
                && self.location == told.location
                && self.finding.cause == Cause::ExtraOutput)
    }
}

impl Section<'_> {
    pub fn heading(&self) -> String {
        let claim = &self.findings[0].finding.claim;
        match self.cause {
            Cause::Unexplained => claim.clone(),
            cause if self.is_list_of_stubs() => {
                format!("These functions are still to write  [{cause}]")
            }
            cause => format!("{claim}  [{cause}]"),
        }
    }

    fn is_list_of_stubs(&self) -> bool {
        let first = self.findings[0].finding;
        self.cause == Cause::Stub
            && self
                .findings
                .iter()
                .any(|it| it.finding.claim != first.claim)
    }

    /// Each different finding with its line, and with its evidence for as long as there is room.
    pub fn body(&self, context: &Context) -> Vec<String> {
        let mut body = Vec::new();
        let mut told = Vec::<Located>::new();
        let mut untold = 0;
        for &located @ Located {
            finding, location, ..
        } in &self.findings
        {
            if told.iter().any(|&other| located.repeats(other)) {
                continue;
            }
            let mut short = Vec::from_iter(told.first().map(|first| {
                match first.finding.claim == finding.claim {
                    true => "Also:".to_owned(),
                    false => format!("Also: {}.", finding.claim),
                }
            }));
            short.extend(lines::before(&finding.place, location));
            let mut long = [
                short.clone(),
                evidence::explain(finding),
                lines::after(location),
            ]
            .concat();
            if finding
                .game()
                .is_some_and(|game| game.blame == Blame::Hidden)
            {
                long.push("You will see this only once your functions are right.".into());
            }
            long.extend(
                finding
                    .scene()
                    .map(|scene| scenes::reproduction(scene, &context.command)),
            );
            if self.is_list_of_stubs() {
                body.push(
                    finding
                        .place
                        .as_deref()
                        .map_or(finding.claim.clone(), lines::quoted),
                );
            } else if told.is_empty() || body.len() + long.len() < MOST_LINES {
                body.extend(long);
            } else if finding.function().is_some() {
                body.extend(short);
            } else {
                untold += 1;
            }
            told.push(located);
        }
        if untold > 0 {
            body.push(format!(
                "Mend these, and run this again to see {untold} more."
            ));
        }
        body
    }
}
