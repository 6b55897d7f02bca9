//! Throwaway copies of a folder, so that programs that write files do not meet.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, io};

use super::workspace::Workspace;
use crate::system::folders::{self, has_extension};

/// The copy is one level down, so even a program that empties `..` harms nobody else.
pub const FOLDER: &str = "run";

#[derive(Clone, Copy)]
pub struct Limit {
    pub entries: usize,
    pub mib: u64,
}

pub const fn limit(entries: usize, mib: u64) -> Limit {
    Limit { entries, mib }
}

/// What each copy gets, by its name there.
#[derive(Clone, Default)]
pub struct Template(BTreeMap<PathBuf, Entry>);

#[derive(Clone)]
pub enum Entry {
    Folder,
    CopyOf(PathBuf),
    LinkTo(PathBuf),
    Text(&'static str),
}

impl Template {
    pub fn add(&mut self, name: impl Into<PathBuf>, entry: Entry) {
        self.0.insert(name.into(), entry);
    }

    /// Adds the wanted entries under `source`, the nearest first, up to the limit.
    pub fn add_all(&mut self, source: &Path, limit: Limit, is_wanted: impl Fn(&Path) -> bool) {
        let (mut room, mut bytes) = (limit.entries, limit.mib << 20);
        let mut queue = VecDeque::from([source.to_owned()]);
        while let Some(folder) = queue.pop_front() {
            let mut paths = folders::entries(&folder).unwrap_or_default();
            paths.retain(|path| is_wanted(path));
            for path in paths.iter().take(room) {
                let name = path.strip_prefix(source).unwrap_or(path);
                let size = path.metadata().map_or(0, |file| file.len());
                if let Ok(target) = path.read_link() {
                    // Through a link into the folder, a program would reach the real files.
                    let up: PathBuf = name.iter().skip(1).map(|_| "..").collect();
                    let inside = target.strip_prefix(source).map(|rest| up.join(rest));
                    self.add(name, Entry::LinkTo(inside.unwrap_or(target.clone())));
                } else if path.is_dir() {
                    self.add(name, Entry::Folder);
                    queue.push_back(path.clone());
                } else if path.is_file() && size <= bytes && !self.0.contains_key(name) {
                    self.add(name, Entry::CopyOf(path.clone()));
                    bytes -= size;
                }
                room -= 1;
            }
        }
    }

    /// Adds each entry that the Python files name, and what those name in turn. So however much
    /// else is in the folder, a module or a file that the program needs is not left out.
    pub fn add_what_is_named(&mut self, source: &Path, limit: Limit) {
        let (mut words, original) = (HashSet::new(), self.clone());
        while words.len() < self.words().len() {
            (words, *self) = (self.words(), original.clone());
            self.add_all(source, limit, |path| {
                let name = folders::file_name(path).to_lowercase();
                let mut parts = words_in(name.trim_end_matches(".py"));
                is_ordinary(path) && parts.all(|word| words.contains(&word))
            });
        }
    }

    fn words(&self) -> HashSet<String> {
        let mut words = HashSet::from(["__init__".to_owned()]);
        for (name, entry) in &self.0 {
            if let (Entry::CopyOf(path), true) = (entry, has_extension(name, "py")) {
                let code = fs::read(path).unwrap_or_default();
                words.extend(words_in(&String::from_utf8_lossy(&code)));
            }
        }
        words
    }

    pub fn write_into(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let mut entries = self.0.iter();
        entries.try_for_each(|(name, entry)| entry.create(&folder.join(name)))
    }

    pub fn copy(&self) -> io::Result<Scratch> {
        let fill = |root: &Path| self.write_into(&root.join(FOLDER));
        let workspace = Workspace::within(&env::temp_dir(), fill)?;
        let as_copied = listing(&workspace.path().join(FOLDER));
        Ok(Scratch(workspace, as_copied))
    }
}

impl Entry {
    fn create(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        match self {
            Entry::Folder => fs::create_dir_all(path)?,
            Entry::Text(text) => fs::write(path, text)?,
            // On Windows, making one takes a privilege.
            Entry::LinkTo(_target) => {
                #[cfg(unix)]
                let _ = std::os::unix::fs::symlink(_target, path);
            }
            // If we cannot read it, the program could not have either.
            Entry::CopyOf(source) => {
                if let Ok(mut original) = fs::File::open(source) {
                    let (mut copy, file) = (fs::File::create(path)?, original.metadata()?);
                    io::copy(&mut original, &mut copy)?;
                    copy.set_modified(file.modified()?)?;
                    copy.set_permissions(file.permissions())?;
                }
            }
        }
        Ok(())
    }
}

/// Neither hidden nor a link.
pub fn is_ordinary(path: &Path) -> bool {
    folders::is_visible(path) && !path.is_symlink()
}

fn words_in(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// One copy, and what it held at first. Dropping it deletes the copy.
pub struct Scratch(Workspace, Listing);

/// Each entry under a folder, with its size and the time of its last change.
type Listing = Vec<(PathBuf, u64, Option<SystemTime>)>;

impl Scratch {
    pub fn folder(&self) -> PathBuf {
        self.0.path().join(FOLDER)
    }

    pub fn is_untouched(&self) -> bool {
        listing(&self.folder()) == self.1
    }
}

fn listing(folder: &Path) -> Listing {
    let mut entries = Vec::new();
    for path in folders::entries(folder).unwrap_or_default() {
        if path.is_dir() && !path.is_symlink() {
            entries.extend(listing(&path));
        }
        let file = path.symlink_metadata();
        entries.extend(file.map(|file| (path, file.len(), file.modified().ok())));
    }
    entries
}
