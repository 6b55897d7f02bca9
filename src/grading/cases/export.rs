//! The cases as pairs of files, for other test systems.

use std::fs;
use std::io;
use std::path::Path;

use anyhow::{Context, ensure};
use tempfile::TempDir;

use super::game::transcript;
use super::games::Games;
use crate::repl::Echo;

/// Writes a `.in` and a `.out` for each case, or nothing. Returns how many pairs that is.
pub fn export(games: &Games, folder: &Path, echo: Echo) -> anyhow::Result<usize> {
    let mut files = Vec::new();
    for (group, name) in games.groups.iter().enumerate() {
        let name = name.trim_end_matches(".in").to_lowercase();
        let mut words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).collect();
        words.retain(|word| !word.is_empty());
        for (number, case) in (1..).zip(games.in_group(group)) {
            let stem = format!("{:02}-{}-{number:02}", group + 1, words.join("-"));
            files.push((format!("{stem}.in"), case.script()));
            files.push((format!("{stem}.out"), transcript(&case.input(), echo).0));
        }
    }
    for path in files.iter().map(|(name, _)| folder.join(name)) {
        let (is_free, path) = (path.symlink_metadata().is_err(), path.display());
        ensure!(is_free, "{path} exists, so nothing was exported");
    }
    write_all(folder, &files).with_context(|| format!("cannot write in {}", folder.display()))?;
    Ok(files.len() / 2)
}

/// Nothing gets its name until all is written, so that a failure does not block the next try.
fn write_all(folder: &Path, files: &[(String, String)]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let aside = TempDir::new_in(folder)?;
    for (name, text) in files {
        fs::write(aside.path().join(name), text)?;
    }
    for (name, _) in files {
        fs::rename(aside.path().join(name), folder.join(name))?;
    }
    Ok(())
}
