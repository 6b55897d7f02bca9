//! What a run will grade: which row each upload is for, and whether it is later than the row's.
//! Whatever could spoil a gradebook is refused here, before any file is changed.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::book::{Gradebook, Row};
use super::record::Record;
use super::shelf::STAMP;
use crate::grading::checksum::checksum;
use crate::grading::class::identity::{System, name_blackboard_users, runs};
use crate::grading::class::roster::Student;
use crate::grading::class::upload::{self, Unzip};
use crate::grading::rubric::Rubric;
use crate::grading::run::workspace::Workspace;
use crate::system::errors::describe;

#[derive(Default)]
pub struct Plan {
    pub rubric: Rubric,
    pub tasks: Vec<Task>,
    /// The entries that are older than what the gradebook has.
    pub outdated: Vec<String>,
}

#[derive(Default)]
pub struct Task {
    pub(super) old: Option<Record>,
    /// Whose and which work it is, with any warnings.
    pub(super) new: Record,
    /// The folder to grade.
    pub code: PathBuf,
    /// What needs a person if points are lost.
    pub(super) doubt: Option<String>,
}

/// Unpacks the student's upload into a folder of its own. What is wrong with it becomes a doubt.
pub fn unpack(student: Student, within: &Workspace, unzip: Unzip) -> Result<Task> {
    let mut task = Task::default();
    (task.code, task.doubt) = (within.new_folder()?, student.doubt);
    if let Err(error) = upload::unpack(&student.entries, &task.code, unzip) {
        let kind = error.downcast_ref().map(io::Error::kind);
        ensure!(kind != Some(ErrorKind::StorageFull), error);
        task.doubt = Some(describe(&error));
    }
    let line = |(name, sum)| format!("{name}/{sum}/");
    let list: String = upload::contents(&task.code).into_iter().map(line).collect();
    (task.new.identity, task.new.attempt) = (student.identity, student.attempt);
    task.new.uploads.push(checksum(list.as_bytes()));
    fs::write(task.code.join(STAMP), task.new.upload().to_string())?;
    task.new.warnings = student.warning.unwrap_or_default();
    Ok(task)
}

impl Gradebook {
    /// With no `uploads`, or with `flags` for another rubric, every row is graded again from its
    /// folder. `time` is when the uploads were downloaded, or nothing.
    pub fn plan(&self, mut uploads: Vec<Task>, time: &str, flags: Option<Rubric>) -> Result<Plan> {
        let (mut plan, rubric) = (Plan::default(), flags.or(self.rubric));
        plan.rubric = rubric.unwrap_or_default();
        let is_other_rubric = self.rubric.is_some_and(|old| old != plan.rubric);
        let is_for_all = uploads.is_empty() || is_other_rubric;
        self.require_same_assignment(&uploads)?;
        let mut known: Vec<_> = self.records().map(|row| row.identity.clone()).collect();
        let new = uploads.iter_mut().map(|task| &mut task.new.identity);
        name_blackboard_users(known.iter_mut().chain(new).collect());
        for mut task in uploads {
            task.new.downloaded = time.into();
            match self.find(&task.new) {
                Some(old) if !self.follow(old, &mut task) => {
                    plan.outdated.push(task.new.attempt.entry)
                }
                _ => plan.tasks.push(task),
            }
        }
        for old in self.records() {
            // Where a row does not say its rubric, its points may show that it was another.
            let mut items = plan.rubric.weights.iter().zip(old.points_and_total());
            let is_above = old.rubric.is_none() && items.any(|(item, got)| got > item.points);
            let mut planned = plan.tasks.iter().flat_map(|task| &task.old);
            if planned.any(|other| other.is_for(old)) {
            } else if is_for_all && self.shelf.has_code(old) {
                plan.tasks.push(self.again(old));
            } else if (is_other_rubric || is_above) && old.points.is_some() {
                let (entry, advice) = (&old.attempt.entry, "Give those, or the whole download");
                bail!("{entry} was graded with other flags, and its code is not here. {advice}");
            }
        }
        Ok(plan)
    }

    fn again(&self, old: &Record) -> Task {
        let mut task = Task::default();
        (task.old, task.new, task.code) = (Some(old.clone()), old.clone(), self.shelf.code(old));
        task.new.warnings.clear();
        task
    }

