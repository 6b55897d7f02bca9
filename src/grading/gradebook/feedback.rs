//! Each student's feedback file, which never replaces what a person has written.

use std::collections::HashSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use super::SUMMARY;
use super::record::Record;
use crate::grading::checksum::checksum;
use crate::grading::points::Points;
use crate::grading::report::feedback::TOTAL;
use crate::system::files;

pub const LIMIT_KIB: u64 = 16 * 1024;
/// File systems take 255, and the name may grow.
const NAME_BYTES: usize = 230;

/// The names in use, in lower case, as on some systems letter case does not count.
pub struct Names(HashSet<String>);

impl Names {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> Names {
        Names(names.chain([SUMMARY]).map(str::to_lowercase).collect())
    }

    pub fn take(&mut self, entry: &str) -> String {
        let mut stem = entry.replace(['/', '\\'], "_");
        while stem.len() > NAME_BYTES {
            stem.pop();
        }
        let mut names = numbered(format!("{stem}.txt"));
        names
            .find(|it| self.0.insert(it.to_lowercase()))
            .unwrap_or_default()
    }
}

/// Makes `text` the file `name`, and moves any other feedback for the row out of the way, so that
/// nobody hands it back. Returns a warning if a person had changed that.
pub fn write(folder: &Path, old: &Record, name: &str, text: &str) -> io::Result<Option<String>> {
    let mut warning = None;
    for present in [&old.feedback_name, name]
        .into_iter()
        .filter(|it| !it.is_empty())
    {
        let bytes = match files::read_bytes(&folder.join(present), LIMIT_KIB) {
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            bytes => bytes?,
        };
        let written = old
            .feedback_checksum
            .filter(|_| present == old.feedback_name);
        let is_unchanged = written == Some(checksum(&bytes));
        let content = String::from_utf8_lossy(&bytes);
        if present == name && is_unchanged {
            break;
        } else if present == name && text.lines().all(|line| content.contains(line)) {
            return Ok(warning);
        }
        let mut asides = numbered(format!("{present}.old"));
        let aside = asides
            .find(|it| !folder.join(it).exists())
            .unwrap_or_default();
        fs::rename(folder.join(present), folder.join(&aside))?;
        if written.is_some() && !is_unchanged {
            warning = Some(format!(
                "the feedback had been changed, and is kept as {aside}"
            ));
        }
    }
    fs::write(folder.join(name), text)?;
    Ok(warning)
}

/// The total that a feedback file states.
fn total_in(text: &str) -> Option<Points> {
    let rest = text.lines().find_map(|line| line.strip_prefix(TOTAL))?;
    rest.split(' ').next()?.parse().ok()
}

/// Says so, if a later run has replaced the row's feedback, as when an old gradebook is put back.
/// `shown` is the row's total, which a person may have typed into the feedback too.
pub fn outdated(folder: &Path, record: &Record, shown: Option<Points>) -> Option<String> {
    let name = &record.feedback_name;
    let is_outdated = match files::read_bytes(&folder.join(name), LIMIT_KIB) {
        Ok(bytes) => {
            let total = total_in(&String::from_utf8_lossy(&bytes));
            let has_changed = record
                .feedback_checksum
                .is_some_and(|it| it != checksum(&bytes));
            has_changed && ![None, record.total(), shown].contains(&total)
        }
        Err(_) => folder.join(format!("{name}.old")).exists(),
    };
    is_outdated.then(|| {
        "its feedback is from a later run than this row, so grade the student again, or copy their row again".into()
    })
}

fn numbered(name: String) -> impl Iterator<Item = String> {
    let first = std::iter::once(name.clone());
    first.chain((2..).map(move |number| format!("{name}.{number}")))
}
