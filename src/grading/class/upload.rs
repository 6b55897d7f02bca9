//! Finding the file to grade among what one student handed in.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};

use super::Unzip;
use crate::grading::run::scratch::{Limit, limit};
use crate::grading::run::submission::{FILE_LIMIT_KIB, FILE_NAME, Neighbours};
use crate::system::english::{first_few, listed};
use crate::system::escape::escape;
use crate::system::files::{read_text, require_ordinary};
use crate::system::folders::{file_name, has_extension, visible_entries};

pub const DOWNLOAD_LIMIT: Limit = limit(200_000, 2048);
const STUDENT_LIMIT: Limit = limit(50_000, 256);
const MOST_ZIPS: usize = 4;
const SHOWN_CANDIDATES: usize = 5;

/// One entry of a class's folder.
#[derive(Clone)]
pub struct Entry {
    path: PathBuf,
    /// Its name without `.py`, safe to print: the gradebook's `student`.
    pub label: String,
    content: Content,
}

#[derive(Clone)]
enum Content {
    /// A folder, a zip or a file, just as it is named.
    Plain,
    /// One of an attempt's files, with the name that the student gave it.
    Renamed(String),
    Text,
}

/// A file of the student's.
#[derive(Clone)]
pub struct Candidate {
    pub path: PathBuf,
    pub neighbours: Neighbours,
    /// Its entry's label, and its path as the grader would find it.
    pub label: String,
    pub shown: String,
}

pub struct Chosen {
    pub file: Candidate,
    /// Names the others that could as well be the submission.
    pub doubt: Option<String>,
}

impl Entry {
    pub fn plain(path: PathBuf) -> Entry {
        let is_script = has_extension(&path, "py") && !path.is_dir();
        let name = if is_script {
            path.file_stem()
        } else {
            path.file_name()
        };
        let label = escape(&name.unwrap_or_default().to_string_lossy());
        Entry {
            path,
            label,
            content: Content::Plain,
        }
    }

    /// A file of a download, which the student called `own_name`.
    pub fn renamed(path: PathBuf, own_name: &str) -> Entry {
        let is_file = Path::new(own_name)
            .file_name()
            .is_some_and(|it| it == own_name)
            && !path.is_dir();
        let content = if is_file {
            Content::Renamed(own_name.to_owned())
        } else {
            Content::Plain
        };
        Entry {
            content,
            ..Entry::plain(path)
        }
    }

    pub fn text(path: PathBuf) -> Entry {
        Entry {
            content: Content::Text,
            ..Entry::plain(path)
        }
    }
}

/// `proj07.py` at any depth, or else the only file named much like it, or else the only `.py` file.
/// Files that a course system has renamed are put together again in `scratch`.
pub fn choose(entries: &[Entry], scratch: &Path, unzip: Unzip) -> anyhow::Result<Chosen> {
    // As with `ann` and `ann.py`.
    if entries.len() > 1
        && entries
            .iter()
            .any(|it| matches!(it.content, Content::Plain))
    {
        return Err(several(entries.iter().map(|it| file_name(&it.path))));
    }
    let mut files = Vec::new();
    for Entry {
        path,
        label,
        content,
    } in entries
    {
        let shown = file_name(path);
        let found = |path, neighbours| Candidate {
            path,
            neighbours,
            label: label.clone(),
            shown: shown.clone(),
        };
        match content {
            Content::Text => bail!("only text was handed in, and no file"),
            Content::Plain if path.is_dir() => {
                add_files_in(path, &found(path.clone(), Neighbours::Own), &mut files)?
            }
            Content::Plain if is_zip(path) || has_extension(path, "py") => {
                files.push(found(path.clone(), Neighbours::OtherStudents))
            }
            Content::Plain => bail!("{shown} is neither a folder, a zip nor a .py file"),
            Content::Renamed(name) => {
                let copy = (0..)
                    .map(|twins| scratch.join("_".repeat(twins) + name))
                    .find(|it| !it.exists())
                    .unwrap_or_default();
                require_ordinary(&path.metadata()?)?;
                fs::copy(path, &copy).with_context(|| format!("cannot copy {shown}"))?;
                files.push(found(copy, Neighbours::Own));
            }
        }
    }
    unpack_zips(&mut files, unzip)?;
    pick(files)
}

