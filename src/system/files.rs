//! Files that users name: finding them, reading them within a limit, and replacing them.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

const MOST_LINKS: usize = 40;

/// Does for a typed name what a shell would: drops the quotes around it and expands `~/`.
pub fn typed_path(name: &str) -> PathBuf {
    let unquoted = ['"', '\'']
        .into_iter()
        .find_map(|quote| name.strip_prefix(quote)?.strip_suffix(quote));
    expand_home(Path::new(unquoted.unwrap_or(name)))
}

#[allow(
    deprecated,
    reason = "Rust 1.85 mended home_dir, and 1.87 lifted the warning"
)]
pub fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

/// The text of a file of at most `limit_kib` KiB, with LF for any line end.
pub fn read_text(path: &Path, limit_kib: u64) -> io::Result<String> {
    Ok(with_lf(&decode(&read_bytes(path, limit_kib)?)))
}

/// The same from a pipe too, which can mean waiting.
pub fn read_file_or_pipe(path: &Path, limit_kib: u64) -> io::Result<String> {
    let bytes = read_at_most(fs::File::open(path)?, limit_kib)?;
    Ok(with_lf(&decode(&bytes)))
}

pub fn read_bytes(path: &Path, limit_kib: u64) -> io::Result<Vec<u8>> {
    // Opening a pipe or a device could wait for ever.
    require_ordinary(&fs::metadata(path)?)?;
    read_at_most(fs::File::open(path)?, limit_kib)
}

/// In whichever encoding the bytes seem to have.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let encoding = detector.guess(None, Utf8Detection::Allow);
    encoding.decode(bytes).0.into()
}

fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn read_at_most(file: fs::File, limit_kib: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(limit_kib * 1024 + 1).read_to_end(&mut bytes)?;
    require_within(bytes.len(), limit_kib)?;
    Ok(bytes)
}

pub fn require_within(length: usize, limit_kib: u64) -> io::Result<()> {
    if length as u64 > limit_kib * 1024 {
        let cause = format!("it is larger than the limit of {limit_kib} KiB");
        return Err(io::Error::other(cause));
    }
    Ok(())
}

pub fn require_ordinary(file: &fs::Metadata) -> io::Result<()> {
    if file.is_file() {
        Ok(())
    } else if file.is_dir() {
        Err(io::Error::other("it is a folder"))
    } else {
        Err(io::Error::other("it is not an ordinary file"))
    }
}

/// Leaves either the old file or the whole new one, even if the program is killed.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if let Some(old) = &old {
        require_ordinary(old)?;
        if old.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }
    }
    let path = behind_links(path)?;
    let folder = path.parent().unwrap_or(Path::new(""));
    // `File::create_new` gives the usual permissions, where a temporary file's are private.
    let mut draft = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}

/// Renaming would replace a link, and not the file behind it, which need not exist yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            return Ok(path);
        };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}
