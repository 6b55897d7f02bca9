//! Reading a game from a file of any kind.

use std::io;
use std::path::Path;

use anyhow::{Context, bail};

use super::diagrams::{self, Drawn};
use super::palette::Palette;
use super::record::{self, Record};
use super::sitting::Sitting;
use super::{history, save};
use crate::system::files;

pub enum Stored {
    Save(Sitting),
    History(Record),
    Diagrams(Drawn, Palette),
}

pub fn read(path: &Path) -> anyhow::Result<Stored> {
    if save::starts_like_one(path) {
        return Ok(Stored::Save(save::read(path)?));
    }
    read_text(&mut files::lines(path)?)
}

/// Reads anything but a save, a line at a time, so the text can be of any length.
pub(super) fn read_text(
    lines: &mut dyn Iterator<Item = io::Result<String>>,
) -> anyhow::Result<Stored> {
    let (mut reader, mut number, mut is_empty) = (diagrams::Reader::new(), 0, true);
    while let Some(line) = lines.next() {
        number += 1;
        let line = line.with_context(|| format!("line {number}"))?;
        if is_history_title(&line) {
            return Ok(Stored::History(record::read(lines, number)?));
        }
        is_empty &= line.trim().is_empty();
        reader
            .read(&line, number)
            .with_context(|| format!("line {number}"))?;
    }
    let palette = reader.palette();
    match reader.finish()? {
        Some(drawn) => Ok(Stored::Diagrams(drawn, palette)),
        None if is_empty => bail!("it is empty"),
        None => bail!("it is not a saved game or a history, and it shows no 6x7 board"),
    }
}

fn is_history_title(line: &str) -> bool {
    let words = Vec::from_iter(line.split_whitespace());
    words.join(" ").eq_ignore_ascii_case(history::TITLE)
}
