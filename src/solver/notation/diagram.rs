//! Boards, written as a symbol for each cell.

use super::lists::{items, unquoted};
use super::{MOST_COLUMNS, Notation, Numbering};
use crate::board::{COLUMNS, Color, ROWS};
use crate::solver::error::KNOWN_SYMBOLS;
use crate::solver::{BoardError, ParseError, Position, Shape, Size};

/// A board of the right size, which the rules may yet refuse.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagram {
    pub size: Size,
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
    fn of(rows: &[String]) -> Symbols {
        let cells = rows.concat().to_ascii_lowercase();
        let is_mixed = |row: &String| row.contains(['o', 'O']) && row.contains(['.', '0']);
        // Nobody draws empty cells in two ways, so this is a disc.
        if rows.iter().any(is_mixed) && !cells.contains(['b', 'w', 'r']) {
            return Symbols::Crosses;
        }
        let strays =
            |symbols: &Symbols| cells.chars().filter(|&c| symbols.read(c).is_none()).count();
        let best = Symbols::ALL.into_iter().min_by_key(strays);
        best.unwrap_or(Symbols::Letters)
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
    Symbols::ALL.iter().any(|kind| kind.read(symbol).is_some())
}

/// The symbol for one item of a row. NumPy may print a digit as `1.`, and a spreadsheet as `1.0`.
fn symbol(item: &str) -> char {
    let mut letters = unquoted(item).trim().chars();
    match (letters.next(), letters.as_str()) {
        (None, _) => '.',
        (Some(symbol), "") | (Some(symbol @ '0'..='2'), "." | ".0") => symbol,
        _ => item.chars().find(|&c| !is_cell(c)).unwrap_or('?'),
    }
}

impl Notation {
    /// The rows of a board that is written on one line, if the text is meant as one.
    pub(super) fn rows_in(self, text: &str) -> Result<Option<Vec<String>>, ParseError> {
        if text.contains('/') {
            return Ok(Some(text.split('/').map(|row| self.cells(row)).collect()));
        }
        if text.trim_start().starts_with(['[', '(']) {
            let rows = text.split_terminator([']', ')']);
            let rows = rows.filter_map(|row| row.split_once(['[', '(']));
            return Ok(Some(rows.map(|(_, row)| self.cells(row)).collect()));
        }
        let words = items(text);
        let is_row = |word: &&str| word.len() > 2 && self.is_row(word);
        let count = words.len();
        let are_rows = count > 1 && count == self.size.rows() && words.iter().all(is_row);
        let cells = if are_rows {
            words.concat()
        } else {
            self.cells(text)
        };
        if cells.chars().all(|cell| ('0'..='2').contains(&cell)) {
            return self.rows_of_digits(&cells);
        }
        Ok(are_rows.then(|| words.into_iter().map(String::from).collect()))
    }

    /// The digits 0, 1 and 2 are cells, unless they could be moves.
    fn rows_of_digits(self, cells: &str) -> Result<Option<Vec<String>>, ParseError> {
        let (rows, columns) = (self.size.rows(), self.size.columns());
        let (found, needed, has_zero) = (cells.len(), self.size.cells(), cells.contains('0'));
        // How many discs fit in the columns that these digits can name.
        let most_moves = match self.numbering {
            Numbering::FromZero => 3 * rows,
            Numbering::FromOne if has_zero => 0,
            Numbering::FromOne => 2 * rows,
        };
        let row = |row| cells[row * columns..][..columns].into();
        match (found == needed, found <= most_moves) {
            (true, false) => Ok(Some((0..rows).map(row).collect())),
            (true, true) if has_zero => Err(ParseError::MovesOrCells),
            _ if has_zero && found > 3 * rows && columns <= MOST_COLUMNS => {
                Err(ParseError::CellCount { found, needed })
            }
            _ => Ok(None),
        }
    }

    /// A symbol for each cell of a row, which may be framed, as in `6 | b |   | w |`, or a list, or
    /// one word. The symbols are not checked.
    pub fn cells(self, row: &str) -> String {
        let row = match row.split_once('|') {
            Some((label, rest)) if label.trim().bytes().all(|byte| byte.is_ascii_digit()) => {
                rest.trim_end().strip_suffix('|').unwrap_or(rest)
            }
            _ => row,
        };
        let mut cells: Vec<_> = match "|,;\t".chars().find(|&own| row.contains(own)) {
            Some(separator) => row.split(separator).map(str::trim).collect(),
            None => row.split_whitespace().collect(),
        };
        // Blanks are empty cells, unless the row is whole without them.
        let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
        if [1, self.size.columns()].contains(&filled) && cells.len() != self.size.columns() {
            cells.retain(|cell| !cell.is_empty());
        }
        match cells[..] {
            [word] => unquoted(word).into(),
            _ => cells.into_iter().map(symbol).collect(),
        }
    }

    /// Whether these are the right number of cells, each with a symbol that is known.
    pub fn is_row(self, cells: &str) -> bool {
        cells.len() == self.size.columns() && cells.chars().all(is_cell)
    }

    /// If these look like the cells of a row but are not, what is wrong with them.
    pub fn misfit(self, cells: &str) -> Option<String> {
        let (count, known) = (cells.chars().count(), cells.matches(is_cell).count());
        if count == self.size.columns() {
            let found = cells.chars().find(|&c| !is_cell(c))?;
            Some(format!("{found:?} is not a cell: {KNOWN_SYMBOLS}"))
        } else {
            let is_near = (4..2 * self.size.columns()).contains(&count) && count <= known + 1;
            is_near.then(|| format!("a row needs {} cells, not {count}", self.size.columns()))
        }
    }

    /// Reads rows that have a symbol for each cell, top first.
    pub fn diagram(self, rows: &[String]) -> Result<Diagram, ParseError> {
        let misfit = |on_6x7| match (self.size.rows(), self.size.columns()) {
            (ROWS, COLUMNS) => on_6x7,
            (rows, columns) => ParseError::NotOfSize { rows, columns },
        };
        if rows.len() != self.size.rows() {
            return Err(misfit(ParseError::Rows(rows.len())));
        }
        let (symbols, mut cells) = (Symbols::of(rows), Vec::new());
        for (row, text) in (1..).zip(rows) {
            let count = text.chars().count();
            if count != self.size.columns() {
                return Err(misfit(ParseError::RowLength { row, cells: count }));
            }
            let stray = |column, found| ParseError::NotACell { row, column, found };
            let read = |(column, found)| symbols.read(found).ok_or(stray(column, found));
            let row: Result<_, _> = (1..).zip(text.chars()).map(read).collect();
            cells.push(row?);
        }
        Ok(Diagram {
            size: self.size,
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
        let discs = self.cells.iter().flatten();
        discs.filter(|&&cell| cell == Some(color)).count()
    }
}
