//! Throwaway copies of a folder, so that programs that write files do not meet.

use std::collections::VecDeque;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::system::folders::visible_entries;
use crate::system::sort::sort_by_key;

/// The size of the neighbours in a copy.
const BYTE_LIMIT: u64 = 4 << 20;

/// The part of a folder that each copy gets.
pub struct Template {
    source: PathBuf,
    /// Each with its name in the copy.
    named: Vec<(PathBuf, PathBuf)>,
    folders: Vec<PathBuf>,
    files: Vec<PathBuf>,
}

impl Template {
    pub fn empty(source: &Path) -> Template {
        Template {
            source: Path::new(".").join(source),
            named: Vec::new(),
            folders: Vec::new(),
            files: Vec::new(),
        }
    }

    /// Adds a file that every copy must have.
    pub fn add(&mut self, file: &Path, name_in_copy: &Path) {
        self.folders
            .extend(name_in_copy.parent().map(Path::to_owned));
        self.named.push((file.to_owned(), name_in_copy.to_owned()));
    }

    /// Adds up to `limit` other entries, but no links or hidden names. The nearest come first, and
    /// among those the ones of the same kind as a named file, which it may well import.
    pub fn add_neighbours(&mut self, limit: usize) {
        let (mut queue, mut bytes) = (VecDeque::from([PathBuf::new()]), 0);
        while let Some(folder) = queue.pop_front() {
            let mut entries = visible_entries(&self.source.join(&folder)).unwrap_or_default();
            sort_by_key(&mut entries, |entry| {
                !self
                    .named
                    .iter()
                    .any(|it| it.0.extension() == entry.extension())
            });
            for entry in entries {
                let path = folder.join(entry.file_name().unwrap_or_default());
                match entry.symlink_metadata() {
                    _ if self.folders.len() + self.files.len() >= limit => return,
                    _ if self.named.iter().any(|it| it.1 == path) => {}
                    Ok(entry) if entry.is_dir() => {
                        self.folders.push(path.clone());
                        queue.push_back(path);
                    }
                    Ok(entry) if entry.is_file() && bytes + entry.len() <= BYTE_LIMIT => {
                        bytes += entry.len();
                        self.files.push(path);
                    }
                    _ => {}
                }
            }
        }
    }

    pub fn copy(&self) -> io::Result<Scratch> {
        let explain = |error: io::Error| io::Error::other(format!("no scratch folder: {error}"));
        let root = TempDir::with_prefix("connect4-").map_err(explain)?;
        // One level down, even a program that empties `..` harms nobody else.
        let folder = root.path().join("run");
        fs::create_dir(&folder)?;
        for name in &self.folders {
            fs::create_dir_all(folder.join(name))?;
        }
        for (file, name) in &self.named {
            fs::copy(self.source.join(file), folder.join(name))?;
        }
        for name in &self.files {
            // The program could not have read it either.
            let _ = fs::copy(self.source.join(name), folder.join(name));
        }
        // The name that the program will see, where the temporary folder is behind a link.
        #[cfg(unix)]
        let folder = fs::canonicalize(folder)?;
        Ok(Scratch { root, folder })
    }
}

/// Dropping it deletes the copy.
pub struct Scratch {
    root: TempDir,
    folder: PathBuf,
}

impl Scratch {
    pub fn root(&self) -> &Path {
        self.root.path()
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }
}
