//! The students in a download or a folder, each with the entries of their latest attempt.

use std::collections::HashMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::layouts::{GRADESCOPE_METADATA, Kind, LAYOUTS, Layout};
use super::pattern::Fields;
use super::upload::{DOWNLOAD_LIMIT, Entry, is_submission, is_zip};
use super::{Unzip, submitters};
use crate::grading::folders::{file_name, has_extension, visible_entries};
use crate::system::english::listed;
use crate::system::escape::escape;
use crate::system::files;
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

/// A student and their latest attempt. The name, id and date are safe to print, and empty where the
/// course system gives none.
#[derive(Default)]
pub struct Student {
    pub name: String,
    pub id: String,
    pub submitted: String,
    /// Names the programs of earlier attempts that the latest lacks.
    pub doubt: Option<String>,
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
    let open = |path: &Path| match is_zip(path) {
        true => anyhow::Ok(list(&unzip(path, DOWNLOAD_LIMIT)?)?),
        false => Ok(list(path)?),
    };
    let is_one_file = path.is_file() && !is_zip(path);
    let mut levels = vec![if is_one_file {
        vec![path.to_owned()]
    } else {
        open(path)?
    }];
    while let ([wrapper], ..=MOST_WRAPPERS) = (&levels[levels.len() - 1][..], levels.len()) {
        match open(wrapper) {
            Ok(inner)
                if !holds_submission(&inner)
                    && as_download(std::slice::from_ref(wrapper)).is_none() =>
            {
                levels.push(inner)
            }
            _ => break,
        }
    }
    if let Some(roster) = levels.iter().find_map(|entries| as_download(entries)) {
        return Ok(roster);
    }
    let entries = match &levels[..] {
        [top, ..] if is_zip(path) && holds_submission(top) => vec![path.to_owned()],
        // Zipping a folder of students puts that folder into the zip.
        [top, inner, ..]
            if is_zip(path) && (inner.len() > 1 || top[0].file_name() == path.file_stem()) =>
        {
            inner.clone()
        }
        _ => levels.swap_remove(0),
    };
    Ok(Roster {
        students: by_own_name(entries),
        ..Roster::default()
    })
}