    /// Makes the task follow the row's record. False if the row has later work.
    fn follow(&self, old: &Record, task: &mut Task) -> bool {
        let (new, has_code) = (task.new.clone(), self.shelf.has_code(old));
        let (is_later, was_seen) = (
            new.attempt.is_later_than(&old.attempt),
            old.uploads.contains(&new.upload()),
        );
        let is_flat = has_code && is_flat_form(&new, &task.code, &self.shelf.code(old));
        let has_no_order = old.attempt.has_no_order_with(&new.attempt);
        if old.attempt.is_later_than(&new.attempt) {
            return false;
        } else if old.upload() == new.upload() || is_flat {
            let again = self.again(old);
            task.new = again.new;
            if has_code {
                (task.code, task.doubt) = (again.code, None);
            }
            if is_later || (new.identity.name != old.identity.name && !is_anonymous(&new)) {
                (task.new.identity, task.new.attempt) = (new.identity, new.attempt);
            }
        } else if was_seen && has_code && old.downloaded < new.downloaded {
            // The student went back to it, or the grader has copied an old download.
            *task = self.again(old);
            (task.new).warn("a new download has earlier work, which may belong in its folder");
        } else if was_seen && !is_later {
            return false;
        } else if (has_no_order || old.downloaded > new.downloaded)
            && old.identity.is(&new.identity)
        {
            let entry = &old.attempt.entry;
            (task.new).warn(&format!("it replaced {entry}, which may be later"));
        }
        task.new.uploads = [&old.uploads[..], &[task.new.upload()]].concat();
        task.new.uploads.dedup();
        task.new.downloaded = new.downloaded.max(old.downloaded.clone());
        task.old = Some(old.clone());
        true
    }

    /// Version 1 gave a row to each attempt and file, and a person may copy a row for a partner.
    fn find(&self, new: &Record) -> Option<&Record> {
        let fit = |row @ (_, old): &&Row| {
            let (is_same, entry) = (old.identity.is(&new.identity), &old.attempt.entry);
            let likeness = [is_same, !self.is_renamed(row), *entry == new.attempt.entry];
            (likeness, entry.contains("proj07"), old.attempt.rank)
        };
        let rows = self.rows.iter().filter(|row| are_one_student(&row.1, new));
        rows.rev().max_by_key(fit).map(|(_, record)| record)
    }

    fn require_same_assignment(&self, uploads: &[Task]) -> Result<()> {
        let (known, mut names_it) = (self.records().find_map(assignment), None);
        let (mut all, mut foreign) = (0, 0);
        for Task { new, code, .. } in uploads.iter().filter(|_| !self.rows.is_empty()) {
            let names = assignment(new).zip(known.as_ref());
            names_it = names_it.max(names.map(|(name, known)| name.starts_with(known)));
            let is_known = self
                .records()
                .any(|old| old.uploads.contains(&new.upload()));
            let is_ours = upload::is_this_project(code);
            all += usize::from(is_ours.is_some());
            foreign += usize::from(is_ours == Some(false) && !is_known);
        }
        let advice = "For another assignment, choose another --out";
        if let Some(name) = known.filter(|_| names_it == Some(false)) {
            let name = name.trim_end_matches('_');
            bail!("this gradebook is for the assignment {name}, and no entry is. {advice}");
        } else if 2 * foreign > all {
            bail!("{foreign} of {all} uploads hold no Project 07. Enter such by hand. {advice}");
        }
        Ok(())
    }
}

/// What names the assignment and then `_`, in the systems that have one.
fn assignment(record: &Record) -> Option<String> {
    let (identity, stem) = (&record.identity, &record.attempt.stem);
    match identity.system {
        System::D2l => Some(format!("{}_", runs(stem, char::is_numeric).get(1)?)),
        System::Blackboard => identity.key.strip_suffix(&identity.id).map(String::from),
        _ => None,
    }
}

fn are_one_student(old: &Record, new: &Record) -> bool {
    let (one, other) = (&old.identity, &new.identity);
    let has_its_entry = old.attempt.entry == new.attempt.entry;
    let has_its_work = old.uploads.contains(&new.upload());
    let has_its_file = old.attempt.rank.is_some() && old.attempt.rank == new.attempt.rank;
    // A name changes when anonymous work is revealed.
    let is_revealed = is_anonymous(old) != is_anonymous(new);
    match (one.system, other.system) {
        _ if one.is(other) => true,
        (System::Moodle, System::Moodle) => one.id == other.id && (has_its_work || is_revealed),
        (System::Canvas, System::Canvas) => has_its_file && is_revealed,
        // One entry can be read as a plain folder's in one run, and as a download's in another.
        (System::Plain, System::Plain) => false,
        (System::Plain, _) | (_, System::Plain) => has_its_entry,
        _ => has_its_entry && one.id.is_empty() && one.name == other.name,
    }
}

fn is_anonymous(record: &Record) -> bool {
    ["", "Participant"].contains(&&*record.identity.name)
}

/// Moodle's flat download has one file of each name.
fn is_flat_form(record: &Record, new: &Path, old: &Path) -> bool {
    let is_flat = record
        .attempt
        .entry
        .trim_end_matches('_')
        .contains("_assignsubmission_file_");
    let (new, old) = (upload::contents(new), upload::contents(old));
    let has_name = |(name, _): &(String, u32)| new.iter().any(|(own, _)| own == name);
    is_flat && new.is_subset(&old) && old.iter().all(has_name)
}
