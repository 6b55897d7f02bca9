//! Boards, written as a symbol for each cell.

use super::{Notation, items};
use crate::board::{COLUMNS, Color, ROWS};
use crate::solver::{BoardError, ParseError, Position, Shape};

/// A board of the right size, which the rules may yet refuse.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagram {
    /// The rows, top first.
    pub cells: Vec<Vec<Option<Color>>>,
    pub symbols: Symbols,
    /// The rows as they were written, joined by `/`.
    pub word: String,
}

/// What stands for a disc. One board keeps to one kind, because `o` can be a disc or an empty cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symbols {
    /// `b`, and `w` or `r`.
    Letters,
    /// `1` for black, and `2`.
    Digits,
    /// `x` for black, and `o`.
    Crosses,
}

impl Symbols {
    const ALL: [Symbols; 3] = [Symbols::Letters, Symbols::Digits, Symbols::Crosses];

    /// The kind that explains the most of these cells, so that a stray one gets the blame.
    fn of(cells: &str) -> Symbols {
        let cells = cells.to_ascii_lowercase();
        // Nobody draws empty cells in two ways, so this is a disc.
        if cells.contains('o') && cells.contains(['.', '0']) && !cells.contains(['b', 'w', 'r']) {
            return Symbols::Crosses;
        }
        let strays =
            |symbols: &Symbols| cells.chars().filter(|&c| symbols.read(c).is_none()).count();
        Symbols::ALL
            .into_iter()
            .min_by_key(strays)
            .unwrap_or(Symbols::Letters)
    }

    fn read(self, symbol: char) -> Option<Option<Color>> {
        use Symbols::{Crosses, Digits, Letters};
        match (self, symbol.to_ascii_lowercase()) {
            (_, '.' | '0') | (Letters, 'o') => Some(None),
            (Letters, 'b') | (Digits, '1') | (Crosses, 'x') => Some(Some(Color::Black)),
            (Letters, 'w' | 'r') | (Digits, '2') | (Crosses, 'o') => Some(Some(Color::White)),
            _ => None,
        }
    }
}

fn is_cell(symbol: char) -> bool {
    Symbols::ALL.iter().any(|it| it.read(symbol).is_some())
}

impl Notation {
    /// The rows of a board that is written on one line, if the text is meant as one.
    pub(super) fn rows_in(self, text: &str) -> Result<Option<Vec<String>>, ParseError> {
        let rows = |end| text.split(end).map(|row| items(row).concat());
        if text.contains('/') {
            return Ok(Some(rows('/').collect()));
        }
        if text.matches('[').count() > 1 {
            return Ok(Some(rows(']').filter(|row| !row.is_empty()).collect()));
        }
        let items = items(text);
        let cells = items.concat();
        let is_mistyped_moves = cells.contains(['1', '2']) && cells.contains(char::is_alphabetic);
        if cells.is_empty() || !cells.chars().all(is_cell) || is_mistyped_moves {
            return Ok(None);
        }
        if !cells.bytes().all(|byte| byte.is_ascii_digit()) {
            let is_row = |item: &&str| item.len() >= self.columns;
            return Ok(items
                .iter()
                .all(is_row)
                .then(|| items.iter().map(|&it| it.into()).collect()));
        }
        self.rows_of_digits(&cells, &items)
    }

    /// The digits 0, 1 and 2 are cells if there are too many of them to be moves.
    fn rows_of_digits(
        self,
        cells: &str,
        items: &[&str],
    ) -> Result<Option<Vec<String>>, ParseError> {
        let is_whole = cells.len() == self.rows * self.columns
            && items.iter().all(|it| it.len() == items[0].len());
        let most_moves = match (self.numbering as usize, cells.contains('0')) {
            (1, true) => 0,
            (first, _) => self.rows * (3 - first),
        };
        match (is_whole, cells.len() <= most_moves) {
            (true, true) if cells.contains('0') => Err(ParseError::MovesOrCells),
            (true, false) => Ok(Some(
                (0..self.rows)
                    .map(|row| cells[row * self.columns..][..self.columns].into())
                    .collect(),
            )),
            _ if cells.contains('0') && cells.len() > 3 * self.rows => Err(ParseError::CellCount {
                found: cells.len(),
                needed: self.rows * self.columns,
            }),
            _ => Ok(None),
        }
    }

    /// The cells on a line of a file, if it looks like one row of a board, right or wrong.
    pub fn row(self, line: &str) -> Option<String> {
        let cells = match line.trim().split_once('|') {
            // In a frame, as in `6 | b |   | w |`, a cell may be blank.
            Some((label, rest)) if label.trim().bytes().all(|byte| byte.is_ascii_digit()) => {
                let inside = rest.strip_suffix('|').unwrap_or(rest);
                let cells = inside
                    .split('|')
                    .map(|cell| if cell.trim().is_empty() { "." } else { cell });
                items(&cells.collect::<String>()).concat()
            }
            _ => items(&line.replace('|', " ")).concat(),
        };
        let (count, known) = (cells.chars().count(), cells.matches(is_cell).count());
        let is_heading = count > 3 && "0123456789".contains(&cells);
        let is_row = if count == self.columns {
            2 * known > count
        } else {
            known == count && (4..2 * self.columns).contains(&count)
        };
        (is_row && !is_heading).then_some(cells)
    }

    /// Reads rows that have a symbol for each cell, top first.
    pub fn diagram(self, rows: &[String]) -> Result<Diagram, ParseError> {
        let misfit = |on_6x7| match (self.rows, self.columns) {
            (ROWS, COLUMNS) => on_6x7,
            (rows, columns) => ParseError::NotOfSize { rows, columns },
        };
        if rows.len() != self.rows {
            return Err(misfit(ParseError::Rows(rows.len())));
        }
        let (symbols, mut cells) = (Symbols::of(&rows.concat()), Vec::new());
        for (row, text) in (1..).zip(rows) {
            let count = text.chars().count();
            if count != self.columns {
                return Err(misfit(ParseError::RowLength { row, cells: count }));
            }
            let read = |(column, found)| {
                symbols
                    .read(found)
                    .ok_or(ParseError::NotACell { row, column, found })
            };
            cells.push(
                (1..)
                    .zip(text.chars())
                    .map(read)
                    .collect::<Result<_, _>>()?,
            );
        }
        Ok(Diagram {
            cells,
            symbols,
            word: rows.join("/"),
        })
    }
}

impl Diagram {
    pub fn position(&self, shape: Shape, mover: Color) -> Result<Position, BoardError> {
        Position::from_cells(shape, &|row, column| self.cells[row - 1][column - 1], mover)
    }

    /// Who moves when nothing else says: the colour with fewer discs, and black when they are level.
    pub fn turn(&self) -> Color {
        if self.count(Color::White) < self.count(Color::Black) {
            Color::White
        } else {
            Color::Black
        }
    }

    pub fn count(&self, color: Color) -> usize {
        self.cells
            .iter()
            .flatten()
            .filter(|&&cell| cell == Some(color))
            .count()
    }
}
