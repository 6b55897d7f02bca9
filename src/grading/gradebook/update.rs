//! Entering results: which row each goes to, and what a person should know about it.

use std::collections::HashMap;

use super::record::Record;
use super::{Gradebook, Row, commonest, feedback, merge, twins};
use crate::grading::class::identity::{Attempt, Identity, System, name_blackboard_users};
use crate::grading::class::roster::Student;
use crate::grading::rubric::Rubric;
use crate::system::checksum::checksum;
use crate::system::errors::describe;
use crate::system::sort::sort_by;

pub struct Graded {
    pub record: Record,
    pub feedback: String,
}

#[derive(Default)]
pub struct Changes {
    pub updated: usize,
    pub added: usize,
    /// The entries that are older than what the gradebook has.
    pub outdated: Vec<String>,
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
        let came_alone = results.len() == 1 && first_new > 0;
        let mut changes = Changes::default();
        for (result, index) in results.into_iter().zip(found) {
            match index {
                Some(index)
                    if self.rows[index]
                        .record
                        .attempt
                        .is_later_than(&result.record.attempt) =>
                {
                    changes.outdated.push(result.record.attempt.entry);
                }
                Some(index) => {
                    changes.updated += 1;
                    self.replace(index, result);
                }
                None => {
                    changes.added += 1;
                    let place = self.sheet.add_row();
                    let record = Record::default();
                    self.rows.push(Row { place, record });
                    self.replace(self.rows.len() - 1, result);
                }
            }
        }
        let mut warnings = HashMap::new();
        let usual = commonest(self.rows.iter().map(|it| it.record.identity.system));
        for Row { place, record } in &self.rows[first_new..] {
            let system = record.identity.system;
            if Some(system) != usual || (came_alone && system == System::Plain) {
                let warning =
                    "it did not come with the others, so its student may have another row";
                warnings.insert(*place, warning.to_owned());
            }
        }
        warnings.extend(twins::warnings(self, first_new));
        for (place, warning) in warnings {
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
        sort_by(&mut pairs, &|a, b| b.0.cmp(&a.0));
        let mut is_taken = vec![false; self.rows.len()];
        for (_, student, index) in pairs {
            if found[student].is_none() && !is_taken[index] {
                found[student] = Some(index);
                is_taken[index] = true;
            }
        }
        found
    }

    /// Of the rows that can be a student's, the best has the highest fit. Version 1 gave a row to
    /// each attempt and file, and a person may copy a row for a partner.
    fn fit(
        &self,
        row: &Row,
        identity: &Identity,
        attempt: &Attempt,
    ) -> Option<([bool; 5], Option<u64>)> {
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
        let signs = [
            is_same,
            merge::shows(self.cell(row, "student"), &own_attempt.entry),
            own_attempt.entry == attempt.entry,
            !self.cell(row, "style").is_empty(),
            own_attempt.entry.contains("proj07"),
        ];
        (is_same || is_reread).then_some((signs, own_attempt.rank))
    }

    fn replace(
        &mut self,
        index: usize,
        Graded {
            record: mut new,
            feedback,
        }: Graded,
    ) {
        let Row { place, record: old } = self.rows[index].clone();
        let mut warnings = Vec::new();
        let is_same_entry = old.attempt.entry == new.attempt.entry;
        let is_new_row = old.attempt.entry.is_empty();
        if let Some((before, now)) = old.total().zip(new.total()) {
            let is_only_reweighed =
                is_same_entry && old.rubric.is_some() && old.rubric != new.rubric;
            if now < before && !is_only_reweighed {
                warnings.push(format!("an earlier attempt got {before}"));
            }
        }
        if !is_new_row && !is_same_entry && old.attempt.has_no_order_with(&new.attempt) {
            warnings.push(format!(
                "it replaced {}, which may be later",
                old.attempt.entry
            ));
        }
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
            new.feedback_name = match is_same_entry {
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
