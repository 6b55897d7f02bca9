//! What lies beside the gradebook: each student's feedback and code, and whatever an update has replaced.

use std::collections::HashSet;
use std::io::{ErrorKind, Result};
use std::path::{Path, PathBuf};
use std::{fs, iter};

use super::record::Record;
use crate::grading::checksum::checksum;
use crate::grading::points::Points;
use crate::grading::report::feedback::TOTAL;
use crate::system::{files, folders};

pub const GRADEBOOK: &str = "gradebook.csv";
pub const SUMMARY: &str = "summary.txt";
pub const WORK: &str = "work";
const EARLIER: &str = "earlier";
/// In a student's folder: the checksum of the upload, and any time at which it was downloaded.
const LABEL: &str = ".upload";
const FEEDBACK_LIMIT_KIB: u64 = 16 * 1024;
/// File systems take 255, and the name may grow.
const NAME_BYTES: usize = 230;

pub struct Shelf {
    pub folder: PathBuf,
    /// Of the feedback files, in lower case, as on some systems letter case does not count.
    pub names: HashSet<String>,
    /// The numbered folder of this run, once it has one.
    earlier: Option<PathBuf>,
}

impl Shelf {
    pub fn new(folder: &Path) -> Shelf {
        Shelf {
            folder: folder.to_owned(),
            names: HashSet::from([SUMMARY.into()]),
            earlier: None,
        }
    }

    pub fn new_name(&mut self, entry: &str) -> String {
        let mut stem = entry.trim_start_matches('.').replace(['/', '\\'], "_");
        while stem.len() > NAME_BYTES {
            stem.pop();
        }
        let numbered = (2..).map(|number| format!("{stem}.txt.{number}"));
        let mut names = iter::once(format!("{stem}.txt")).chain(numbered);
        let is_free = |name: &String| self.names.insert(name.to_lowercase());
        names.find(is_free).unwrap_or_default()
    }

    pub fn code(&self, record: &Record) -> PathBuf {
        let name = record.feedback_name.trim_start_matches('.');
        let name = name.strip_suffix(".txt").unwrap_or(name);
        self.folder.join(WORK).join(name)
    }

    /// When the row's upload was downloaded, or nothing. None unless its folder is for that upload.
    pub fn downloaded(&self, record: &Record) -> Option<String> {
        let label = fs::read_to_string(self.code(record).join(LABEL)).ok()?;
        let time = label.strip_prefix(&format!("{} ", record.uploads.last()?));
        time.map(String::from)
    }

    /// Where a file or a folder of the shelf goes in this run's numbered folder.
    pub fn place_for(&mut self, path: &Path) -> Result<PathBuf> {
        let numbered = (1..).map(|number: u32| self.folder.join(EARLIER).join(number.to_string()));
        let free = || numbered.into_iter().find(|folder| !folder.exists());
        let earlier = self.earlier.take().or_else(free).unwrap_or_default();
        let place = earlier.join(path.strip_prefix(&self.folder).unwrap_or(path));
        fs::create_dir_all(place.parent().unwrap_or(&earlier))?;
        self.earlier = Some(earlier);
        Ok(place)
    }

    pub fn put_aside(&mut self, path: &Path) -> Result<()> {
        if path.symlink_metadata().is_ok() {
            fs::rename(path, self.place_for(path)?)?;
        }
        Ok(())
    }

    /// Makes `code` the folder of the new record.
    pub fn put_code(&mut self, code: &Path, old: Option<&Record>, new: &Record) -> Result<()> {
        for record in old.into_iter().chain([new]) {
            if self.code(record) != code {
                self.put_aside(&self.code(record))?;
            }
        }
        fs::create_dir_all(self.folder.join(WORK))?;
        fs::rename(code, self.code(new))
    }

    /// What a person has edited stays for as long as our own text does.
    pub fn put_text(&mut self, text: &str, old: Option<&Record>, new: &mut Record) -> Result<()> {
        new.feedback_checksum = Some(checksum(text.as_bytes()));
        let is_edited = old.is_some_and(|old| self.is_edited(old, None) == Some(true));
        let is_same = old.is_some_and(|old| old.feedback_checksum == new.feedback_checksum);
        let present = self.feedback(new).ok().flatten().unwrap_or_default();
        if present == text || (is_edited && is_same) {
            return Ok(());
        } else if is_edited {
            new.warn("its feedback had been edited, and is now in the folder earlier");
        }
        for record in old.into_iter().chain([&*new]) {
            self.put_aside(&self.folder.join(&record.feedback_name))?;
        }
        files::write_atomically(&self.folder.join(&new.feedback_name), text.as_bytes())
    }

    /// None if there is no such file.
    pub fn feedback(&self, record: &Record) -> Result<Option<String>> {
        match files::read_text(&self.folder.join(&record.feedback_name), FEEDBACK_LIMIT_KIB) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            text => text.map(Some),
        }
    }

    /// Whether the row's feedback has been changed, but still tells a total of ours or the one `shown`.
    /// None if it tells another, or has been put aside: then a later run has graded the student.
    pub fn is_edited(&self, record: &Record, shown: Option<Points>) -> Option<bool> {
        let Ok(Some(text)) = self.feedback(record) else {
            let runs = folders::entries(&self.folder.join(EARLIER)).unwrap_or_default();
            let has_it = |run: &PathBuf| run.join(&record.feedback_name).exists();
            return (!runs.iter().any(has_it)).then_some(false);
        };
        let is_other = |sum| sum != checksum(text.as_bytes()) && !text.is_empty();
        let is_edited = record.feedback_checksum.is_some_and(is_other);
        let line = text.lines().find_map(|line| line.strip_prefix(TOTAL));
        let total = line.and_then(|line| line.split(' ').next()?.parse().ok());
        (!is_edited || [None, record.total(), shown].contains(&total)).then_some(is_edited)
    }
}

pub fn label(code: &Path, upload: u32, downloaded: &str) -> Result<()> {
    fs::write(code.join(LABEL), format!("{upload} {downloaded}"))
}