/// Opens the zips, and those in them, unless the submission lies beside them.
fn unpack_zips(files: &mut Vec<Candidate>, unzip: Unzip) -> anyhow::Result<()> {
    let has_submission = |files: &[Candidate]| files.iter().any(|it| is_submission(&it.path));
    if has_submission(files) {
        return Ok(());
    }
    let mut opened = 0;
    while let Some(index) = files
        .iter()
        .position(|it| is_zip(&it.path) && !it.path.is_symlink())
    {
        opened += 1;
        let unpacked = match opened {
            ..=MOST_ZIPS => unzip(&files[index].path, STUDENT_LIMIT),
            _ => Err(anyhow!("a student's limit is {MOST_ZIPS} zips")),
        };
        match unpacked {
            Ok(folder) => add_files_in(&folder, &files.remove(index), files)?,
            Err(_) if has_submission(files) => break,
            Err(error) => {
                return Err(error.context(format!("cannot unpack {}", files[index].shown)));
            }
        }
    }
    Ok(())
}

fn pick(mut files: Vec<Candidate>) -> anyhow::Result<Chosen> {
    // Rank 0 is `proj07.py`, 1 a name much like it, and 2 any other Python file.
    let rank = |file: &Candidate| {
        let name = file_name(&file.path).to_lowercase();
        let is_script = has_extension(&file.path, "py");
        let is_alike = name.contains("proj07") && (is_script || name.ends_with(".py.txt"));
        [is_submission(&file.path), is_alike, is_script]
            .iter()
            .position(|&it| it)
    };
    let zips = Vec::from_iter(files.iter().filter(|it| is_zip(&it.path)).cloned());
    let all_names = first_few(
        files.iter().map(Candidate::own_name).collect(),
        SHOWN_CANDIDATES,
    );
    files.retain(|file| rank(file).is_some());
    files.sort_by_key(|file| (rank(file), file.shown.clone()));
    let best = files.first().and_then(rank);
    let (candidates, rest) = files.split_at(files.partition_point(|it| rank(it) == best));
    let file = match candidates {
        [] if all_names.is_empty() => bail!("the folder has no .py file"),
        [] => bail!(
            "no .py file was handed in, only {}",
            listed(&all_names, "and")
        ),
        [only] if only.path.is_symlink() && matches!(only.neighbours, Neighbours::Own) => {
            bail!("the .py file is only a link to another file")
        }
        [only] => only.clone(),
        all => return Err(several(all.iter().map(Candidate::own_name))),
    };
    let source = text(&file);
    let is_rival = |other: &&Candidate| {
        let module = other.path.file_stem().unwrap_or_default().to_string_lossy();
        let is_imported = ["import", "from"]
            .iter()
            .any(|it| source.contains(&format!("{it} {module}")));
        let other_source = text(other);
        !is_imported
            && other_source != source
            && (rank(other) == Some(1) || other_source.contains("def drop_disc"))
    };
    let rivals = rest.iter().filter(is_rival).chain(&zips);
    let rivals = listed(
        &first_few(rivals.map(Candidate::own_name).collect(), SHOWN_CANDIDATES),
        "or",
    );
    let doubt = (!rivals.is_empty()).then(|| {
        format!(
            "{} was graded, but {rivals} could be the submission",
            file.own_name()
        )
    });
    Ok(Chosen { file, doubt })
}

/// A file's text, or nothing if it cannot be read, as it could not be graded then anyway.
fn text(file: &Candidate) -> String {
    read_text(&file.path, FILE_LIMIT_KIB).unwrap_or_default()
}

impl Candidate {
    /// Its path within the student's own entry.
    fn own_name(&self) -> String {
        match self.shown.split_once('/') {
            Some((_, inside)) => inside.to_owned(),
            None => file_name(&self.path),
        }
    }
}

/// Adds the files at any depth in the folder, which `origin` stands for.
fn add_files_in(
    folder: &Path,
    origin: &Candidate,
    files: &mut Vec<Candidate>,
) -> anyhow::Result<()> {
    let (mut folders, mut seen) = (vec![(folder.to_owned(), origin.shown.clone())], 0);
    while let Some((folder, shown)) = folders.pop() {
        for path in visible_entries(&folder)? {
            seen += 1;
            let most = STUDENT_LIMIT.entries;
            ensure!(
                seen <= most,
                "the folder has more than the limit of {most} entries"
            );
            let shown = format!("{shown}/{}", file_name(&path));
            // A link could lead to another student's work, or in a circle.
            if path.symlink_metadata()?.is_dir() {
                folders.push((path, shown));
            } else {
                files.push(Candidate {
                    path,
                    neighbours: Neighbours::Own,
                    label: origin.label.clone(),
                    shown,
                });
            }
        }
    }
    Ok(())
}

pub fn is_zip(path: &Path) -> bool {
    has_extension(path, "zip") && path.is_file()
}

pub fn is_submission(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|it| it.eq_ignore_ascii_case(FILE_NAME))
}

fn several(names: impl Iterator<Item = String>) -> anyhow::Error {
    anyhow!(
        "there are several candidates: {}",
        listed(&first_few(names.collect(), SHOWN_CANDIDATES), "and")
    )
}
