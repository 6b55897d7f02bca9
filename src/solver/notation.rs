//! Positions as text.

use std::str::FromStr;

use super::bits::BOARD;
use super::boards::turn;
use super::error::{BoardError, ParseError};
use super::position::{MAX_SCORE, Position, Step};
use crate::board::{self, Board, Color, DropError};

/// Reads a line as `connect4 solve` does. The position is one of these:
///
/// - The columns played, one digit each, or `-` for none.
/// - Three or more such digits, apart by spaces, tabs, commas or semicolons.
/// - Six rows of seven cells, top first, joined by `/`. `.` or `O` is empty, `b` is black, and `w`
///   or `r` is the other colour. The colour with fewer discs moves, and black when they are level.
///
/// Further fields, such as a score, are ignored, except after digits that are written apart.
///
/// ```
/// use connect4::solver::Position;
///
/// let position: Position = "4453".parse()?;
/// assert_eq!(position, "4453 -2".parse()?);
/// assert_eq!(position, "4, 4, 5, 3".parse()?);
/// assert_eq!(position, "......./......./......./......./...w.../..wbb..".parse()?);
/// # Ok::<(), connect4::solver::ParseError>(())
/// ```
impl FromStr for Position {
    type Err = ParseError;

    fn from_str(line: &str) -> Result<Position, ParseError> {
        read_line(line).map(|(_, position)| position)
    }
}

/// The position on a line, and the one word that stands for it.
pub fn read_line(line: &str) -> Result<(String, Position), ParseError> {
    let word = position_word(line.trim_start())?;
    let position = if is_board(&word) {
        let board = read_board(&word)?;
        Position::from_board(&board, turn(&board)).map_err(ParseError::Board)?
    } else {
        read_moves(&word)?
    };
    Ok((word, position))
}

/// Whether a line is to be skipped. A spreadsheet saves an empty row as separators alone, and may
/// put quotes around a comment.
pub fn is_blank_or_comment(line: &str) -> bool {
    let mut marks = line.chars().filter(|&c| !is_separator(c) && c != '"');
    marks.next().is_none() || line.trim_start().trim_start_matches('"').starts_with('#')
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

fn unquoted(field: &str) -> &str {
    let inside = field.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    inside.unwrap_or(field)
}

/// The first field, or a list of moves with its separators taken out.
fn position_word(line: &str) -> Result<String, ParseError> {
    if let Some(found) = line.chars().next().filter(|&c| is_separator(c)) {
        return Err(ParseError::NotADigit { number: 1, found });
    }
    let mut fields = Vec::from_iter(line.split(is_separator).map(unquoted));
    let first = fields[0];
    fields.retain(|field| !field.is_empty());

    if is_digit(first) && fields.iter().filter(|field| is_digit(field)).count() >= 3 {
        return match fields.iter().position(|field| field.chars().count() > 1) {
            Some(index) => Err(ParseError::LongMove { number: index + 1 }),
            None => Ok(fields.concat()),
        };
    }

    let separator = line.chars().find(|&c| is_separator(c));
    match (separator, fields.get(1)) {
        (Some(separator), Some(second)) if could_be_more_moves(first, separator, second) => {
            Err(ParseError::Ambiguous)
        }
        _ => Ok(first.to_owned()),
    }
}

fn is_digit(field: &str) -> bool {
    matches!(field.as_bytes(), [b'0'..=b'9'])
}

/// A second field is usually a score. But a comma may part two moves, and a spreadsheet may group
/// the digits of a game in thousands.
fn could_be_more_moves(first: &str, separator: char, second: &str) -> bool {
    let are_moves = |field: &str| field.bytes().all(|byte| matches!(byte, b'1'..=b'7'));
    let are_thousands = first.len() <= 3 && second.len() == 3;
    let are_two_moves = is_digit(first) && is_digit(second);
    let is_ambiguous = match separator {
        '\t' => false,
        ',' | ';' => are_two_moves || second.parse().is_ok_and(|n: i32| n > MAX_SCORE),
        _ => are_thousands,
    };
    is_ambiguous && are_moves(first) && are_moves(second)
}

fn read_moves(digits: &str) -> Result<Position, ParseError> {
    let mut position = Position::default();
    let mut end = None;
    for (number, found) in (1..).zip(digits.chars()).filter(|_| digits != "-") {
        let digit = found.to_digit(10);
        let column = digit.ok_or(ParseError::NotADigit { number, found })? as usize;
        if end.is_some() {
            return Err(ParseError::AfterTheEnd { number });
        }
        match position.play(column) {
            Step::Wins => end = Some(ParseError::Won { number }),
            Step::To(next) if next.filled() == BOARD => {
                end = Some(ParseError::Board(BoardError::Full));
            }
            Step::To(next) => position = next,
            Step::Illegal => {
                let cause = match column {
                    1..=7 => DropError::Full,
                    _ => DropError::OutOfRange,
                };
                return Err(ParseError::Illegal {
                    number,
                    column,
                    cause,
                });
            }
        }
    }
    end.map_or(Ok(position), Err)
}

/// Whether a word is meant as a board, if only as one row of it.
fn is_board(word: &str) -> bool {
    word.contains('/') || word.len() >= 7 && word.chars().all(|c| read_cell(c).is_some())
}

/// Reads six rows of seven cells, top first, joined by `/`. It does not check the rules.
pub fn read_board(text: &str) -> Result<Board, ParseError> {
    let mut board = board::initialize();
    let rows = text.split('/').count();
    if rows != board.len() {
        return Err(ParseError::Rows(rows));
    }
    for (row, letters) in (1..).zip(text.split('/')) {
        let cells = letters.chars().count();
        if cells != board[0].len() {
            return Err(ParseError::RowLength { row, cells });
        }
        for (column, found) in (1..).zip(letters.chars()) {
            board[row - 1][column - 1] =
                read_cell(found).ok_or(ParseError::NotACell { row, column, found })?;
        }
    }
    Ok(board)
}

fn read_cell(letter: char) -> Option<Option<Color>> {
    match letter.to_ascii_lowercase() {
        '.' | 'o' => Some(None),
        'b' => Some(Some(Color::Black)),
        'w' | 'r' => Some(Some(Color::White)),
        _ => None,
    }
}
