//! Throwaway copies of a folder, so that programs that write files do not meet.

use std::collections::{HashSet, VecDeque};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use tempfile::TempDir;

use crate::system::folders::{has_extension, visible_entries};
use crate::system::threads::lock;

static WORKSPACES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// How much is copied from beside a program: of the files that its source names, and of the rest.
const NAMED_LIMIT_MIB: u64 = 64;
const OTHERS_LIMIT_MIB: u64 = 4;

/// How much a full copy of a folder may hold.
const FULL_LIMIT_MIB: u64 = 256;
const FULL_LIMIT_ENTRIES: usize = 20_000;

/// The part of a folder that each copy gets.
pub struct Template {
    source: PathBuf,
    /// Each with its name in the copy.
    files: Vec<(PathBuf, PathBuf)>,
    folders: Vec<PathBuf>,
}

impl Template {
    pub fn empty(source: &Path) -> Template {
        Template {
            source: Path::new(".").join(source),
            files: Vec::new(),
            folders: Vec::new(),
        }
    }

    pub fn add(&mut self, file: &Path, name_in_copy: &Path) {
        self.folders
            .extend(name_in_copy.parent().map(Path::to_owned));
        self.files.push((file.to_owned(), name_in_copy.to_owned()));
    }

    /// Adds each neighbour that the Python files name, and what those name in turn. So however much
    /// else is in the folder, a module or a file that the program needs is never left out.
    pub fn add_what_is_named(&mut self) -> io::Result<()> {
        let (mut words, mut bytes, mut read) = (HashSet::from(["__init__".to_owned()]), 0, 0);
        let mut unnamed = self.entries(Path::new(""));
        loop {
            for (file, name) in &self.files[read..] {
                if has_extension(name, "py") {
                    let bytes = fs::read(self.source.join(file))?;
                    words.extend(words_in(&String::from_utf8_lossy(&bytes)));
                }
            }
            read = self.files.len();
            let is_named = |(path, _): &(PathBuf, _)| {
                let name = if has_extension(path, "py") {
                    path.file_stem()
                } else {
                    path.file_name()
                };
                words_in(&name.unwrap_or_default().to_string_lossy())
                    .all(|word| words.contains(&word))
            };
            let named: Vec<_>;
            (named, unnamed) = unnamed.into_iter().partition(is_named);
            if named.is_empty() {
                return Ok(());
            }
            for (path, entry) in named {
                if entry.is_dir() {
                    unnamed.extend(self.entries(&path));
                    self.folders.push(path);
                } else {
                    bytes += entry.len();
                    self.files.push((path.clone(), path));
                }
            }
            if bytes > NAMED_LIMIT_MIB << 20 {
                let cause =
                    format!("the files that it names pass the limit of {NAMED_LIMIT_MIB} MiB");
                return Err(io::Error::other(cause));
            }
        }
    }

    /// Adds up to `limit` more entries, the nearest first.
    pub fn add_neighbours(&mut self, limit: usize) {
        let (mut queue, mut count, mut bytes) = (VecDeque::from([PathBuf::new()]), 0, 0);
        while let Some(folder) = queue.pop_front() {
            for (path, entry) in self.entries(&folder) {
                if count == limit {
                    return;
                } else if entry.is_dir() {
                    self.folders.push(path.clone());
                    queue.push_back(path);
                } else if bytes + entry.len() <= OTHERS_LIMIT_MIB << 20 {
                    bytes += entry.len();
                    self.files.push((path.clone(), path));
                } else {
                    continue;
                }
                count += 1;
            }
        }
    }

    /// The folders in a folder, and its files that are not added yet. No links or hidden names.
    fn entries(&self, folder: &Path) -> Vec<(PathBuf, fs::Metadata)> {
        let added: HashSet<_> = self.files.iter().map(|(_, name)| name).collect();
        let mut entries = Vec::new();
        for entry in visible_entries(&self.source.join(folder)).unwrap_or_default() {
            let path = folder.join(entry.file_name().unwrap_or_default());
            let is_wanted =
                |file: &fs::Metadata| file.is_dir() || (file.is_file() && !added.contains(&path));
            if let Some(file) = entry.symlink_metadata().ok().filter(is_wanted) {
                entries.push((path, file));
            }
        }
        entries
    }

    /// `tools` are the names and texts of our own files, which go beside the copy.
    pub fn copy(&self, tools: &[(&str, &str)]) -> io::Result<Scratch> {
        let root = new_root()?;
        // One level down, even a program that empties `..` harms nobody else.
        let folder = root.path().join("run");
        fs::create_dir(&folder).map_err(no_scratch)?;
        for (name, text) in tools {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap_or(root.path())).map_err(no_scratch)?;
            fs::write(path, text).map_err(no_scratch)?;
        }
        for name in &self.folders {
            fs::create_dir_all(folder.join(name)).map_err(no_scratch)?;
        }
        for (file, name) in &self.files {
            copy_file(&self.source.join(file), &folder.join(name)).map_err(no_scratch)?;
        }
        let folder = as_programs_see_it(folder)?;
        Ok(Scratch {
            root,
            as_copied: listing(&folder),
            folder,
        })
    }
}

