//! The students in a folder, and the file of each.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, ensure};

use crate::grading::run::submission::{FILE_NAME, Neighbours};
use crate::system::english::listed;
use crate::system::escape::escape;
use crate::system::folders::{has_extension, visible_entries};
use crate::system::sort::sort_by;

const ENTRY_LIMIT: usize = 50_000;
const SHOWN_CANDIDATES: usize = 5;

pub struct Student {
    /// Safe to print.
    pub name: String,
    /// Unlike any other student's, even where letter case does not count.
    pub feedback_file: String,
    /// There can be several, as with `ann` and `ann.py`.
    entries: Vec<PathBuf>,
}

/// The students in order of name. `skipped` is a folder that is no student.
pub fn read(folder: &Path, skipped: &Path) -> io::Result<Vec<Student>> {
    let skipped = fs::canonicalize(skipped).ok();
    let mut entries = Vec::new();
    for path in visible_entries(folder)? {
        let is_script = has_extension(&path, "py") && !path.is_dir();
        let name = if is_script {
            path.file_stem()
        } else {
            path.file_name()
        };
        let name = escape(&name.unwrap_or_default().to_string_lossy());
        if skipped.is_none() || fs::canonicalize(&path).ok() != skipped {
            entries.push((name.to_lowercase(), name, path));
        }
    }
    sort_by(&mut entries, &Ord::cmp);

    let mut students = Vec::new();
    for alike in entries.chunk_by(|a, b| a.0 == b.0) {
        for (number, same) in (1..).zip(alike.chunk_by(|a, b| a.1 == b.1)) {
            let name = same[0].1.clone();
            students.push(Student {
                feedback_file: match number {
                    1 => format!("{name}.txt"),
                    _ => format!("{name}.txt.{number}"),
                },
                entries: same.iter().map(|entry| entry.2.clone()).collect(),
                name,
            });
        }
    }
    Ok(students)
}

impl Student {
    /// The file to grade, or why there is none.
    pub fn file(&self) -> anyhow::Result<(PathBuf, Neighbours)> {
        match self.entries.as_slice() {
            [folder] if folder.is_dir() => Ok((file_in(folder)?, Neighbours::Own)),
            [file] if has_extension(file, "py") => Ok((file.clone(), Neighbours::OtherStudents)),
            [file] if has_extension(file, "zip") => bail!("it is a zip: unpack it into a folder"),
            [_] => bail!("it is neither a folder nor a .py file"),
            all => Err(several(all, all[0].parent().unwrap_or(Path::new("")))),
        }
    }
}

/// The `proj07.py` in one student's folder, or else the only `.py` file.
pub fn file_in(folder: &Path) -> anyhow::Result<PathBuf> {
    let (mut folders, mut scripts, mut seen) = (vec![folder.to_owned()], Vec::new(), 0);
    while let Some(next) = folders.pop() {
        for path in visible_entries(&next)? {
            seen += 1;
            ensure!(
                seen <= ENTRY_LIMIT,
                "the folder has more than the limit of {ENTRY_LIMIT} entries"
            );
            // A link could lead to another student's work, or in a circle.
            let kind = path.symlink_metadata()?.file_type();
            if kind.is_dir() {
                folders.push(path);
            } else if has_extension(&path, "py") {
                scripts.push(path);
            }
        }
    }
    let is_named = |path: &PathBuf| {
        path.file_name()
            .is_some_and(|it| it.eq_ignore_ascii_case(FILE_NAME))
    };
    if scripts.iter().any(is_named) {
        scripts.retain(is_named);
    }
    sort_by(&mut scripts, &Ord::cmp);
    match scripts.as_slice() {
        [] => bail!("the folder has no .py file"),
        [only] if only.is_symlink() => bail!("the .py file is only a link to another file"),
        [only] => Ok(only.clone()),
        all => Err(several(all, folder)),
    }
}

fn several(paths: &[PathBuf], folder: &Path) -> anyhow::Error {
    let name = |path: &PathBuf| {
        let parts = path.strip_prefix(folder).unwrap_or(path).iter();
        Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/")
    };
    let mut names = Vec::from_iter(paths.iter().take(SHOWN_CANDIDATES).map(name));
    if paths.len() > SHOWN_CANDIDATES {
        names.push(format!("{} more", paths.len() - SHOWN_CANDIDATES));
    }
    anyhow!("there are several candidates: {}", listed(&names, "and"))
}
