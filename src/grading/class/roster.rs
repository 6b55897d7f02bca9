//! The students in a download or a folder, each with the entries of their latest attempt.

use std::collections::HashMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::identity::{Attempt, Identity, System};
use super::layouts::{self, Parts, Sent};
use super::upload::{DOWNLOAD_LIMIT, Entry, is_submission, is_zip};
use super::{Unzip, submitters};
use crate::grading::checksum::checksum;
use crate::system::english::listed;
use crate::system::escape::escape;
use crate::system::files;
use crate::system::folders::{file_name, has_extension, visible_entries};

/// For a receipt or the metadata, which can hold the results of every attempt.
const TEXT_LIMIT_KIB: u64 = DOWNLOAD_LIMIT.mib << 10;

/// How many folders or zips around a download are looked through.
const MOST_WRAPPERS: usize = 3;
const GRADESCOPE_METADATA: &str = "submission_metadata.yml";

#[derive(Default)]
pub struct Roster {
    pub system: System,
    pub students: Vec<Student>,
    /// The entries that are no student's work.
    pub skipped: Vec<String>,
    pub earlier_attempts: usize,
    /// An entry of a plain folder that looks like one of this system's.
    pub nearly: Option<(String, System)>,
}

/// A student and their latest attempt.
#[derive(Default)]
pub struct Student {
    pub identity: Identity,
    pub attempt: Attempt,
    /// Names the programs of earlier attempts that the latest lacks.
    pub doubt: Option<String>,
    /// Says that it may not be the latest.
    pub note: Option<String>,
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
    let mut names = entries.iter().map(|it| escape(&file_name(it)));
    let nearly = names.find_map(|name| Some((name.clone(), layouts::resembled(&name)?)));
    let mut students = by_own_name(entries.clone());
    // Any student's emailed file may be called proj07.py, so such files differ by what they hold.
    if let ([only], [path]) = (&mut students[..], &entries[..]) {
        let letters = only
            .identity
            .key
            .replace(|it: char| !it.is_alphabetic(), "");
        if ["proj", "project", "connect", "connectfour", "main"]
            .contains(&letters.to_lowercase().as_str())
        {
            let bytes = files::read_bytes(path, DOWNLOAD_LIMIT.mib << 10).unwrap_or_default();
            only.identity.key += &format!(" {}", checksum(&bytes));
        }
    }
    Ok(Roster {
        students,
        nearly,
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
    entries.sort_by_key(|entry| (entry.label.to_lowercase(), entry.label.clone()));
    let student = |entries: &[Entry]| Student {
        identity: Identity::plain(&entries[0].label),
        attempt: Attempt {
            entry: entries[0].label.clone(),
            ..Attempt::default()
        },
        entries: entries.to_vec(),
        ..Student::default()
    };
    entries
        .chunk_by(|a, b| a.label == b.label)
        .map(student)
        .collect()
}

/// An entry that has a course system's shape.
type Upload = (PathBuf, Parts);

/// The roster, if at least half of the entries have one course system's layout.
fn as_download(entries: &[PathBuf]) -> Option<Roster> {
    System::WITH_DOWNLOADS.into_iter().find_map(|system| {
        let (mut uploads, mut others, mut skipped) = (Vec::new(), Vec::new(), Vec::new());
        for path in entries.iter().cloned() {
            match layouts::read(system, &escape(&file_name(&path))) {
                Some(parts) => uploads.push((path, parts)),
                None if path.is_dir() || is_program(&path) => others.push(path),
                None => skipped.push(path),
            }
        }
        if uploads.is_empty() || uploads.len() < others.len() {
            return None;
        }
        if system == System::Gradescope {
            let metadata = skipped
                .iter()
                .find(|it| it.ends_with(GRADESCOPE_METADATA))?;
            uploads = with_submitters(uploads, metadata);
        }
        // Ordinary names, such as `ann_2019_03_proj07.py`, can fit Canvas by chance.
        if system == System::Canvas && has_shared_id(&uploads) {
            return None;
        }
        uploads.sort_by_key(|(_, it)| {
            (
                it.identity.key.clone(),
                it.attempt.rank,
                it.attempt.stem.clone(),
            )
        });
        let mut students = Vec::new();
        let mut earlier_attempts = 0;
        for own in uploads.chunk_by(|a, b| a.1.identity.key == b.1.identity.key) {
            let mut attempts = own.chunk_by(|a, b| a.1.attempt.stem == b.1.attempt.stem);
            students.push(student(own, attempts.next_back()?, &mut skipped));
            earlier_attempts += attempts.count();
        }
        students.sort_by_key(|it| it.identity.name.to_lowercase());
        students.extend(by_own_name(others));
        Some(Roster {
            system,
            students,
            skipped: skipped.iter().map(|it| escape(&file_name(it))).collect(),
            earlier_attempts,
            nearly: None,
        })
    })
}

fn is_program(path: &Path) -> bool {
    has_extension(path, "py") || has_extension(path, "zip")
}

fn has_shared_id(uploads: &[Upload]) -> bool {
    let mut names = HashMap::new();
    let mut identities = uploads.iter().map(|(_, parts)| &parts.identity);
    identities.any(|it| *names.entry(&it.id).or_insert(&it.name) != &it.name)
}

/// A note on programs that an earlier attempt has and the latest lacks, as when a student sends a
/// forgotten file afterwards, by itself.
fn left_behind(all: &[Upload], latest: &[Upload]) -> Option<String> {
    let programs = |uploads: &[Upload]| {
        let mut names = Vec::new();
        for (path, parts) in uploads {
            let inside = visible_entries(path).unwrap_or_default();
            names.extend(inside.iter().map(|it| file_name(it)));
            if let Sent::File(name) = &parts.sent {
                names.push(name.clone());
            }
        }
        names.retain(|name| is_program(Path::new(name)));
        names
    };
    let (mut missing, sent) = (programs(all), programs(latest));
    missing.retain(|name| !sent.contains(name));
    missing.sort();
    missing.dedup();
    (!missing.is_empty()).then(|| {
        escape(&format!(
            "only an earlier attempt has {}",
            listed(&missing, "and")
        ))
    })
}

/// The student with `all` these uploads. What they typed into the course system is skipped, unless
/// it is all that they sent: then it stays, so that they get a row.
fn student(all: &[Upload], latest: &[Upload], skipped: &mut Vec<PathBuf>) -> Student {
    let is_only_text = latest.iter().all(|(_, parts)| parts.sent == Sent::Text);
    let mut entries = Vec::new();
    for (index, (path, parts)) in latest.iter().cloned().enumerate() {
        match parts.sent {
            Sent::Text if is_only_text => entries.push(Entry::text(path)),
            Sent::Text => skipped.push(path),
            Sent::Folder => entries.push(Entry::plain(path)),
            Sent::File(name) => {
                let first = first_name(&name, latest, index);
                entries.push(Entry::renamed(path, &first.unwrap_or(name)));
            }
        }
    }
    let (_, last) = &latest[latest.len() - 1];
    let mut attempts = all.iter().map(|(_, parts)| &parts.attempt);
    let rival = attempts.find(|it| it.has_no_order_with(&last.attempt));
    Student {
        identity: all
            .iter()
            .find_map(from_receipt)
            .unwrap_or(last.identity.clone()),
        attempt: Attempt {
            entry: entries[0].label.clone(),
            ..last.attempt.clone()
        },
        doubt: left_behind(all, latest),
        note: rival.map(|it| format!("the dates cannot be read, so {} may be later", it.stem)),
        entries,
    }
}

/// Blackboard's receipt begins as in `Name: Ann Abel (a_abel)`, which shows where the user name starts.
fn from_receipt((path, parts): &Upload) -> Option<Identity> {
    if parts.identity.system != System::Blackboard || parts.sent != Sent::Text {
        return None;
    }
    let line = escape(
        files::read_text(path, TEXT_LIMIT_KIB)
            .ok()?
            .lines()
            .next()?,
    );
    let (_, user) = line.trim_end().strip_suffix(')')?.rsplit_once('(')?;
    parts
        .identity
        .key
        .ends_with(&format!("_{user}"))
        .then(|| Identity {
            id: user.to_owned(),
            name: user.to_owned(),
            ..parts.identity.clone()
        })
}

/// Of Canvas's `board-1.py` and `board-2.py`, the later is the `board.py` that the other files know.
fn first_name(name: &str, attempt: &[Upload], index: usize) -> Option<String> {
    let first = layouts::before_repeat(name)?;
    let is_rival = |(other_index, (_, other)): (usize, &Upload)| match &other.sent {
        Sent::File(file) if *file == first => true,
        Sent::File(file) => {
            other_index > index && layouts::before_repeat(file).as_ref() == Some(&first)
        }
        _ => false,
    };
    let is_canvas = attempt[index].1.identity.system == System::Canvas;
    (is_canvas && !attempt.iter().enumerate().any(is_rival)).then_some(first)
}

/// Adds names from Gradescope's metadata. A group's folder comes once for each of its members.
fn with_submitters(folders: Vec<Upload>, metadata: &Path) -> Vec<Upload> {
    let all = submitters::read(&files::read_text(metadata, TEXT_LIMIT_KIB).unwrap_or_default());
    let mut keys = HashMap::<String, usize>::new();
    let mut uploads = Vec::new();
    for (path, mut parts) in folders {
        let folder = file_name(&path);
        let Some(metadata) = all.get(&folder).filter(|it| !it.submitters.is_empty()) else {
            uploads.push((path, parts));
            continue;
        };
        parts.attempt.submitted = escape(&metadata.time);
        for submitters::Submitter { id, name } in &metadata.submitters {
            parts.identity = Identity::of_gradescope(&folder, &escape(id), &escape(name));
            *keys.entry(parts.identity.key.clone()).or_default() += 1;
            uploads.push((path.clone(), parts.clone()));
        }
    }
    // An export has one folder for a student, so these are two, perhaps with the id `N/A`.
    for (
        _,
        Parts {
            identity, attempt, ..
        },
    ) in &mut uploads
    {
        if keys.get(&identity.key).is_some_and(|&count| count > 1) {
            identity.key.insert_str(0, &attempt.stem);
        }
    }
    uploads
}
