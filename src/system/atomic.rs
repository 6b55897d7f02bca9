//! Replacing a file safely: write a draft beside it, then rename the draft.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::files::require_ordinary;

const MOST_LINKS: usize = 40;

/// Leaves either the old file or the whole new one, even if the program is killed.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if let Some(old) = &old {
        require_ordinary(old)?;
        if old.permissions().readonly() {
            let cause = "it is read-only";
            return Err(io::Error::new(ErrorKind::PermissionDenied, cause));
        }
    }
    let fill = |mut file: &File| {
        if let Some(old) = &old {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.sync_all()
    };
    let path = behind_links(path)?;
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    let folder = folder.unwrap_or(Path::new("."));

    let prefix = draft_prefix(&path);
    let new_draft = |create: &dyn Fn(&Path) -> io::Result<File>| {
        tempfile::Builder::new()
            .prefix(&prefix)
            .make_in(folder, create)
    };
    let draft = new_draft(&|name| fill_then_name(folder, name, &fill)).or_else(|_| {
        // `File::create_new` gives the usual permissions, where a temporary file's are private.
        let draft = new_draft(&|name| File::create_new(name))?;
        fill(draft.as_file()).map(|()| draft)
    })?;
    draft.persist(&path)?;
    // This makes the rename outlast a power cut, on the systems that can sync a folder.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    remove_drafts(folder, &prefix);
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

/// How the names of a file's drafts start. It is cut short, as a name has at most 255 bytes.
fn draft_prefix(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    format!(".{name:.50}.connect4-draft-")
}

type Fill<'a> = &'a dyn Fn(&File) -> io::Result<()>;

/// A file that has no name while it is written vanishes with a killed program.
#[cfg(target_os = "linux")]
fn fill_then_name(folder: &Path, name: &Path, fill: Fill) -> io::Result<File> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, OFlags, linkat, open};

    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let file = File::from(open(folder, flags, 0o666.into())?);
    fill(&file)?;
    let unnamed = PathBuf::from(format!("/proc/self/fd/{}", file.as_raw_fd()));
    linkat(CWD, &unnamed, CWD, name, AtFlags::SYMLINK_FOLLOW)?;
    Ok(file)
}

#[cfg(not(target_os = "linux"))]
fn fill_then_name(_folder: &Path, _name: &Path, _fill: Fill) -> io::Result<File> {
    Err(ErrorKind::Unsupported.into())
}

/// Clears up after killed programs. One that is writing this very file now gets an error.
fn remove_drafts(folder: &Path, prefix: &str) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(prefix) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
