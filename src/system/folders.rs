//! What a folder holds, as a person sees it.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// What macOS, Windows and Python leave behind.
const LITTER: [&str; 4] = ["__MACOSX", "Thumbs.db", "desktop.ini", "__pycache__"];

/// The entries in order of name, without hidden ones and litter.
pub fn visible_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name();
        let is_litter = LITTER
            .iter()
            .any(|litter| name.eq_ignore_ascii_case(litter));
        if !name.as_encoded_bytes().starts_with(b".") && !is_litter {
            paths.push(folder.join(name));
        }
    }
    paths.sort();
    Ok(paths)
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
