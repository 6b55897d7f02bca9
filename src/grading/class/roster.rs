//! The students in a download or a folder, each with the entries of their latest attempt.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::layouts::{GRADESCOPE_METADATA, Kind, LAYOUTS, Layout};
use super::pattern::Fields;
use super::upload::{DOWNLOAD_LIMIT, Entry, is_submission, is_zip};
use super::{Unzip, submitters};
use crate::system::escape::escape;
use crate::system::files;
use crate::system::folders::{has_extension, visible_entries};
use crate::system::sort::{sort_by, sort_by_key};

/// How many folders or zips around a download are looked through.
const MOST_WRAPPERS: usize = 3;

#[derive(Default)]
pub struct Roster {
    /// The course system whose download it is, if any.
    pub system: Option<&'static str>,
    pub students: Vec<Student>,
    /// The entries that are no student's work.
    pub skipped: Vec<String>,
    pub earlier_attempts: usize,
}

/// The texts are safe to print, and empty where the course system gives none.
#[derive(Default)]
pub struct Student {
    pub name: String,
    pub id: String,
    pub submitted: String,
    /// There is at least one.
    pub entries: Vec<Entry>,
}

/// `out` is a folder that is no student.
pub fn read(path: &Path, out: &Path, unzip: Unzip) -> anyhow::Result<Roster> {
    let out = fs::canonicalize(out).ok();
    let list = |folder: &Path| {
        let mut entries = visible_entries(folder)?;
        entries.retain(|it| out.is_none() || fs::canonicalize(it).ok() != out);
        io::Result::Ok(entries)
    };
    let open = |path: &Path| {
        anyhow::Ok(list(&if is_zip(path) {
            unzip(path, DOWNLOAD_LIMIT)?
        } else {
            path.to_owned()
        })?)
    };
    let mut plain = open(path)?;
    let mut entries = plain.clone();
    for depth in 0..=MOST_WRAPPERS {
        if let Some(roster) = LAYOUTS
            .iter()
            .find_map(|layout| as_download(layout, &entries))
        {
            return Ok(roster);
        }
        let Some(inner) = <[_; 1]>::try_from(entries)
            .ok()
            .and_then(|[only]| open(&only).ok())
        else {
            break;
        };
        // Zipping a folder of students puts that folder into the zip.
        if depth == 0
            && is_zip(path)
            && inner.len() > 1
            && !inner.iter().any(|it| is_submission(it))
        {
            plain.clone_from(&inner);
        }
        entries = inner;
    }
    Ok(Roster {
        students: by_own_name(plain),
        ..Roster::default()
    })
}

/// Each entry is a student. `ann` and `ann.py` are the same one.
fn by_own_name(paths: Vec<PathBuf>) -> Vec<Student> {
    let mut entries = Vec::from_iter(paths.into_iter().map(Entry::plain));
    sort_by_key(&mut entries, |entry| {
        (entry.label.to_lowercase(), entry.label.clone())
    });
    let student = |entries: &[Entry]| Student {
        entries: entries.to_vec(),
        ..Student::default()
    };
    entries
        .chunk_by(|a, b| a.label == b.label)
        .map(student)
        .collect()
}

/// An entry that has a course system's shape.
#[derive(Clone)]
struct Known {
    path: PathBuf,
    fields: Fields,
    kind: Kind,
}

