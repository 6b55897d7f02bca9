//! What `check` tells: the groups that pass, then each cause.

use super::gradescope::Test;
use super::{Block, Context, Mark, Report, sections};
use crate::grading::cases::game::Group;
use crate::grading::judge::Judgement;
use crate::grading::points::Points;
use crate::grading::run::games::Games;
use crate::system::english::{counted, listed};
use crate::system::escape::escape;

pub struct Checked<'a> {
    pub groups: &'a [Group],
    pub games: &'a Games,
    pub judgement: &'a Judgement,
    pub context: &'a Context,
}

impl Checked<'_> {
    pub fn report(&self) -> Report {
        let row = |(index, group): (usize, &Group)| {
            (
                self.mark(index),
                format!("{} ({})", group.name, self.tally(index)),
            )
        };
        let rows = Vec::from_iter(self.groups.iter().enumerate().map(row));
        let passed = rows.iter().filter(|row| row.0 == Mark::Pass).count();
        Report {
            blocks: self.blocks(&Vec::from_iter(0..self.judgement.findings.len())),
            remarks: self.judgement.remarks.clone(),
            ending: vec![format!("{passed} of {} groups passed.", rows.len())],
            rows,
        }
    }

    /// `shares` are each group's name and points. The last test also has the remarks.
    pub fn gradescope_tests(&self, shares: Vec<(String, Points)>) -> Vec<Test> {
        let test = |(group, (name, max_score)): (usize, (String, Points))| {
            let mark = self.mark(group);
            let mut parts =
                vec![self.tally(group) + if mark == Mark::Pass { " passed." } else { "." }];
            parts.extend(
                self.blocks(&self.findings_in(group))
                    .iter()
                    .map(Block::plain),
            );
            if group + 1 == self.groups.len() {
                parts.extend(self.judgement.remarks.iter().map(|it| escape(it)));
            }
            let score = if mark == Mark::Pass {
                max_score
            } else {
                Points::ZERO
            };
            Test {
                name,
                mark,
                score,
                max_score,
                output: parts.join("\n"),
            }
        };
        shares.into_iter().enumerate().map(test).collect()
    }

    fn findings_in(&self, group: usize) -> Vec<usize> {
        let findings = &self.judgement.findings;
        (0..findings.len())
            .filter(|&it| findings[it].game().is_some_and(|game| game.group == group))
            .collect()
    }

    fn mark(&self, group: usize) -> Mark {
        Mark::of(self.findings_in(group).is_empty())
    }

    /// As in `2 of 10 cases failed`.
    fn tally(&self, group: usize) -> String {
        let findings = self.findings_in(group).into_iter();
        let mut failed =
            Vec::from_iter(findings.filter_map(|it| self.judgement.findings[it].game()?.case));
        failed.dedup();
        let cases = counted(self.games[group].len(), "case");
        match (
            failed.len(),
            self.games[group].iter().filter(|it| it.is_empty()).count(),
        ) {
            (0, 0) => cases,
            (0, _) => format!("{cases} not run, as the program always hangs"),
            (failed, 0) => format!("{failed} of {cases} failed"),
            (failed, left) => format!("{failed} of {cases} failed, {left} not run"),
        }
    }

    /// Faults of the game come before those of its text.
    fn blocks(&self, chosen: &[usize]) -> Vec<Block> {
        let findings = &self.judgement.findings;
        let mut sections = sections::gather(findings, &[], chosen.iter().copied());
        sections.sort_by_key(|section| section.cause.is_only_text());
        let block = |section: &sections::Section| {
            let groups = section.findings.iter().filter_map(|it| it.finding.game());
            let mut names = Vec::from_iter(groups.map(|game| &self.groups[game.group].name));
            names.dedup();
            let mut body = section.body(self.context);
            body.push(match names.len() {
                count if count == self.groups.len() => "This fails every group.".to_owned(),
                count @ 5.. => format!("This fails {count} groups."),
                _ => format!("This fails {}.", listed(&names, "and")),
            });
            Block {
                mark: Mark::Fail,
                heading: section.heading(),
                body,
            }
        };
        sections.iter().map(block).collect()
    }
}
