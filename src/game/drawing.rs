//! The board on screen, for `play` and `analyze`.

use std::io::{self, IsTerminal};

use crate::board::Color;
use crate::game::Game;
use crate::game::grid::Cell;
use crate::game::palette::{BLACK, FRAME, RED, WINNING, letter};
use crate::system::terminal;

const CELL_WIDTH: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BoardStyle {
    /// The handout's rows of letters.
    Plain,
    /// A frame, numbers and discs, for a terminal.
    Framed,
}

impl BoardStyle {
    pub fn for_stdout() -> BoardStyle {
        if io::stdout().is_terminal() {
            BoardStyle::Framed
        } else {
            BoardStyle::Plain
        }
    }

    /// The board, between empty lines.
    pub fn draw(self, game: &Game) -> String {
        match self {
            BoardStyle::Plain => format!("\n{}\n", game.board().letters().join("\n")),
            BoardStyle::Framed => framed(game, terminal::width()),
        }
    }

    /// What stands for this colour on the board.
    pub fn disc(self, color: Color) -> char {
        match (self, color) {
            (BoardStyle::Plain, _) => letter(Some(color)),
            (BoardStyle::Framed, Color::Black) => '●',
            (BoardStyle::Framed, Color::White) => '○',
        }
    }
}

/// A board too wide for the terminal is cut into panels, because wrapped rows cannot be read.
fn framed(game: &Game, terminal_width: usize) -> String {
    let columns = Vec::from_iter(1..=game.board().columns());
    let widest = (terminal_width.saturating_sub(2) / CELL_WIDTH).max(1);
    let even_width = columns.len().div_ceil(columns.len().div_ceil(widest));
    String::from_iter(columns.chunks(even_width).map(|part| panel(game, part)))
}

fn panel(game: &Game, columns: &[usize]) -> String {
    // A dashed side shows that the board goes on in another panel.
    let [left, right] = [1, game.board().columns()].map(|edge| {
        let side = if columns.contains(&edge) {
            '│'
        } else {
            '┆'
        };
        format!("{FRAME}{side}{FRAME:#}")
    });
    let winning = game.winning_lines().concat();
    let numbers = Vec::from_iter(columns.iter().map(|column| format!("{column:>2}")));
    let mut drawing = format!("\n {}\n", numbers.join(" "));
    for row in 1..=game.board().rows() {
        let draw = |&column| cell(game, (row, column), &winning);
        let cells = String::from_iter(columns.iter().map(draw));
        drawing += &format!("{left}{cells}{right}\n");
    }
    let floor = "─".repeat(columns.len() * CELL_WIDTH);
    drawing + &format!("{FRAME}╰{floor}╯{FRAME:#}\n")
}

fn cell(game: &Game, cell: Cell, winning: &[Cell]) -> String {
    let Some(color) = game.board().get(cell.0, cell.1) else {
        return format!("{FRAME} · {FRAME:#}");
    };
    let disc = BoardStyle::Framed.disc(color);
    let style = if color == Color::Black { BLACK } else { RED };
    let (style, [open, close]) = if winning.contains(&cell) {
        (style.bg_color(WINNING), ['[', ']'])
    } else if game.moves().last() == Some(&cell) {
        (style, ['(', ')'])
    } else {
        (style, [' ', ' '])
    };
    format!("{style}{open}{disc}{close}{style:#}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn without_color(size: &str, columns: &[usize], terminal_width: usize) -> String {
        let mut game = Game::of_size(size.parse().unwrap());
        columns
            .iter()
            .for_each(|&column| game.play(column).unwrap());
        let drawing = framed(&game, terminal_width);
        anstream::adapter::strip_str(drawing.trim_start_matches('\n')).to_string()
    }

    #[test]
    fn the_last_move_is_marked_and_numbers_stay_over_their_columns() {
        insta::assert_snapshot!(without_color("2x12", &[9, 10, 12, 12], 80), @"
          1  2  3  4  5  6  7  8  9 10 11 12
        │ ·  ·  ·  ·  ·  ·  ·  ·  ·  ·  · (○)│
        │ ·  ·  ·  ·  ·  ·  ·  ·  ●  ○  ·  ● │
        ╰────────────────────────────────────╯
        ");
    }

    #[test]
    fn the_winning_line_is_marked() {
        insta::assert_snapshot!(without_color("3x7", &[1, 1, 2, 2, 4, 4, 5, 5, 3], 80), @"
          1  2  3  4  5  6  7
        │ ·  ·  ·  ·  ·  ·  · │
        │ ○  ○  ·  ○  ○  ·  · │
        │[●][●][●][●][●] ·  · │
        ╰─────────────────────╯
        ");
    }

    #[test]
    fn a_wide_board_is_cut_into_panels_that_fit() {
        insta::assert_snapshot!(without_color("1x27", &[14, 15], 80), @"
          1  2  3  4  5  6  7  8  9 10 11 12 13 14
        │ ·  ·  ·  ·  ·  ·  ·  ·  ·  ·  ·  ·  ·  ● ┆
        ╰──────────────────────────────────────────╯

         15 16 17 18 19 20 21 22 23 24 25 26 27
        ┆(○) ·  ·  ·  ·  ·  ·  ·  ·  ·  ·  ·  · │
        ╰───────────────────────────────────────╯
        ");
        for columns in 1..=99 {
            let drawing = without_color(&format!("1x{columns}"), &[], 80);
            assert!(drawing.lines().all(|line| line.chars().count() <= 80));
            assert_eq!(drawing.matches('·').count(), columns);
        }
    }
}
