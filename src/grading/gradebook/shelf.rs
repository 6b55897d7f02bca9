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
/// In a student's folder, with the checksum of the upload.
pub const STAMP: &str = ".upload";
const FEEDBACK_LIMIT_KIB: u64 = 16 * 1024;
/// File systems take 255, and the name may grow.
const NAME_BYTES: usize = 230;

pub struct Shelf {
    pub folder: PathBuf,
    /// Of the feedback files, in lower case, as on some systems letter case does not count.
    pub names: HashSet<String>,
    /// The numbered folder of this run, which is made when it is needed.
    earlier: PathBuf,
}

impl Shelf {
    pub fn new(folder: &Path) -> Shelf {
        let mut numbered = (1_u32..).map(|number| folder.join(EARLIER).join(number.to_string()));
        Shelf {
            folder: folder.to_owned(),
            names: HashSet::from([SUMMARY.into()]),
            earlier: numbered.find(|run| !run.exists()).unwrap_or_default(),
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

    /// Whether the row's folder is for its present upload.
    pub fn has_code(&self, record: &Record) -> bool {
        let stamp = fs::read_to_string(self.code(record).join(STAMP));
        stamp.is_ok_and(|stamp| stamp == record.upload().to_string())
    }

    /// Where a file or a folder of the shelf goes in this run's numbered folder.
    pub fn place_for(&mut self, path: &Path) -> Result<PathBuf> {
        let inside = path.strip_prefix(&self.folder).unwrap_or(path);
        let place = self.earlier.join(inside);
        fs::create_dir_all(place.parent().unwrap_or(&self.earlier))?;
        Ok(place)
    }

    pub fn put_aside(&mut self, path: &Path) -> Result<()> {
        if path.symlink_metadata().is_ok() {
            fs::rename(path, self.place_for(path)?)?;
        }
        Ok(())
    }

    /// Makes `code` the folder of the new record.
    pub fn put_code(&mut self, code: &Path, old: &Record, new: &Record) -> Result<()> {
        for record in [old, new] {
            if self.code(record) != code {
                self.put_aside(&self.code(record))?;
            }
        }
        fs::create_dir_all(self.folder.join(WORK))?;
        fs::rename(code, self.code(new))
    }

    /// What a person has edited stays for as long as our own text does, if it `may_stay`.
    pub fn put_text(
        &mut self,
        text: &str,
        old: &Record,
        new: &mut Record,
        may_stay: bool,
    ) -> Result<()> {
        new.feedback_checksum = Some(checksum(text.as_bytes()));
        let is_edited = self.edited(old).is_some();
        let is_same = old.feedback_checksum == new.feedback_checksum;
        let present = self.feedback(new).ok().flatten().unwrap_or_default();
        if present == text || (is_edited && is_same && may_stay) {
            return Ok(());
        } else if is_edited {
            new.warn("its feedback had been changed, and is now in the folder earlier");
        }
        for record in [old, new] {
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

    /// The row's feedback, if it is not as we wrote it.
    fn edited(&self, record: &Record) -> Option<String> {
        let (text, ours) = (self.feedback(record).ok()??, record.feedback_checksum?);
        (ours != checksum(text.as_bytes()) && !text.is_empty()).then_some(text)
    }

    /// Whether a later run has put the row's feedback aside, or it tells a total that is neither
    /// ours nor the one `shown`.
    pub fn is_overtaken(&self, record: &Record, shown: Option<Points>) -> bool {
        let has_it = |folder: &PathBuf| folder.join(&record.feedback_name).exists();
        let runs = || folders::entries(&self.folder.join(EARLIER)).unwrap_or_default();
        let text = self.edited(record).unwrap_or_default();
        let line = text.lines().find_map(|line| line.strip_prefix(TOTAL));
        let total = line.and_then(|line| line.split(' ').next()?.parse().ok());
        (!has_it(&self.folder) && runs().iter().any(has_it))
            || ![None, record.total(), shown].contains(&total)
    }
}
