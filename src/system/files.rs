//! Files that users name: finding them, reading them within a limit, and replacing them safely.

use std::fs;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use super::lines::Lines;

/// Does for a typed name what a shell would: drops the quotes around it and expands `~/`.
pub fn typed_path(name: &str) -> PathBuf {
    let unquoted = ['"', '\'']
        .into_iter()
        .find_map(|quote| name.strip_prefix(quote)?.strip_suffix(quote));
    expand_home(Path::new(unquoted.unwrap_or(name)))
}

pub fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

/// The lines of a text file of at most `limit_kib` KiB.
pub fn read_lines(path: &Path, limit_kib: u64) -> io::Result<Vec<String>> {
    // Opening a pipe or a device could wait for ever.
    require_ordinary(&fs::metadata(path)?)?;
    let mut bytes = Vec::new();
    fs::File::open(path)?
        .take(limit_kib * 1024 + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit_kib * 1024 {
        return Err(io::Error::other(format!(
            "it is larger than the limit of {limit_kib} KiB"
        )));
    }
    Lines::new(bytes.as_slice()).collect()
}

/// Leaves either the old file or the whole new one, even if the program is killed.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming would replace a link and not the file behind it.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    if let Some(old) = &old {
        require_ordinary(old)?;
        if old.permissions().readonly() {
            return Err(io::Error::new(
                ErrorKind::PermissionDenied,
                "it is read-only",
            ));
        }
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    // `File::create_new` gives the usual permissions, where a temporary file's are private.
    let mut new = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file_mut().write_all(bytes)?;
    new.as_file().sync_all()?;
    new.persist(&path)?;
    Ok(())
}

fn require_ordinary(file: &fs::Metadata) -> io::Result<()> {
    if file.is_file() {
        return Ok(());
    }
    Err(io::Error::other(if file.is_dir() {
        "it is a folder"
    } else {
        "it is not an ordinary file"
    }))
}