/// The roster, if at least half of the entries have this layout.
fn as_download(layout: &Layout, entries: &[PathBuf]) -> Option<Roster> {
    let (mut known, mut others, mut skipped) = (Vec::new(), Vec::new(), Vec::new());
    for path in entries.iter().cloned() {
        match layout.read(&file_name(&path)) {
            Some((_, Kind::NoStudent)) => skipped.push(path),
            Some((fields, kind)) => known.push(Known { path, fields, kind }),
            None if path.is_dir() || is_zip(&path) || has_extension(&path, "py") => {
                others.push(path)
            }
            None => skipped.push(path),
        }
    }
    if known.is_empty() || known.len() < others.len() {
        return None;
    }
    split_off_assignment(&mut known);
    if known.iter().all(|it| it.fields.id.is_empty()) {
        known = with_submitters(
            known,
            skipped
                .iter()
                .find(|it| it.ends_with(GRADESCOPE_METADATA))?,
        );
    }
    // Names such as `ann_2019_03_proj07.py` only look like a download's.
    let mut names = HashMap::new();
    if known.iter().any(|Known { fields, .. }| {
        !fields.id.is_empty() && *names.entry(&fields.id).or_insert(&fields.name) != &fields.name
    }) {
        return None;
    }

    let mut roster = Roster {
        system: Some(layout.system),
        ..Roster::default()
    };
    let who = |it: &Known| {
        (
            it.fields.name.to_lowercase(),
            it.fields.id.clone(),
            it.fields.id.is_empty().then(|| it.path.clone()),
        )
    };
    sort_by(&mut known, &|a, b| {
        (who(a), &a.fields.time).cmp(&(who(b), &b.fields.time))
    });
    for own in known.chunk_by(|a, b| who(a) == who(b)) {
        let attempts = Vec::from_iter(own.chunk_by(|a, b| a.fields.time == b.fields.time));
        let latest = attempts[attempts.len() - 1];
        roster.earlier_attempts += attempts.len() - 1;
        roster.students.push(student(layout, latest, &mut skipped));
    }
    roster.students.extend(by_own_name(others));
    roster.skipped = skipped
        .iter()
        .map(|path| escape(&file_name(path)))
        .collect();
    Some(roster)
}

/// Text beside a file is skipped. Text alone stays, so that the student gets a row.
fn student(layout: &Layout, attempt: &[Known], skipped: &mut Vec<PathBuf>) -> Student {
    let is_text = |it: &Known| matches!(it.kind, Kind::Text | Kind::LateText);
    let files = HashSet::<&str>::from_iter(attempt.iter().map(|it| it.fields.file.as_str()));
    let mut entries = Vec::new();
    for known @ Known { path, fields, .. } in attempt {
        if !is_text(known) {
            let first_name = without_repeat_number(&fields.file)
                .filter(|it| layout.numbers_repeats && !files.contains(it.as_str()));
            entries.push(Entry::of_download(
                path.clone(),
                first_name.as_ref().unwrap_or(&fields.file),
            ));
        } else if attempt.iter().all(is_text) {
            entries.push(Entry::text(path.clone()));
        } else {
            skipped.push(path.clone());
        }
    }
    let Fields { name, id, time, .. } = &attempt[0].fields;
    let is_late = attempt.iter().any(|it| it.kind.is_late());
    let minute = String::from_iter(time.chars().take("2019-03-18 21:05".len()));
    Student {
        name: escape(name),
        id: escape(id),
        submitted: if is_late {
            "late".into()
        } else {
            escape(&minute)
        },
        entries,
    }
}

/// `board.py` for `board-1.py`, which is the name that the student's other files know.
fn without_repeat_number(file: &str) -> Option<String> {
    let (stem, extension) = file.rsplit_once('.')?;
    let (stem, number) = stem.rsplit_once('-')?;
    number
        .parse::<u8>()
        .ok()
        .map(|_| format!("{stem}.{extension}"))
}

/// In `Project_07_a_abel`, the assignment is the part that all the entries share.
fn split_off_assignment(known: &mut [Known]) {
    let first = known[0].fields.assignment_and_id.clone();
    let is_shared = |&end: &usize| {
        known
            .iter()
            .all(|it| it.fields.assignment_and_id.starts_with(&first[..end]))
    };
    let start = first
        .rmatch_indices('_')
        .map(|(at, _)| at + 1)
        .find(is_shared);
    for Known { fields, .. } in known.iter_mut().filter(|_| !first.is_empty()) {
        let both = &fields.assignment_and_id;
        fields.id = both[start.or(both.rfind('_').map(|at| at + 1)).unwrap_or(0)..].to_owned();
        fields.name.clone_from(&fields.id);
    }
}

/// Each folder once for each of its submitters.
fn with_submitters(folders: Vec<Known>, metadata: &Path) -> Vec<Known> {
    let submitters = files::lines(metadata)
        .map(submitters::read)
        .unwrap_or_default();
    let mut known = Vec::new();
    for folder in folders {
        match submitters
            .get(&file_name(&folder.path))
            .filter(|it| !it.is_empty())
        {
            Some(all) => known.extend(all.iter().map(|it| Known {
                fields: it.clone(),
                ..folder.clone()
            })),
            None => known.push(folder),
        }
    }
    known
}

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}
