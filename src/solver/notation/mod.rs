//! The one reader of positions, for `solve`, `analyze`, `play --moves` and the library.
//!
//! It turns text into moves or a board of any size. The rules are then applied by whoever asked.
//!
//! ```text
//! line     = position, then perhaps more fields
//! position = moves | board
//! moves    = "-" | digits, perhaps in groups | list of numbers | web address with "pos=" digits
//! board    = rows joined by "/" | list of rows | list of all cells, if those are digits
//! row      = word of cells | list of cells
//! list     = items apart by spaces, tabs, commas or semicolons, perhaps in brackets
//! ```
//!
//! A field or an item may be in quotes. In a line, a list of moves needs brackets, or else three
//! items, one separator and no more fields.

mod diagram;
mod lists;
mod table_line;

use std::str::FromStr;

use super::discs::Score;
use super::error::{BoardError, ParseError};
use super::position::{Position, Successor};
use super::shape::{MOST_COLUMNS, Shape};
use super::size::Size;
use crate::board::DropError;
pub use diagram::{Diagram, Symbols};
use lists::{bracketed, items};
pub use lists::{is_unfinished_list, words};
pub use table_line::{TableLine, is_blank_or_comment};

/// What a reader must know to make sense of a position.
#[derive(Clone, Copy)]
pub struct Notation {
    pub size: Size,
    pub numbering: Numbering,
}

/// What the leftmost column is called.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Numbering {
    FromZero,
    FromOne,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Written {
    /// The columns, in the notation's numbering.
    Moves(Vec<usize>),
    Board(Diagram),
}

impl Numbering {
    /// The number of the leftmost column.
    pub fn first(self) -> usize {
        match self {
            Numbering::FromZero => 0,
            Numbering::FromOne => 1,
        }
    }

    /// What this numbering calls a column that is counted from 1.
    pub fn name(self, column: usize) -> usize {
        column - 1 + self.first()
    }
}

impl Notation {
    pub fn new(size: impl Into<Size>, numbering: Numbering) -> Notation {
        let size = size.into();
        Notation { size, numbering }
    }

    /// Reads text that is a position and nothing else.
    pub fn read(self, text: &str) -> Result<Written, ParseError> {
        if let Some(digits) = moves_in_address(text) {
            return self.web_moves(digits).map(Written::Moves);
        }
        let list = bracketed(text).unwrap_or(text.trim());
        match self.rows_in(list)? {
            Some(rows) => self.diagram(&rows).map(Written::Board),
            None if list != text.trim() || list.contains([',', ';']) => list_moves(&items(list)),
            None => self.spaced_moves(&items(list)),
        }
    }

    /// Web solvers count from 1, whatever this notation does.
    fn web_moves(self, digits: &str) -> Result<Vec<usize>, ParseError> {
        let moves = digit_moves(digits)?;
        if let Some(index) = moves.iter().position(|&column| column == 0) {
            return Err(ParseError::Illegal {
                number: index + 1,
                column: 0,
                cause: DropError::OutOfRange,
            });
        }
        let renumber = |column| self.numbering.name(column);
        Ok(moves.into_iter().map(renumber).collect())
    }

    fn spaced_moves(self, items: &[&str]) -> Result<Written, ParseError> {
        let columns = self.size.columns();
        let is_wide = columns > MOST_COLUMNS;
        let is_column = |item: &str| item.parse().is_ok_and(|own: usize| own <= columns);
        match *items {
            ["-"] => Ok(Written::Moves(Vec::new())),
            [item] if is_wide && self.is_group(item) && is_column(item) => {
                Err(ParseError::OneMoveOrTwo)
            }
            [item] => digit_moves(item).map(Written::Moves),
            // Where each move is one digit, people space them in groups: `44 53`.
            [first, ..]
                if !is_wide
                    && self.is_group(first)
                    && items.iter().all(|item| item.len() <= first.len()) =>
            {
                digit_moves(&items.concat()).map(Written::Moves)
            }
            _ => list_moves(items),
        }
    }

    /// Whether an item is several moves, and not one such as `04`.
    fn is_group(self, item: &str) -> bool {
        item.len() > 1 && (self.numbering == Numbering::FromZero || !item.starts_with('0'))
    }

