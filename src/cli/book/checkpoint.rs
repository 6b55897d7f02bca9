//! The finished scores of a book, kept on disk so that a killed run can go on.

use std::collections::HashMap;
use std::fs::{File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::Path;

use crate::solver::{MAX_SCORE, Score};
use crate::system::files;

/// A file with a line for each position: `{"score":[KEY,SCORE]}`.
pub struct Checkpoint {
    file: File,
    /// What earlier runs worked out, by canonical key.
    pub earlier: HashMap<u64, Score>,
}

impl Checkpoint {
    pub fn open(path: &Path) -> io::Result<Checkpoint> {
        let mut file = OpenOptions::new()
            .read(true)
            .append(true)
            .create(true)
            .open(path)?;
        files::require_ordinary(&file.metadata()?)?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        // A kill can cut the last line short. End it here; it is skipped below and worked out again.
        file.write_all(b"\n")?;
        let text = String::from_utf8_lossy(&bytes);
        let earlier = text.lines().filter_map(read_record).collect();
        Ok(Checkpoint { file, earlier })
    }

    pub fn add(&mut self, key: u64, score: Score) -> io::Result<()> {
        let record = format!("{{\"score\":[{key},{score}]}}\n");
        self.file.write_all(record.as_bytes())
    }
}

fn read_record(line: &str) -> Option<(u64, Score)> {
    let numbers = line.strip_prefix("{\"score\":[")?.strip_suffix("]}")?;
    let (key, score) = numbers.split_once(',')?;
    let (key, score) = (key.parse().ok()?, score.parse().ok()?);
    (-MAX_SCORE..=MAX_SCORE)
        .contains(&score)
        .then_some((key, score))
}
