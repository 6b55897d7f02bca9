//! Finding the boards in a program's output, in the port's drawing or one like it.

use crate::board::{Board, COLUMNS, Color, ROWS};

#[derive(Default)]
pub struct BoardReader {
    rows: Vec<[Option<Color>; COLUMNS]>,
}

impl BoardReader {
    /// The board that this line completes, if any.
    pub fn read(&mut self, line: &str) -> Option<Board> {
        if let Some(row) = row(line) {
            self.rows.push(row);
        } else if line.contains(char::is_alphabetic) {
            self.rows.clear();
        }
        let board = Board::try_from(self.rows.as_slice()).ok()?;
        self.rows.clear();
        Some(board)
    }
}

pub fn last_board(text: &str) -> Option<Board> {
    let mut reader = BoardReader::default();
    text.lines().filter_map(|line| reader.read(line)).last()
}

/// Seven cells between bars or spaces, perhaps after the row's number.
fn row(line: &str) -> Option<[Option<Color>; COLUMNS]> {
    let mut cells = match line.trim().strip_suffix('|') {
        Some(cells) => Vec::from_iter(cells.split('|').skip(1)),
        None => Vec::from_iter(
            line.split([' ', '|', ',', '[', ']', '\''])
                .filter(|it| !it.is_empty()),
        ),
    };
    if cells.len() == COLUMNS + 1 && cells[0].trim().parse().is_ok_and(|row: usize| row <= ROWS) {
        cells.remove(0);
    }
    let mut row = [None; COLUMNS];
    for (disc, cell) in row.iter_mut().zip(&cells) {
        *disc = match cell.trim() {
            "b" | "B" => Some(Color::Black),
            "w" | "W" => Some(Color::White),
            "" | "0" | "O" | "." | "·" | "_" | "-" | "*" => None,
            _ => return None,
        };
    }
    (cells.len() == COLUMNS).then_some(row)
}
