//! What one student handed in, as one folder, and the file in it to grade.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use crate::grading::cases::call::Function;
use crate::grading::checksum::checksum;
use crate::grading::run::scratch::{Limit, Template, is_ordinary, limit};
use crate::grading::run::submission::{FILE_LIMIT_KIB, FILE_NAME};
use crate::system::english::{first_few, listed};
use crate::system::files::{read_text, require_ordinary};
use crate::system::folders::{entries, file_name, has_extension};

const LIMIT: Limit = limit(50_000, 256);
const MOST_ZIPS: usize = 4;
const SHOWN_FILES: usize = 5;

/// Unpacks a zip into a folder.
pub type Unzip<'a> = &'a dyn Fn(&Path, &Path, Limit) -> anyhow::Result<()>;

/// A file or a folder of a download, and its name in the student's folder.
pub type Entry = (PathBuf, PathBuf);

/// An entry that no course system has named. A script is named for its student, and `copy.py`
/// would hide a module.
pub fn plain_entry(path: &Path) -> Entry {
    match (path.is_dir(), has_extension(path, "py")) {
        (true, _) => (path.into(), "".into()),
        (_, true) => (path.into(), FILE_NAME.into()),
        _ => (path.into(), file_name(path).into()),
    }
}

/// Opens the zips too, and those in them, unless the submission lies beside them.
pub fn unpack(entries: &[Entry], folder: &Path, unzip: Unzip) -> anyhow::Result<()> {
    for (path, name) in entries {
        let mut copy = folder.join(name);
        if path.is_dir() {
            let mut template = Template::default();
            template.add_all(path, LIMIT, is_ordinary);
            template.write_into(&copy)?;
            continue;
        }
        while copy.exists() {
            copy.set_file_name(format!("_{}", file_name(&copy)));
        }
        require_ordinary(&path.metadata()?)?;
        fs::create_dir_all(copy.parent().unwrap_or(folder))?;
        fs::copy(path, copy).with_context(|| format!("cannot copy {}", name.display()))?;
    }
    let (is_there, mut opened) = (files(folder).iter().any(|file| is_submission(file)), 0);
    while let Some(zip) = files(folder).iter().find(|file| is_zip(file) && !is_there) {
        let name = file_name(zip);
        opened += 1;
        ensure!(opened <= MOST_ZIPS, "the limit is {MOST_ZIPS} zips");
        let inside = zip.with_file_name(format!("{name} unpacked"));
        unzip(zip, &inside, LIMIT).with_context(|| format!("cannot unpack {name}"))?;
        fs::remove_file(zip)?;
    }
    Ok(())
}

/// At any depth, without hidden files and links.
fn files(folder: &Path) -> Vec<PathBuf> {
    let mut paths = entries(folder).unwrap_or_default();
    paths.retain(|path| is_ordinary(path));
    let (folders, mut found): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| path.is_dir());
    found.extend(folders.iter().flat_map(|folder| files(folder)));
    found.into_iter().filter(|path| path.is_file()).collect()
}

/// Each file's name and checksum. Folders do not count, as Moodle's flat download has none.
pub fn contents(folder: &Path) -> BTreeSet<(String, u32)> {
    let sum = |file: &PathBuf| checksum(&fs::read(file).unwrap_or_default());
    let files = files(folder).into_iter();
    files.map(|file| (file_name(&file), sum(&file))).collect()
}

/// Whether a script defines one of the four functions, and is named for no other project.
/// None if there is no file at all.
pub fn is_this_project(folder: &Path) -> Option<bool> {
    let heads = Function::ALL.map(|function| format!("def {function}"));
    let defines = |code: String| heads.iter().any(|head| code.contains(head));
    let is_ours = |file: &PathBuf| match rank(file) {
        Some(Rank::Script) if file_name(file).to_lowercase().starts_with("proj0") => false,
        rank => rank.is_some() && defines(text(file)),
    };
    files(folder).iter().map(is_ours).max()
}

/// `proj07.py` at any depth, or else the only file named much like it, or else the only `.py` file.
/// It comes with a sentence on any others that could as well be the submission.
pub fn choose(folder: &Path) -> anyhow::Result<(PathBuf, Option<String>)> {
    let all = files(folder);
    let names = |files: Vec<&PathBuf>, conjunction| {
        let inside = files.iter().flat_map(|file| file.strip_prefix(folder));
        let names = inside.map(|name| name.to_string_lossy().replace('\\', "/"));
        listed(&first_few(names.collect(), SHOWN_FILES), conjunction)
    };
    let best = all.iter().filter_map(|file| rank(file)).min();
    let (candidates, mut rivals): (Vec<_>, Vec<_>) = all.iter().partition(|one| rank(one) == best);
    let file = match candidates[..] {
        [] => bail!("no file was handed in"),
        [file] if best.is_some() => file,
        _ if best.is_some() => bail!("there are several candidates: {}", names(candidates, "and")),
        _ => bail!("there is no .py file, only {}", names(candidates, "and")),
    };
    let code = text(file);
    rivals.retain(|other| {
        let module = file_name(&other.with_extension(""));
        let is_imported = |word| code.contains(&format!("{word} {module}"));
        let is_like = |rank| rank == Rank::Alike || text(other).contains("def drop_disc");
        let is_apart = || !is_imported("import") && !is_imported("from") && text(other) != code;
        is_zip(other) || (rank(other).is_some_and(is_like) && is_apart())
    });
    let (name, rivals) = (names(vec![file], "and"), names(rivals, "or"));
    let doubt = format!("{name} was graded, but {rivals} could be the submission");
    Ok((file.clone(), (!rivals.is_empty()).then_some(doubt)))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Submission,
    Alike,
    Script,
}

fn rank(file: &Path) -> Option<Rank> {
    let name = file_name(file).to_lowercase();
    match name.strip_suffix(".py") {
        _ if name == FILE_NAME => Some(Rank::Submission),
        Some(stem) if !stem.contains("proj07") => Some(Rank::Script),
        Some(_) => Some(Rank::Alike),
        None => (name.contains("proj07") && name.ends_with(".py.txt")).then_some(Rank::Alike),
    }
}

/// Nothing if it cannot be read, as it could not be graded then anyway.
fn text(file: &Path) -> String {
    read_text(file, FILE_LIMIT_KIB).unwrap_or_default()
}

pub fn is_zip(path: &Path) -> bool {
    has_extension(path, "zip") && path.is_file()
}

pub fn is_submission(path: &Path) -> bool {
    rank(path) == Some(Rank::Submission)
}
