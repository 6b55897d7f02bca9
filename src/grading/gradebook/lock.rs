//! One run at a time may write a gradebook.

use std::path::Path;
use std::{fs, io};

/// Keeps other runs out of a folder until the file is closed, as it is when a program is killed.
/// `None` means that another run has it.
#[cfg(unix)]
pub fn lock_folder(folder: &Path) -> io::Result<Option<fs::File>> {
    use rustix::fs::{FlockOperation, flock};
    let file = fs::File::open(folder)?;
    // Some network drives have no locks, which must not stop the work.
    let locked = flock(&file, FlockOperation::NonBlockingLockExclusive);
    Ok((locked != Err(rustix::io::Errno::WOULDBLOCK)).then_some(file))
}

#[cfg(windows)]
pub fn lock_folder(folder: &Path) -> io::Result<Option<fs::File>> {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const SHARING_VIOLATION: i32 = 32;
    let mut options = fs::File::options();
    options
        .append(true)
        .create(true)
        .share_mode(0)
        .custom_flags(DELETE_ON_CLOSE);
    match options.open(folder.join(".lock")) {
        Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => Ok(None),
        file => file.map(Some),
    }
}
