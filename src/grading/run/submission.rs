//! A student's file.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::ensure;

use super::scratch::{Entry, Limit, Template, is_ordinary, limit};
use crate::system::folders::file_name;

pub const FILE_NAME: &str = "proj07.py";
pub const FILE_LIMIT_KIB: u64 = 1024;

/// How much is copied from beside it: of what its source names, and of the rest.
const NAMED: Limit = limit(20_000, 64);
const OTHERS: Limit = limit(1000, 4);

/// It only ever runs in a copy of its folder.
pub struct Submission {
    pub name: PathBuf,
    pub(super) folder: Template,
}

impl Submission {
    pub fn open(path: &Path) -> anyhow::Result<Submission> {
        let (file, path) = (path.metadata()?, path::absolute(path)?);
        ensure!(file.is_file(), "it is not an ordinary file");
        let fits = file.len() <= FILE_LIMIT_KIB * 1024;
        ensure!(fits, "it is larger than the limit of {FILE_LIMIT_KIB} KiB");
        fs::File::open(&path)?;
        let name = PathBuf::from(file_name(&path).trim_end_matches(".txt"));
        let mut folder = Template::default();
        folder.add(&name, Entry::CopyOf(path.clone()));
        if let Some(source) = path.parent() {
            folder.add_what_is_named(source, NAMED);
            folder.add_all(source, OTHERS, is_ordinary);
        }
        Ok(Submission { name, folder })
    }
}