/// Whether these are one student's files.
fn holds_submission(entries: &[PathBuf]) -> bool {
    entries.iter().any(|it| is_submission(it))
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
struct Upload {
    path: PathBuf,
    fields: Fields,
    kind: Kind,
}

/// The roster, if at least half of the entries have one course system's layout.
fn as_download(entries: &[PathBuf]) -> Option<Roster> {
    LAYOUTS.iter().find_map(|layout| {
        let (uploads, others, mut skipped) = classify(layout, entries);
        if uploads.is_empty() || uploads.len() < others.len() {
            return None;
        }
        let mut uploads = identify(layout, uploads, &skipped)?;
        let mut roster = Roster {
            system: Some(layout.system),
            ..Roster::default()
        };
        sort_by(&mut uploads, &|a, b| {
            (a.owner(), &a.fields.time).cmp(&(b.owner(), &b.fields.time))
        });
        for own in uploads.chunk_by(|a, b| a.owner() == b.owner()) {
            let mut attempts = own.chunk_by(|a, b| a.fields.time == b.fields.time);
            let latest = attempts.next_back()?;
            let doubt = left_behind(own, latest);
            roster.students.push(Student {
                doubt,
                ..student(layout, latest, &mut skipped)
            });
            roster.earlier_attempts += attempts.count();
        }
        sort_by_key(&mut roster.students, |student| student.name.to_lowercase());
        roster.students.extend(by_own_name(others));
        roster.skipped = skipped
            .iter()
            .map(|path| escape(&file_name(path)))
            .collect();
        Some(roster)
    })
}

impl Upload {
    /// Without an id, each entry is a student of its own.
    fn owner(&self) -> (&str, Option<(&Path, &str)>) {
        let Fields { id, name, .. } = &self.fields;
        (id, id.is_empty().then_some((&self.path, name)))
    }
}

/// The entries that fit the layout, other students' entries, and those that are nobody's.
fn classify(layout: &Layout, entries: &[PathBuf]) -> (Vec<Upload>, Vec<PathBuf>, Vec<PathBuf>) {
    let (mut uploads, mut others, mut skipped) = (Vec::new(), Vec::new(), Vec::new());
    for path in entries.iter().cloned() {
        match layout.read(&file_name(&path)) {
            Some((_, Kind::NoStudent)) => skipped.push(path),
            Some((fields, kind)) => uploads.push(Upload { path, fields, kind }),
            None if path.is_dir() || is_zip(&path) || has_extension(&path, "py") => {
                others.push(path)
            }
            None => skipped.push(path),
        }
    }
    (uploads, others, skipped)
}

/// The uploads with their students' ids, unless they only look like a download's.
fn identify(layout: &Layout, mut uploads: Vec<Upload>, skipped: &[PathBuf]) -> Option<Vec<Upload>> {
    split_off_assignment(&mut uploads);
    if uploads.iter().all(|it| it.fields.id.is_empty()) {
        let metadata = skipped
            .iter()
            .find(|it| it.ends_with(GRADESCOPE_METADATA))?;
        return Some(with_submitters(uploads, metadata));
    }
    let mut names = HashMap::new();
    let is_unique = uploads
        .iter()
        .map(|it| &it.fields)
        .all(|it| *names.entry(&it.id).or_insert(&it.name) == &it.name);
    (is_unique || !layout.has_plain_names).then_some(uploads)
}

/// A note on programs that an earlier attempt has and the latest lacks, as when a student sends a
/// forgotten file afterwards, by itself.
fn left_behind(all: &[Upload], latest: &[Upload]) -> Option<String> {
    let programs = |uploads: &[Upload]| {
        let mut names = Vec::new();
        for Upload { path, fields, .. } in uploads {
            let inside = visible_entries(path).unwrap_or_default();
            names.extend(
                inside
                    .iter()
                    .map(|it| file_name(it))
                    .chain([fields.file.clone()]),
            );
        }
        names.retain(|name| {
            ["py", "zip"]
                .iter()
                .any(|it| has_extension(Path::new(name), it))
        });
        names
    };
    let (mut missing, sent) = (programs(all), programs(latest));
    missing.retain(|name| !sent.contains(name));
    sort_by(&mut missing, &Ord::cmp);
    missing.dedup();
    (!missing.is_empty()).then(|| {
        escape(&format!(
            "only an earlier attempt has {}",
            listed(&missing, "and")
        ))
    })
}

/// The student who made an attempt. What they typed into the course system is skipped, unless it is
/// all that they sent: then it stays, so that they get a row.
fn student(layout: &Layout, attempt: &[Upload], skipped: &mut Vec<PathBuf>) -> Student {
    let is_text = |it: &Upload| matches!(it.kind, Kind::Text | Kind::LateText);
    // Of `board-1.py` and `board-2.py`, the later is the `board.py` that the other files know.
    let first_name = |Upload { fields, .. }: &Upload| {
        let first = without_repeat_number(&fields.file).filter(|_| layout.numbers_repeats)?;
        let is_rival = |other: &Upload| {
            let is_repeat = without_repeat_number(&other.fields.file).as_ref() == Some(&first);
            other.fields.file == first || (is_repeat && other.fields.number > fields.number)
        };
        (!attempt.iter().any(is_rival)).then_some(first)
    };
    let mut entries = Vec::new();
    for upload @ Upload { path, fields, .. } in attempt {
        if !is_text(upload) {
            let own_name = first_name(upload).unwrap_or(fields.file.clone());
            entries.push(Entry::of_download(path.clone(), &own_name));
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
        doubt: None,
        entries,
    }
}

/// `board.py` for `board-1.py`.
fn without_repeat_number(file: &str) -> Option<String> {
    let (stem, extension) = file.rsplit_once('.')?;
    let (stem, number) = stem.rsplit_once('-')?;
    number
        .parse::<u8>()
        .ok()
        .map(|_| format!("{stem}.{extension}"))
}

/// In `Project_07_a_abel`, the assignment is the part that all the entries share.
fn split_off_assignment(uploads: &mut [Upload]) {
    let first = uploads[0].fields.assignment_and_id.clone();
    let is_shared = |&end: &usize| {
        uploads
            .iter()
            .all(|it| it.fields.assignment_and_id.starts_with(&first[..end]))
    };
    let start = first
        .rmatch_indices('_')
        .map(|(at, _)| at + 1)
        .find(is_shared);
    for Upload { fields, .. } in uploads.iter_mut().filter(|_| !first.is_empty()) {
        let both = &fields.assignment_and_id;
        fields.id = both[start.or(both.rfind('_').map(|at| at + 1)).unwrap_or(0)..].to_owned();
        fields.name.clone_from(&fields.id);
    }
}

/// Adds names from Gradescope's metadata. A group's folder comes once for each of its members.
fn with_submitters(folders: Vec<Upload>, metadata: &Path) -> Vec<Upload> {
    let submitters = files::lines(metadata)
        .map(submitters::read)
        .unwrap_or_default();
    let mut uploads = Vec::new();
    for folder in folders {
        match submitters
            .get(&file_name(&folder.path))
            .filter(|it| !it.is_empty())
        {
            Some(all) => uploads.extend(all.iter().map(|it| Upload {
                fields: it.clone(),
                ..folder.clone()
            })),
            None => uploads.push(folder),
        }
    }
    uploads
}
