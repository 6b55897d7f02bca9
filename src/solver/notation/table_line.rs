//! Lines of a table, in which a score or other fields may follow the position.

use super::lists::{fields, is_separator};
use super::{Notation, Numbering, Written};
use crate::solver::discs::MAX_SCORE;
use crate::solver::{ParseError, Score, Shape};

impl Notation {
    /// Reads the position that a line starts with.
    pub fn read_first_field(self, line: &str) -> Result<Written, ParseError> {
        let is_long = line.len() >= self.size.cells();
        match is_long.then(|| self.read(line)) {
            // It has as many cells as a board, however they are set apart.
            Some(Ok(board @ Written::Board(_))) => Ok(board),
            _ => self.read(self.first_field(line.trim_start())?),
        }
    }

    /// The first field, or all of a list.
    fn first_field(self, line: &str) -> Result<&str, ParseError> {
        if let Some(found) = line.chars().next().filter(|&c| is_separator(c)) {
            return Err(ParseError::NotADigit { number: 1, found });
        }
        let fields = fields(line);
        let first = fields.first().copied().unwrap_or_default();
        if is_digit(first) && fields.iter().filter(|field| is_digit(field)).count() >= 3 {
            return match fields.iter().position(|field| field.chars().count() > 1) {
                Some(index) => Err(ParseError::LongMove { number: index + 1 }),
                None => Ok(line),
            };
        }
        Ok(first)
    }
}

/// If a line's leading numbers could be one game: its moves, and the second field if that could be a score.
pub fn longer_game(
    line: &str,
    shape: Shape,
    numbering: Numbering,
) -> Option<(String, Option<Score>)> {
    let is_number = |field: &&str| field.bytes().all(|byte| byte.is_ascii_digit());
    let numbers: Vec<_> = fields(line).into_iter().take_while(is_number).collect();
    let (notation, moves) = (Notation::new(shape, numbering), numbers.concat());
    let second = numbers.get(1)?.parse().ok();
    let score = second.filter(|&score| score <= MAX_SCORE);
    let longer = notation.read(&moves).ok()?;
    match longer.position(shape, numbering) {
        Err(ParseError::Illegal { .. } | ParseError::AfterTheEnd { .. }) => None,
        _ => (notation.read_first_field(line).ok()? != longer).then_some((moves, score)),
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
