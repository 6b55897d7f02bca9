//! Lines of a table, in which a score or other fields may follow the position.

use super::lists::{fields, is_separator};
use super::{Notation, Written};
use crate::solver::ParseError;

impl Notation {
    /// Reads the position that a line starts with.
    pub fn read_first_field(self, line: &str) -> Result<Written, ParseError> {
        let is_long = line.len() >= self.rows * self.columns;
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
        match (line.chars().find(|&c| is_separator(c)), fields.get(1)) {
            (Some(separator), Some(second))
                if self.is_as_likely_moves(first, separator, second) =>
            {
                Err(ParseError::Ambiguous)
            }
            _ => Ok(first),
        }
    }

    /// A second field is usually a score. But a comma may part two moves, and a spreadsheet may
    /// group the digits of a game in thousands.
    fn is_as_likely_moves(self, first: &str, separator: char, second: &str) -> bool {
        let columns = self.numbering.first()..self.numbering.first() + self.columns;
        let are_moves = |field: &str| {
            field.chars().all(|c| {
                c.to_digit(10)
                    .is_some_and(|it| columns.contains(&(it as usize)))
            })
        };
        let is_no_score = second
            .parse()
            .is_ok_and(|n: i32| n as usize > (self.rows * self.columns).div_ceil(2));
        let is_ambiguous = match separator {
            '\t' => false,
            ',' | ';' => is_digit(first) && is_digit(second) || is_no_score,
            _ => first.len() <= 3 && second.len() == 3,
        };
        is_ambiguous && !first.is_empty() && are_moves(first) && are_moves(second)
    }
}

/// If a line's second field is a number: that number, and the digits of all its leading numbers.
pub fn second_number(line: &str) -> Option<(u128, String)> {
    let is_number = |field: &&str| field.bytes().all(|byte| byte.is_ascii_digit());
    let numbers = Vec::from_iter(fields(line).into_iter().take_while(is_number));
    Some((
        numbers.get(1)?.parse().unwrap_or(u128::MAX),
        numbers.concat(),
    ))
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