    /// Gives each move to `play`, counted from 1, which says whether the game is then over.
    pub fn replay(
        self,
        moves: &[usize],
        play: &mut dyn FnMut(usize) -> Result<bool, DropError>,
    ) -> Result<(), ParseError> {
        let mut is_over = false;
        for (number, &column) in (1..).zip(moves) {
            if is_over {
                return Err(ParseError::AfterTheEnd { number });
            }
            let illegal = |cause| ParseError::Illegal {
                number,
                column,
                cause,
            };
            is_over = play(column.saturating_add(1 - self.numbering.first())).map_err(illegal)?;
        }
        Ok(())
    }
}

/// The digits after `pos=` in a web address.
fn moves_in_address(text: &str) -> Option<&str> {
    let (_, query) = text.trim().split_once('?')?;
    let mut pairs = query.split(['&', '#']);
    pairs.find_map(|pair| pair.strip_prefix("pos="))
}

fn digit_moves(digits: &str) -> Result<Vec<usize>, ParseError> {
    let read = |(number, found): (usize, char)| match found.to_digit(10) {
        Some(digit) => Ok(digit as usize),
        None => Err(ParseError::NotADigit { number, found }),
    };
    (1..).zip(digits.chars()).map(read).collect()
}

fn list_moves(items: &[&str]) -> Result<Written, ParseError> {
    let read = |(number, item): (usize, &&str)| match item.chars().find(|c| !c.is_ascii_digit()) {
        Some(found) => Err(ParseError::NotADigit { number, found }),
        None => item.parse().or(Err(ParseError::LongMove { number })),
    };
    let moves: Result<_, _> = (1..).zip(items).map(read).collect();
    moves.map(Written::Moves)
}

impl Written {
    /// The position, under the solver's rules.
    pub fn position(&self, shape: Shape, numbering: Numbering) -> Result<Position, ParseError> {
        let moves = match self {
            Written::Moves(moves) => moves,
            Written::Board(board) => {
                return (board.position(shape, board.turn())).map_err(ParseError::Board);
            }
        };
        let (mut position, mut end, number) = (Position::empty(shape), None, moves.len());
        Notation::new(shape, numbering).replay(moves, &mut |column| {
            match position.play(column) {
                Successor::Illegal if (1..=shape.columns()).contains(&column) => {
                    return Err(DropError::Full);
                }
                Successor::Illegal => return Err(DropError::OutOfRange),
                Successor::Wins => end = Some(ParseError::Won { number }),
                Successor::To(next) => position = next,
            }
            if position.discs.left(&shape) == 0 {
                end = Some(ParseError::Board(BoardError::Full));
            }
            Ok(end.is_some())
        })?;
        end.map_or(Ok(position), Err)
    }

    /// One word that reads back as the same position, on up to 9 columns.
    pub fn word(&self) -> String {
        match self {
            Written::Moves(moves) if moves.is_empty() => "-".into(),
            Written::Moves(moves) => moves.iter().map(usize::to_string).collect(),
            Written::Board(diagram) => diagram.word.clone(),
        }
    }
}

impl Position {
    /// Reads a line as [`from_str`](Self::from_str) does, for a board of any shape.
    ///
    /// # Errors
    ///
    /// If the line is not a position of that shape, or its game is over.
    ///
    /// ```
    /// use connect4::solver::{Position, Shape, Solver};
    ///
    /// let empty = Position::read("-", Shape::new(4, 6)?)?;
    /// assert_eq!(Solver::new().score(empty), -1); // the second player wins with the last disc
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read(line: &str, shape: Shape) -> Result<Position, ParseError> {
        let read = Notation::new(shape, Numbering::FromOne).read_line(line)?;
        let position = read.written.position(shape, Numbering::FromOne)?;
        // Only a search could tell whether a small number is the score.
        let is_a_pair = position.moves_played() == 1 && line.contains([',', ';']);
        match read.more_moves.map(|more| position.possible_score(&more)) {
            Some(score) if score.is_none() || is_a_pair => Err(ParseError::Ambiguous),
            _ => Ok(position),
        }
    }

    /// The number that these digits are, unless it is too large to be this position's score.
    pub(crate) fn possible_score(self, digits: &str) -> Option<Score> {
        let number = digits.parse().ok()?;
        (number <= self.quickest_win()).then_some(number)
    }
}

/// Reads a 6x7 position, in [the forms](crate::solver#positions) of `connect4 solve`.
///
/// It does not search, so a second field passes for the score unless it is too large, or in a pair
/// such as `4,4`.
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
        Position::read(line, Shape::STANDARD)
    }
}
