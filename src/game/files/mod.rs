//! Games in files. [`read`] takes a file of any kind.

pub mod read_history;
pub mod read_position;
pub mod save;
pub mod write_history;

use std::io;

use anyhow::{Context, bail};

use crate::game::sitting::Sitting;
use crate::solver::Notation;
use read_history::History;
use read_position::Drawing;

pub enum Stored {
    Save(Sitting),
    History(History),
    Drawing(Drawing),
}

/// Reads a line at a time, so a history or a transcript can be of any length. Saves and histories
/// tell their own size, and `notation` is for the rest.
pub fn read(
    lines: &mut dyn Iterator<Item = io::Result<String>>,
    notation: Notation,
) -> anyhow::Result<Stored> {
    let (mut reader, mut number, mut is_empty) =
        (read_position::PositionReader::new(notation), 0, true);
    while let Some(line) = lines.next() {
        number += 1;
        let line = line.with_context(|| format!("line {number}"))?;
        if is_empty && save::is_first_line(&line) {
            return save::decode(&mut [Ok(line)].into_iter().chain(lines)).map(Stored::Save);
        }
        if is_history_title(&line) {
            return Ok(Stored::History(read_history::read(lines, number)?));
        }
        is_empty &= line.trim().is_empty();
        reader
            .read(&line, number)
            .with_context(|| format!("line {number}"))?;
    }
    match reader.finish()? {
        Some(drawing) => Ok(Stored::Drawing(drawing)),
        None if is_empty => bail!("it is empty"),
        None => bail!(
            "it is not a saved game or a history, and it has no moves and no {}x{} board",
            notation.rows,
            notation.columns
        ),
    }
}

fn is_history_title(line: &str) -> bool {
    let words = Vec::from_iter(line.split_whitespace());
    words.join(" ").eq_ignore_ascii_case(write_history::TITLE)
}
