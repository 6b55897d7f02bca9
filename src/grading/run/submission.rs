//! A student's file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::scratch::Template;
use crate::system::folders::has_extension;

pub const FILE_NAME: &str = "proj07.py";
pub const FILE_LIMIT_KIB: u64 = 1024;
const NEIGHBOUR_LIMIT: usize = 1000;

/// It only ever runs in a copy of its folder.
pub struct Submission {
    pub name: PathBuf,
    pub(super) folder: Template,
}

/// Who owns the other files in a submission's folder.
#[derive(Clone, Copy)]
pub enum Neighbours {
    Own,
    OtherStudents,
}

impl Submission {
    pub fn open(path: &Path, neighbours: Neighbours) -> anyhow::Result<Submission> {
        let file = path.metadata()?;
        ensure!(file.is_file(), "it is not an ordinary file");
        ensure!(
            file.len() <= FILE_LIMIT_KIB * 1024,
            "it is larger than the limit of {FILE_LIMIT_KIB} KiB"
        );
        fs::File::open(path)?;
        let file = Path::new(path.file_name().unwrap_or_default());
        let mut folder = Template::empty(path.parent().unwrap_or(Path::new("")));
        let name = match neighbours {
            Neighbours::Own if has_extension(file, "txt") => FILE_NAME.into(),
            Neighbours::Own => file.to_owned(),
            // The file is named for its student, and a name such as `copy.py` would hide a module.
            Neighbours::OtherStudents => FILE_NAME.into(),
        };
        folder.add(file, &name);
        if let Neighbours::Own = neighbours {
            folder.add_what_is_named()?;
            folder.add_neighbours(NEIGHBOUR_LIMIT);
        }
        Ok(Submission { name, folder })
    }
}