/// With its mode and date. If we cannot read it, the program could not have either.
fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    let Ok(mut original) = fs::File::open(from) else {
        return Ok(());
    };
    let (mut copy, file) = (fs::File::create(to)?, original.metadata()?);
    io::copy(&mut original, &mut copy)?;
    copy.set_modified(file.modified()?)?;
    copy.set_permissions(file.permissions())
}

/// On Windows, making one takes a privilege.
fn link(_target: &Path, _name: &Path) {
    #[cfg(unix)]
    let _ = std::os::unix::fs::symlink(_target, _name);
}

/// The temporary folder may be behind a link.
fn as_programs_see_it(folder: PathBuf) -> io::Result<PathBuf> {
    if cfg!(unix) {
        fs::canonicalize(folder)
    } else {
        Ok(folder)
    }
}

fn words_in(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// A folder to unpack into. It goes when it is dropped, and on Ctrl-C.
pub struct Workspace(TempDir);

impl Workspace {
    pub fn new() -> io::Result<Workspace> {
        let mut live = lock(&WORKSPACES);
        let root = new_root()?;
        live.push(root.path().to_owned());
        Ok(Workspace(root))
    }

    pub fn new_folder(&self) -> io::Result<PathBuf> {
        path::absolute(
            TempDir::with_prefix_in("files-", &self.0)
                .map_err(no_scratch)?
                .keep(),
        )
    }

    /// Copies what can be read of the current folder, hidden files and links too, the nearest first.
    pub fn full_copy(&self) -> io::Result<PathBuf> {
        let (source, around) = (std::env::current_dir()?, self.new_folder()?);
        // What lies beside the folder is not the user's work, and is only linked to.
        for entry in visible_entries(Path::new("..")).unwrap_or_default() {
            link(
                &path::absolute(&entry)?,
                &around.join(entry.file_name().unwrap_or_default()),
            );
        }
        let copy = around.join(".copy");
        fs::create_dir(&copy)?;
        let (mut folders, mut count, mut bytes) = (VecDeque::from([PathBuf::new()]), 0, 0);
        while let Some(folder) = folders.pop_front() {
            let entries = fs::read_dir(source.join(&folder))
                .into_iter()
                .flatten()
                .flatten();
            for entry in entries.take(FULL_LIMIT_ENTRIES - count) {
                let (file, name) = (entry.metadata()?, folder.join(entry.file_name()));
                count += 1;
                if let Ok(target) = fs::read_link(entry.path()) {
                    let inside = target.strip_prefix(&source).map(|rest| copy.join(rest));
                    link(&inside.unwrap_or(target.clone()), &copy.join(name));
                } else if file.is_dir() && name.file_name() != self.0.path().file_name() {
                    fs::create_dir(copy.join(&name))?;
                    folders.push_back(name);
                } else if file.is_file() && bytes + file.len() <= FULL_LIMIT_MIB << 20 {
                    bytes += file.len();
                    copy_file(&entry.path(), &copy.join(name))?;
                }
            }
        }
        as_programs_see_it(copy)
    }

    /// For a program that is about to end. It keeps the lock, so no more can be made.
    pub fn remove_all() {
        let live = lock(&WORKSPACES);
        live.iter()
            .for_each(|folder| drop(fs::remove_dir_all(folder)));
        std::mem::forget(live);
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
        lock(&WORKSPACES).retain(|folder| folder != self.0.path());
    }
}

fn new_root() -> io::Result<TempDir> {
    TempDir::with_prefix("connect4-").map_err(no_scratch)
}

/// An error of this kind is ours, and no student's.
pub fn no_scratch(error: io::Error) -> io::Error {
    let cause = format!(
        "cannot write in {}: {error}",
        std::env::temp_dir().display()
    );
    io::Error::new(ErrorKind::StorageFull, cause)
}

/// Dropping it deletes the copy.
pub struct Scratch {
    pub root: TempDir,
    pub folder: PathBuf,
    as_copied: Listing,
}

/// Each entry under a folder, with its size and the time of its last change.
type Listing = Vec<(PathBuf, u64, Option<SystemTime>)>;

fn listing(folder: &Path) -> Listing {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let Ok(metadata) = entry.metadata() else {
            continue;
        };
        entries.push((entry.path(), metadata.len(), metadata.modified().ok()));
        if metadata.is_dir() {
            entries.extend(listing(&entry.path()));
        }
    }
    entries
}

impl Scratch {
    pub fn is_untouched(&self) -> bool {
        listing(&self.folder) == self.as_copied
    }
}
