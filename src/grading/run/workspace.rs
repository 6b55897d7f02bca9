//! Temporary folders, none of which is left behind.

use std::path::{self, Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs, io, mem};

use tempfile::TempDir;

use crate::system::threads::lock;

static LIVE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// It goes when it is dropped, and on Ctrl-C.
pub struct Workspace(PathBuf);

impl Workspace {
    pub fn new() -> io::Result<Workspace> {
        Workspace::within(&env::temp_dir(), |_| Ok(()))
    }

    /// `fill` runs under a lock, so that Ctrl-C cannot miss what it writes.
    pub fn within(parent: &Path, fill: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<Self> {
        let shown = parent.display();
        let cannot = |error| io::Error::other(format!("cannot write in {shown}: {error}"));
        let mut live = lock(&LIVE);
        let folder = TempDir::with_prefix_in("connect4-", parent).map_err(cannot)?;
        fill(folder.path()).map_err(cannot)?;
        // A program sees its folder without the links that lead to it.
        let path = if cfg!(unix) {
            folder.keep().canonicalize()?
        } else {
            path::absolute(folder.keep())?
        };
        live.push(path.clone());
        Ok(Workspace(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn new_folder(&self) -> io::Result<PathBuf> {
        Ok(TempDir::with_prefix_in("files-", &self.0)?.keep())
    }

    /// For a program that is about to end. It keeps the lock, so no more can be made.
    pub fn remove_all() {
        let live = lock(&LIVE);
        for folder in live.iter() {
            let _ = fs::remove_dir_all(folder);
        }
        mem::forget(live);
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
        lock(&LIVE).retain(|folder| *folder != self.0);
    }
}
