//! Entering results: which row each goes to, and what a person should know about it.

use std::collections::HashMap;

use super::record::Record;
use super::{Gradebook, Row, feedback, merge, twins};
use crate::grading::checksum::checksum;
use crate::grading::class::identity::{Attempt, Identity, System, name_blackboard_users};
use crate::grading::class::roster::Student;
use crate::grading::rubric::Rubric;
use crate::system::errors::describe;

pub struct Graded {
    pub record: Record,
    pub feedback: String,
}

#[derive(Default)]
pub struct Changes {
    pub updated: usize,
    /// The entries that got a new row.
    pub added: Vec<String>,
    /// Those whose total has changed, with the old and the new.
    pub regraded: Vec<String>,
    /// Those that are older than what the gradebook has.
    pub outdated: Vec<String>,
}

/// Of the rows that can be a student's, the best has the highest fit. Version 1 gave a row to each
/// attempt and file, and a person may copy a row for a partner.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    has_key: bool,
    is_not_renamed: bool,
    has_entry: bool,
    has_style: bool,
    is_proj07: bool,
    rank: Option<u64>,
}

impl Gradebook {
    /// What each student's row was graded with, or else most rows.
    pub fn rubrics(&self, students: &[Student]) -> Vec<Rubric> {
        let usual = self.usual_rubric().unwrap_or_default();
        let found = self.find(students.iter().map(|it| (&it.identity, &it.attempt)));
        let rubric = |index: Option<usize>| self.rows[index?].record.rubric;
        found
            .into_iter()
            .map(|it| rubric(it).unwrap_or(usual))
            .collect()
    }

    /// Writes each student's feedback, and changes the sheet in memory.
    pub fn enter(&mut self, mut results: Vec<Graded>) -> Changes {
        let records = self.rows.iter_mut().map(|it| &mut it.record);
        let records = records.chain(results.iter_mut().map(|it| &mut it.record));
        name_blackboard_users(records.map(|it| &mut it.identity).collect());
        let found = self.find(
            results
                .iter()
                .map(|it| (&it.record.identity, &it.record.attempt)),
        );
        let first_new = self.rows.len();
        // Whoever sent such a file may have given it any name.
        let is_lone_file = first_new > 0
            && matches!(&results[..], [only] if only.record.identity.system == System::Plain);
        let mut changes = Changes::default();
        for (result, index) in results.into_iter().zip(found) {
            let entry = result.record.attempt.entry.clone();
            let Some(index) = index else {
                changes.added.push(entry);
                let place = self.sheet.add_row();
                let record = Record::default();
                self.rows.push(Row { place, record });
                self.replace(self.rows.len() - 1, result, Vec::new());
                continue;
            };
            let old = &self.rows[index].record;
            if old.attempt.is_later_than(&result.record.attempt) {
                changes.outdated.push(entry);
                continue;
            }
            changes.updated += 1;
            let mut warnings = Vec::new();
            let totals = old.total().zip(result.record.total());
            if let Some((before, now)) = totals.filter(|(before, now)| before != now) {
                changes
                    .regraded
                    .push(format!("{entry} ({before} to {now})"));
                // Where the rubric is unknown, so is whether a person typed the points.
                if now < before && old.rubric == result.record.rubric {
                    warnings.push(format!("an earlier attempt got {before}"));
                } else if now < before || old.rubric.is_none() || is_lone_file {
                    warnings.push(format!("the total was {before}"));
                }
            }
            if old.attempt.entry != entry && old.attempt.has_no_order_with(&result.record.attempt) {
                warnings.push(format!(
                    "it replaced {}, which may be later",
                    old.attempt.entry
                ));
            }
            self.replace(index, result, warnings);
        }
        for (place, warning) in twins::among_new_rows(self, first_new, is_lone_file) {
            merge::warn(&mut self.sheet, place, &warning);
        }
        changes
    }

    /// The row that each student has. No row goes to two of them.
    fn find<'a>(
        &self,
        students: impl Iterator<Item = (&'a Identity, &'a Attempt)>,
    ) -> Vec<Option<usize>> {
        let mut by_key = HashMap::<_, Vec<usize>>::new();
        let mut by_entry = HashMap::<_, Vec<usize>>::new();
        for (index, Row { record, .. }) in self.rows.iter().enumerate() {
            by_key
                .entry(record.identity.whole_key())
                .or_default()
                .push(index);
            by_entry
                .entry(&record.attempt.entry)
                .or_default()
                .push(index);
        }
        let mut found = Vec::new();
        let mut pairs = Vec::new();
        for (student, (identity, attempt)) in students.enumerate() {
            found.push(None);
            let near = [
                by_key.get(&identity.whole_key()),
                by_entry.get(&attempt.entry),
            ];
            for &index in near.into_iter().flatten().flatten() {
                pairs.extend(
                    self.fit(&self.rows[index], identity, attempt)
                        .map(|fit| (fit, student, index)),
                );
            }
        }
        pairs.sort_by(|a, b| b.0.cmp(&a.0));
        let mut is_taken = vec![false; self.rows.len()];
        for (_, student, index) in pairs {
            if found[student].is_none() && !is_taken[index] {
                found[student] = Some(index);
                is_taken[index] = true;
            }
        }
        found
    }

    fn fit(&self, row: &Row, identity: &Identity, attempt: &Attempt) -> Option<Fit> {
        let Record {
            identity: own,
            attempt: own_attempt,
            ..
        } = &row.record;
        let is_same = own.whole_key() == identity.whole_key();
        // One entry can be read as a plain folder's in one run, and as a download's in another.
        let is_reread = match [own.system, identity.system].map(|it| it == System::Plain) {
            [false, false] => own.name == identity.name && own.id.is_empty(),
            [is_plain, is_other_plain] => is_plain != is_other_plain,
        };
        (is_same || is_reread).then(|| Fit {
            has_key: is_same,
            is_not_renamed: !self.is_renamed(row),
            has_entry: own_attempt.entry == attempt.entry,
            has_style: !self.cell(row, "style").is_empty(),
            is_proj07: own_attempt.entry.contains("proj07"),
            rank: own_attempt.rank,
        })
    }

    fn replace(&mut self, index: usize, result: Graded, mut warnings: Vec<String>) {
        let Graded {
            record: mut new,
            feedback,
        } = result;
        let Row { place, record: old } = self.rows[index].clone();
        if new.points.is_none()
            && (old.points.is_some() || !self.sheet.get(place, "total").is_empty())
        {
            new = Record {
                identity: new.identity,
                attempt: new.attempt,
                notes: new.notes + "; the points are left as they were",
                ..old.clone()
            };
        } else {
            new.feedback_name = match old.attempt.entry == new.attempt.entry {
                true => old.feedback_name.clone(),
                false => self.feedback_names.take(&new.attempt.entry),
            };
            new.feedback_checksum = Some(checksum(feedback.as_bytes()));
            let written = feedback::write(&self.folder, &old, &new.feedback_name, &feedback);
            warnings.extend(written.unwrap_or_else(|error| {
                Some(format!(
                    "cannot write the feedback: {}",
                    describe(&error.into())
                ))
            }));
        }
        merge::put(&mut self.sheet, place, &old, &new, warnings);
        self.rows[index].record = new;
    }
}
