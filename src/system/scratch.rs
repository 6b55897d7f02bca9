//! Throwaway copies of a folder, so that programs that write files do not meet.

use std::collections::VecDeque;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::folders::visible_entries;

/// What is copied besides the named files, nearest first.
const ENTRY_LIMIT: usize = 100;
const BYTE_LIMIT: u64 = 4 << 20;

/// The part of a folder that each copy gets.
pub struct Template {
    source: PathBuf,
    named: Vec<PathBuf>,
    folders: Vec<PathBuf>,
    files: Vec<PathBuf>,
}

impl Template {
    /// These files in `source`, and no others.
    pub fn only(source: &Path, named: Vec<PathBuf>) -> Template {
        Template {
            source: Path::new(".").join(source),
            folders: Vec::from_iter(named.iter().flat_map(|file| file.parent()).map(Into::into)),
            files: Vec::new(),
            named,
        }
    }

    /// Adds what lies around the named files, but for links and hidden names.
    pub fn and_neighbours(mut self) -> Template {
        let (mut queue, mut bytes) = (VecDeque::from([PathBuf::new()]), 0);
        while let Some(folder) = queue.pop_front() {
            for entry in visible_entries(&self.source.join(&folder)).unwrap_or_default() {
                if self.folders.len() + self.files.len() >= ENTRY_LIMIT {
                    return self;
                }
                let path = folder.join(entry.file_name().unwrap_or_default());
                match entry.symlink_metadata() {
                    _ if self.named.contains(&path) => {}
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
        self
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
        for name in &self.named {
            fs::copy(self.source.join(name), folder.join(name))?;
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
