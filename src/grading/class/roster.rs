//! The students in a download or a folder, each with the entries of their latest attempt.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io, slice};

use super::identity::{Attempt, Identity, System, as_name};
use super::layouts::{self, Content, Parts};
use super::submitters;
use super::upload::{Entry, Unzip, is_submission, is_zip, plain_entry};
use crate::grading::checksum::checksum;
use crate::grading::distinct::distinct;
use crate::grading::run::scratch::{Limit, limit};
use crate::grading::run::workspace::Workspace;
use crate::system::english::listed;
use crate::system::files;
use crate::system::folders::{self, file_name, has_extension, is_visible};

const LIMIT: Limit = limit(200_000, 2048);

/// How many folders or zips around a download are looked through.
const MOST_WRAPPERS: usize = 3;
const GRADESCOPE_METADATA: &str = "submission_metadata.yml";

/// What any student's emailed file may be called, without its digits and signs.
const COMMON_NAMES: [&str; 5] = ["proj", "project", "connect", "connectfour", "main"];

#[derive(Default)]
pub struct Roster {
    pub system: System,
    pub students: Vec<Student>,
    /// The entries that are no student's work, and those of earlier attempts.
    pub skipped: Vec<String>,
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
    pub warning: Option<String>,
    pub entries: Vec<Entry>,
}

/// An entry that has a course system's shape.
type Upload = (PathBuf, Parts);

/// `out` is a folder that is no student.
pub fn read(path: &Path, out: &Path, scratch: &Workspace, unzip: Unzip) -> anyhow::Result<Roster> {
    let out = fs::canonicalize(out).ok();
    let open = |path: &Path| {
        let mut folder = path.to_owned();
        if is_zip(path) {
            folder = scratch.new_folder()?;
            unzip(path, &folder, LIMIT)?;
        }
        anyhow::Ok(list(&folder, &out)?)
    };
    let is_one_file = path.is_file() && !is_zip(path);
    let mut levels = vec![vec![path.to_owned()]];
    if !is_one_file {
        levels[0] = open(path)?;
    }
    let are_one_students = |entries: &[PathBuf]| entries.iter().any(|entry| is_submission(entry));
    while let ([wrapper], ..=MOST_WRAPPERS) = (&levels[levels.len() - 1][..], levels.len()) {
        let is_entry = as_download(slice::from_ref(wrapper)).is_some();
        match open(wrapper) {
            Ok(inner) if !is_entry && !are_one_students(&inner) => levels.push(inner),
            _ => break,
        }
    }
    if let Some(roster) = levels.iter().find_map(|entries| as_download(entries)) {
        return Ok(roster);
    }
    // Zipping a folder of students puts that folder into the zip.
    let is_class = |top: &Path, inner: usize| inner > 1 || top.file_name() == path.file_stem();
    let entries = match &levels[..] {
        [top, ..] if is_zip(path) && are_one_students(top) => vec![path.to_owned()],
        [top, inner, ..] if is_zip(path) && is_class(&top[0], inner.len()) => inner.clone(),
        _ => levels.swap_remove(0),
    };
    let resembles = |entry| layouts::resembled(&name_of(entry)).map(|own| (name_of(entry), own));
    Ok(Roster {
        nearly: entries.iter().find_map(|entry| resembles(entry)),
        students: by_own_name(entries),
        ..Roster::default()
    })
}

/// Moodle begins an entry with the student's name, even if that begins with a dot.
fn list(folder: &Path, out: &Option<PathBuf>) -> io::Result<Vec<PathBuf>> {
    let is_moodles = |name: &str| layouts::read(System::Moodle, name).is_some();
    let is_work = |name: &str| is_moodles(name) && !name.starts_with("._");
    let mut entries = folders::entries(folder)?;
    entries.retain(|entry| is_visible(entry) || is_work(&file_name(entry)));
    entries.retain(|entry| out.is_none() || entry.canonicalize().ok() != *out);
    Ok(entries)
}

fn name_of(path: &Path) -> String {
    as_name(&file_name(path))
}

/// Its name without `.py`: the gradebook's `student`.
fn label(path: &Path) -> String {
    let is_script = has_extension(path, "py") && !path.is_dir();
    let name = name_of(path);
    name[..name.len() - ".py".len() * usize::from(is_script)].into()
}

/// Each entry is a student. `ann` and `ann.py` are the same one.
fn by_own_name(mut paths: Vec<PathBuf>) -> Vec<Student> {
    let key = |path: &Path| Identity::plain(&label(path)).key;
    paths.sort_by_cached_key(|path| (key(path).to_lowercase(), key(path)));
    let mut students = Vec::new();
    for own in paths.chunk_by(|a, b| key(a) == key(b)) {
        let mut student = Student::default();
        student.attempt.entry = label(&own[0]);
        student.identity = Identity::plain(&student.attempt.entry);
        for (path, name) in own.iter().map(|path| plain_entry(path)) {
            let apart: PathBuf = own.get(1).and(path.file_name()).into_iter().collect();
            student.entries.push((path, apart.join(name)));
        }
        // Such files differ only by what they hold.
        let letters = key(&own[0]).replace(|c: char| !c.is_alphabetic(), "");
        if paths.len() == 1 && COMMON_NAMES.contains(&&*letters.to_lowercase()) {
            let bytes = files::read_bytes(&own[0], LIMIT.mib << 10).unwrap_or_default();
            student.identity.key += &format!(" {}", checksum(&bytes));
        }
        students.push(student);
    }
    students
}

