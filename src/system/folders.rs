//! What a folder holds, as a person sees it.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// What macOS, Windows and Python leave behind.
const LITTER: [&str; 4] = ["__MACOSX", "Thumbs.db", "desktop.ini", "__pycache__"];

/// In order of name.
pub fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Neither hidden nor litter.
pub fn is_visible(path: &Path) -> bool {
    let name = file_name(path);
    !name.starts_with('.') && !LITTER.iter().any(|own| own.eq_ignore_ascii_case(&name))
}

pub fn visible_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = entries(folder)?.into_iter();
    Ok(paths.filter(|path| is_visible(path)).collect())
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

/// Whether both exist, and the path is the folder or lies in it, whatever links lead there.
pub fn is_inside(path: &Path, folder: &Path) -> bool {
    let real = path.canonicalize().ok().zip(folder.canonicalize().ok());
    real.is_some_and(|(path, folder)| path.starts_with(folder))
}
