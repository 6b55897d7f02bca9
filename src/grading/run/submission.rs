//! A student's file, and the lines of its code.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::ensure;

use super::python::HARNESS;
use super::scratch::Template;
use super::trial::{Place, SourceLine};
use crate::system::folders::has_extension;

pub const FILE_NAME: &str = "proj07.py";
pub const FILE_LIMIT_KIB: u64 = 1024;
const NEIGHBOUR_LIMIT: usize = 1000;

/// It only ever runs in a copy of its folder.
pub struct Submission {
    pub name: PathBuf,
    pub(super) folder: Template,
    lines: RefCell<HashMap<String, Vec<Arc<SourceLine>>>>,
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
        folder.tools = &HARNESS;
        if let Neighbours::Own = neighbours {
            folder.add_what_is_named()?;
            folder.add_neighbours(NEIGHBOUR_LIMIT);
        }
        let lines = RefCell::default();
        Ok(Submission {
            name,
            folder,
            lines,
        })
    }

    /// A line of one of the student's own files, which `file` names as the copy does.
    pub fn line(&self, file: &str, number: usize) -> Place {
        let mut files = self.lines.borrow_mut();
        if !files.contains_key(file) {
            let bytes = fs::read(self.folder.original(Path::new(file))?).ok()?;
            let (source, ..) = encoding_rs::UTF_8.decode(&bytes);
            let source = source.replace("\r\n", "\n");
            let lines = (1..).zip(source.split(['\n', '\r'])).map(|(number, text)| {
                let (file, text) = (file.to_owned(), text.trim().to_owned());
                Arc::new(SourceLine { file, number, text })
            });
            files.insert(file.to_owned(), lines.collect());
        }
        files[file].get(number.checked_sub(1)?).cloned()
    }
}