/// The roster, if at least half of the entries have one course system's layout.
fn as_download(entries: &[PathBuf]) -> Option<Roster> {
    System::WITH_DOWNLOADS.into_iter().find_map(|system| {
        let (mut uploads, mut others, mut skipped) = (Vec::new(), Vec::new(), Vec::new());
        for path in entries.iter().cloned() {
            match layouts::read(system, &name_of(&path)) {
                Some(parts) => uploads.push((path, parts)),
                None if path.is_dir() || is_program(&path) => others.push(path),
                None => skipped.push(path),
            }
        }
        // Ordinary names, such as `ann_2019_03_proj07.py`, can fit Canvas by chance.
        let is_chance = system == System::Canvas && has_shared_id(&uploads);
        if uploads.is_empty() || uploads.len() < others.len() || is_chance {
            return None;
        } else if system == System::Gradescope {
            let mut files = skipped.iter();
            let metadata = files.find(|path| path.ends_with(GRADESCOPE_METADATA))?;
            uploads = submitters::name(uploads, &text(metadata));
        }
        uploads.sort_by_key(|(_, parts)| (parts.attempt.rank, parts.attempt.stem.clone()));
        uploads.sort_by_key(|(_, parts)| parts.identity.key.clone());
        let own = uploads.chunk_by(|a, b| a.1.identity.key == b.1.identity.key);
        let mut students: Vec<_> = own.map(|own| student(own, &mut skipped)).collect();
        students.sort_by_key(|student| student.identity.name.to_lowercase());
        students.extend(by_own_name(others));
        Some(Roster {
            system,
            students,
            skipped: skipped.iter().map(|path| name_of(path)).collect(),
            nearly: None,
        })
    })
}

/// Of a receipt or the metadata, which can hold the results of every attempt.
fn text(path: &Path) -> String {
    files::read_text(path, LIMIT.mib << 10).unwrap_or_default()
}

fn is_program(path: &Path) -> bool {
    has_extension(path, "py") || has_extension(path, "zip")
}

fn has_shared_id(uploads: &[Upload]) -> bool {
    let mut names = HashMap::new();
    let mut identities = uploads.iter().map(|(_, parts)| &parts.identity);
    identities.any(|Identity { id, name, .. }| *names.entry(id).or_insert(name) != name)
}

/// The student with `all` these uploads, in their order. What they typed into the course system is skipped.
fn student(all: &[Upload], skipped: &mut Vec<PathBuf>) -> Student {
    let (last_path, last) = &all[all.len() - 1];
    let count = all.partition_point(|(_, parts)| parts.attempt.stem != last.attempt.stem);
    let (earlier, latest) = all.split_at(count);
    skipped.extend(earlier.iter().map(|(path, _)| path.clone()));
    let mut entries = Vec::new();
    for (index, (path, parts)) in latest.iter().cloned().enumerate() {
        match parts.content {
            Content::Text => skipped.push(path),
            Content::File(name) if !path.is_dir() && file_name(name.as_ref()) == name => {
                entries.push((path, first_name(name, latest, index).into()));
            }
            _ => entries.push(plain_entry(&path)),
        }
    }
    let entry = label(entries.first().map_or(last_path, |(path, _)| path));
    let mut attempts = earlier.iter().map(|(_, parts)| &parts.attempt);
    let rival = attempts.find(|other| other.has_no_order_with(&last.attempt));
    // A student may send a forgotten file afterwards, by itself.
    let (mut left, kept) = (programs(earlier), programs(latest));
    left.retain(|name| !kept.contains(name));
    let left = Some(listed(&left, "and")).filter(|names| !names.is_empty());
    let mut student = Student {
        identity: last.identity.clone(),
        attempt: last.attempt.clone(),
        doubt: left.map(|names| format!("only an earlier attempt has {names}")),
        warning: rival.map(|rival| format!("no date shows whether {} is later", rival.stem)),
        entries,
    };
    student.attempt.entry = entry;
    if let Some(user) = all.iter().find_map(user_in_receipt) {
        (student.identity.id, student.identity.name) = (user.clone(), user);
    }
    student
}

fn programs(uploads: &[Upload]) -> Vec<String> {
    let mut paths = Vec::new();
    for (path, parts) in uploads {
        paths.extend(folders::visible_entries(path).unwrap_or_default());
        if let Content::File(name) = &parts.content {
            paths.push(name.into());
        }
    }
    paths.retain(|path| is_program(path));
    distinct(paths.iter().map(|path| name_of(path)))
}

/// Blackboard's receipt begins as in `Name: Ann Abel (a_abel)`, which shows where the user name starts.
fn user_in_receipt(
    (
        path,
        Parts {
            identity, content, ..
        },
    ): &Upload,
) -> Option<String> {
    let is_receipt = identity.system == System::Blackboard && *content == Content::Text;
    let line = as_name(is_receipt.then(|| text(path))?.lines().next()?);
    let (_, user) = line.trim_end().strip_suffix(')')?.rsplit_once('(')?;
    (identity.key.ends_with(&format!("_{user}"))).then(|| user.into())
}

/// Of Canvas's `board-1.py` and `board-2.py`, the later is the `board.py` that the other files know.
fn first_name(name: String, attempt: &[Upload], index: usize) -> String {
    let first = layouts::before_repeat(&name);
    let is_rival = |(at, (_, other)): (usize, &Upload)| match &other.content {
        Content::File(file) if Some(file) == first.as_ref() => true,
        Content::File(file) => at > index && layouts::before_repeat(file) == first,
        _ => false,
    };
    let is_canvas = attempt[index].1.identity.system == System::Canvas;
    let is_renamed = is_canvas && !attempt.iter().enumerate().any(is_rival);
    first.filter(|_| is_renamed).unwrap_or(name)
}
