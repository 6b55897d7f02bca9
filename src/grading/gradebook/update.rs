//! Entering results, and what a person should know about each.

use std::{fs, io};

use super::book::{Gradebook, Row, TYPED};
use super::merge;
use super::plan::{Plan, Task};
use super::record::{Record, point_columns};
use super::shelf::GRADEBOOK;
use super::summary::Summary;
use crate::grading::points::Points;
use crate::system::english::listed;

#[derive(Default)]
pub struct Graded {
    /// None if there was nothing to grade.
    pub points: Option<[Points; 8]>,
    pub causes: String,
    pub note: String,
    pub feedback: String,
}

impl Gradebook {
    /// Takes one result for each task, and writes every file. What they replace is kept.
    pub fn enter(&mut self, plan: Plan, results: Vec<Graded>) -> anyhow::Result<Summary> {
        let path = self.shelf.folder.join(GRADEBOOK);
        if path.exists() {
            fs::copy(&path, self.shelf.place_for(&path)?)?;
        }
        let (count, mut added, mut changed) = (results.len(), Vec::new(), Vec::new());
        self.rubric = Some(plan.rubric);
        for (mut task, graded) in plan.tasks.into_iter().zip(results) {
            let is_its = |record: &Record| task.old.as_ref().is_some_and(|old| old.is_for(record));
            let mut rows: Vec<_> = (0..self.rows.len()).collect();
            rows.retain(|&row| is_its(&self.rows[row].1));
            let old = rows.first().map(|&row| self.rows[row].clone());
            let entry = task.new.attempt.entry.clone();
            if rows.is_empty() {
                rows.push(self.rows.len());
                self.rows.push((self.sheet.add_row(), Record::default()));
                added.push(entry.clone());
            }
            task.new.rubric = Some(plan.rubric);
            let new = self.record(old.as_ref(), task, graded)?;
            let totals = old.and_then(|(_, old)| old.total()).zip(new.total());
            if let Some((before, now)) = totals.filter(|(a, b)| a != b) {
                changed.push(format!("{entry} ({before} to {now})"));
            }
            for row in rows {
                self.replace(row, new.clone());
            }
        }
        self.save()?;
        Ok(Summary::of_update(count, &added, &changed, &plan.outdated))
    }

    /// The new record, with its code and its feedback in their places.
    fn record(&mut self, row: Option<&Row>, task: Task, graded: Graded) -> io::Result<Record> {
        let may_stay = row.is_some_and(|row| !self.shelf.is_overtaken(&row.1, self.total(row)));
        let old = row.map(|(_, record)| record);
        let (mut new, shelf) = (task.new, &mut self.shelf);
        (new.points, new.causes, new.note) = (graded.points, graded.causes, graded.note);
        let is_full = new.total() == new.rubric.map(|rubric| rubric.most());
        new.warn(&task.doubt.filter(|_| !is_full).unwrap_or_default());
        let left = old.filter(|old| old.points.is_some() && new.points.is_none());
        let namesake = left.or(old.filter(|old| old.attempt.entry == new.attempt.entry));
        new.feedback_name = match namesake {
            Some(old) => old.feedback_name.clone(),
            None => shelf.new_name(&new.attempt.entry),
        };
        let old = &old.unwrap_or(&new).clone();
        shelf.put_code(&task.code, old, &new)?;
        if let Some(old) = left {
            (new.points, new.rubric, new.causes) = (old.points, old.rubric, old.causes.clone());
            new.feedback_checksum = old.feedback_checksum;
            new.note += "; the points are left as they were";
        } else {
            let text = format!("{}\n\n{}", new.attempt.entry, graded.feedback);
            shelf.put_text(&text, old, &mut new, may_stay)?;
        }
        Ok(new)
    }

    fn replace(&mut self, index: usize, mut new: Record) {
        let row @ (place, old) = &self.rows[index];
        if !old.attempt.entry.is_empty() && merge::is_new_upload(old, &new) {
            let mut typed = [point_columns(), TYPED.into()].concat();
            typed.retain(|column| self.typed(row, column).is_some());
            if !typed.is_empty() {
                let typed = listed(&typed, "and");
                new.warn(&format!("it is new work, so check your {typed}"));
            }
            // Where the rubric is unknown, so is whether a person typed the points.
            let is_of_note = |before: &Points| new.total() < Some(*before) || old.rubric.is_none();
            if let Some(before) = self.total(row).filter(is_of_note) {
                new.warn(&format!("the total was {before}"));
            }
        }
        merge::put(&mut self.sheet, *place, old, &mut new);
        self.rows[index].1 = new;
    }
}
