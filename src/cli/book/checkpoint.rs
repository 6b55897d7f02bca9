//! The finished parts of a book, kept on disk so that a killed run can go on.

use std::collections::{BTreeMap, HashMap};
use std::fs::{File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::solver::Score;

/// One line of the file, as JSON.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Record {
    Score(u64, Score),
    Reply(u64, Reply),
}

/// What `perfect` plays in a position, and what it cost to find.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Reply {
    pub column: Option<usize>,
    pub nodes: u64,
}

/// Results by canonical key.
pub struct Checkpoint {
    file: File,
    pub scores: BTreeMap<u64, Score>,
    pub replies: HashMap<u64, Reply>,
}

impl Checkpoint {
    pub fn open(path: &Path) -> io::Result<Checkpoint> {
        let mut file = OpenOptions::new()
            .read(true)
            .append(true)
            .create(true)
            .open(path)?;
        let mut earlier = Vec::new();
        file.read_to_end(&mut earlier)?;
        // A kill can cut the last line short. End it here; it is skipped below and worked out again.
        file.write_all(b"\n")?;
        let mut checkpoint = Checkpoint {
            file,
            scores: BTreeMap::new(),
            replies: HashMap::new(),
        };
        for record in earlier
            .split(|&byte| byte == b'\n')
            .flat_map(serde_json::from_slice)
        {
            checkpoint.remember(record);
        }
        Ok(checkpoint)
    }

    pub fn add(&mut self, record: Record) -> io::Result<()> {
        self.remember(record);
        self.file
            .write_all((serde_json::to_string(&record)? + "\n").as_bytes())
    }

    fn remember(&mut self, record: Record) {
        match record {
            Record::Score(key, score) => drop(self.scores.insert(key, score)),
            Record::Reply(key, reply) => drop(self.replies.insert(key, reply)),
        }
    }
}
