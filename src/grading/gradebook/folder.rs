//! The folder that a class is graded into: the gradebook, the summary and each student's feedback.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::grading::class::entry_names::is_later;
use crate::grading::gradebook::merge::{self, ResultCells};
use crate::grading::gradebook::sheet::Sheet;
use crate::grading::gradebook::summary::Changes;
use crate::grading::gradebook::{self, Graded};
use crate::system::errors::describe;
use crate::system::files;

pub const GRADEBOOK: &str = "gradebook.csv";
pub const SUMMARY: &str = "summary.txt";
/// The gradebook as we wrote it, without what anyone has typed since.
const OUR_COPY: &str = ".gradebook-as-written.csv";
/// A column of that copy: the flags that each row was graded with.
const FLAGS: &str = "flags";
const GRADEBOOK_LIMIT_KIB: u64 = 64 * 1024;

pub struct Out {
    folder: PathBuf,
    pub gradebook: Sheet,
    our_copy: Sheet,
    /// The names of the files that this run has written, in lower case.
    taken: HashSet<String>,
}

impl Out {
    pub fn without_gradebook(folder: &Path) -> anyhow::Result<Out> {
        let path = folder.join(GRADEBOOK);
        let advice =
            "It may hold style points, so grade into it with --update, or choose another --out";
        ensure!(
            path.symlink_metadata().is_err(),
            "{} exists. {advice}",
            path.display()
        );
        Ok(Out::new(folder, gradebook::empty(), gradebook::empty()))
    }

    pub fn with_gradebook(folder: &Path) -> anyhow::Result<Out> {
        let read =
            |name| gradebook::decode(&files::read_bytes(&folder.join(name), GRADEBOOK_LIMIT_KIB)?);
        let path = folder.join(GRADEBOOK);
        let cannot_update = || format!("cannot update {}", path.display());
        let gradebook = read(GRADEBOOK).with_context(cannot_update)?;
        // On Windows this fails while a spreadsheet has it open, which is best known before grading.
        fs::File::options()
            .append(true)
            .open(&path)
            .with_context(cannot_update)?;
        let our_copy = read(OUR_COPY).unwrap_or_else(|_| gradebook::empty());
        Ok(Out::new(folder, gradebook, our_copy))
    }

    fn new(folder: &Path, gradebook: Sheet, our_copy: Sheet) -> Out {
        Out {
            folder: folder.to_owned(),
            gradebook,
            our_copy,
            taken: HashSet::from([SUMMARY.to_owned()]),
        }
    }

    /// Writes each student's feedback, and then the gradebook. `flags` set the rubric.
    pub fn write(&mut self, results: Vec<Graded>, flags: &str) -> anyhow::Result<Changes> {
        let [rows, our_rows] =
            [&self.gradebook, &self.our_copy].map(|it| gradebook::find(it, &results));
        let mut changes = Changes::default();
        self.our_copy.add_columns(&[FLAGS.to_owned()]);
        for ((result, row), our_row) in results.into_iter().zip(rows).zip(our_rows) {
            match row {
                Some(row) if is_later(self.gradebook.get(row, "student"), &result.student) => {
                    changes.outdated.push(result.student);
                    continue;
                }
                Some(_) => changes.updated += 1,
                None => changes.added += 1,
            }
            let our_row = self.enter(result, row, our_row);
            self.our_copy.set(our_row, FLAGS, flags.to_owned());
        }
        let mut all_flags = (0..self.our_copy.rows.len()).map(|row| self.our_copy.get(row, FLAGS));
        changes.other_flags = all_flags.find(|it| *it != flags.trim()).map(String::from);
        let path = self.folder.join(GRADEBOOK);
        files::write_atomically(&path, &self.gradebook.encode()?)
            .with_context(|| format!("cannot write {}", path.display()))?;
        // Our copy is not worth failing for: without it, the next update guesses what was typed.
        let _ = files::write_atomically(&self.folder.join(OUR_COPY), &self.our_copy.encode()?);
        Ok(changes)
    }

    /// Returns the student's row in our copy.
    fn enter(&mut self, mut result: Graded, row: Option<usize>, our_row: Option<usize>) -> usize {
        let earlier_entry = row.map(|row| self.gradebook.get(row, "student").to_owned());
        if let Some(entry) = earlier_entry.filter(|_| result.points.is_some()) {
            self.set_feedback_aside(&entry, &result.student);
        }
        if let Err(error) = self.write_feedback(&result) {
            result.notes.push(format!(
                "cannot write the feedback: {}",
                describe(&error.into())
            ));
        }
        let row = row.unwrap_or_else(|| self.gradebook.add_row());
        let ours = match our_row {
            Some(our_row) => ResultCells::of(&self.our_copy, our_row),
            None => ResultCells::likely(&self.gradebook, row),
        };
        merge::put(&mut self.gradebook, row, &result, &ours);

        let our_row = our_row.unwrap_or_else(|| self.our_copy.add_row());
        let ours = ResultCells::of(&self.our_copy, our_row);
        merge::put(&mut self.our_copy, our_row, &result, &ours);
        our_row
    }

    /// So that nobody hands back the feedback on an earlier attempt.
    fn set_feedback_aside(&self, earlier: &str, entry: &str) {
        let name = format!("{earlier}.txt");
        let is_ours = Path::new(&name).file_name().is_some_and(|it| *it == *name);
        if is_ours && earlier != entry && !self.taken.contains(&name.to_lowercase()) {
            let _ = fs::rename(self.folder.join(&name), self.folder.join(name + ".old"));
        }
    }

    /// No two files get the same name, even where letter case does not count.
    fn write_feedback(
        &mut self,
        Graded {
            student, feedback, ..
        }: &Graded,
    ) -> io::Result<()> {
        let (mut name, mut number) = (format!("{student}.txt"), 1);
        while !self.taken.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{student}.txt.{number}");
        }
        let path = self.folder.join(name);
        path.metadata()
            .map_or(Ok(()), |it| files::require_ordinary(&it))?;
        fs::write(path, feedback)
    }
}
