//! Lines of a table, in which a score or other fields may follow the position.

use super::lists::{fields, is_separator};
use super::{Notation, Written};
use crate::solver::ParseError;

pub struct TableLine {
    /// What the line starts with.
    pub written: Written,
    /// The digits of its second field, if they could be more moves. They may yet be a score.
    pub more_moves: Option<String>,
}

impl Notation {
    pub fn read_line(self, line: &str) -> Result<TableLine, ParseError> {
        let fields = self.split(line.trim_start())?;
        let written = self.read(fields.first().unwrap_or(&""))?;
        let columns = self.numbering.first()..=self.numbering.name(self.size.columns());
        let more_moves = match (&written, fields.get(1).map(|second| self.read(second))) {
            (Written::Moves(_), Some(Ok(Written::Moves(more))))
                if !more.is_empty() && more.iter().all(|column| columns.contains(column)) =>
            {
                Some(Written::Moves(more).word())
            }
            _ => None,
        };
        Ok(TableLine {
            written,
            more_moves,
        })
    }

    /// The fields of a line. A board or a list of moves with no brackets is the only one.
    fn split(self, line: &str) -> Result<Vec<&str>, ParseError> {
        if line.len() >= self.size.cells() && matches!(self.read(line), Ok(Written::Board(_))) {
            return Ok(vec![line]);
        }
        if let Some(found) = line.chars().next().filter(|&c| is_separator(c)) {
            return Err(ParseError::NotADigit { number: 1, found });
        }
        let fields = fields(line);
        let digits = fields.iter().filter(|field| is_digit(field)).count();
        if digits < 3 || !is_digit(fields[0]) {
            return Ok(fields);
        }
        if let Some(index) = fields.iter().position(|field| !is_digit(field)) {
            return Err(ParseError::LongMove { number: index + 1 });
        }
        // Another separator may start another field, as in `4 4 5,3`.
        let marks = line.replace([' ', '"', '\''], "");
        let gaps: Vec<_> = marks.split(char::is_numeric).collect();
        let is_even = gaps[1..digits].iter().all(|gap| *gap == gaps[1]);
        is_even.then(|| vec![line]).ok_or(ParseError::Ambiguous)
    }
}

/// Whether a line is to be skipped. A spreadsheet saves an empty row as separators alone, and may
/// put quotes around a comment.
pub fn is_blank_or_comment(line: &str) -> bool {
    let mut marks = line.chars().filter(|&c| !is_separator(c) && c != '"');
    marks.next().is_none() || line.trim_start().trim_start_matches('"').starts_with('#')
}

fn is_digit(field: &str) -> bool {
    matches!(field.as_bytes(), [b'0'..=b'9'])
}
