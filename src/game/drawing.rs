//! The board on screen, for `play` and `analyze`.

use std::io::{self, IsTerminal};

use super::Game;
use super::grid::Cell;
use super::palette::Palette;
use crate::board::Color;
use crate::system::terminal;

const CELL_WIDTH: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BoardStyle {
    /// The handout's rows of letters.
    Plain,
    /// A frame, numbers, and a shape for each player.
    Shapes,
    /// A frame, numbers, and discs that differ only in colour.
    Discs,
}

impl BoardStyle {
    pub fn for_stdout() -> BoardStyle {
        if !io::stdout().is_terminal() {
            BoardStyle::Plain
        } else if terminal::has_color() {
            BoardStyle::Discs
        } else {
            BoardStyle::Shapes
        }
    }
}

#[derive(Clone, Copy)]
pub struct Theme {
    pub style: BoardStyle,
    pub palette: Palette,
}

impl Theme {
    /// The board, after an empty line.
    pub fn draw(self, game: &Game) -> String {
        match self.style {
            BoardStyle::Plain => format!("\n{}\n", game.board().letters(self.palette).join("\n")),
            _ => self.framed(game, terminal::width()),
        }
    }

    /// What stands for this colour on the board, in brackets, to follow a name.
    pub fn badge(self, color: Color) -> String {
        let (disc, ink) = (self.disc(color), self.palette.ink(Some(color)));
        match self.style {
            BoardStyle::Discs => format!("{ink}({disc}){ink:#}"),
            _ => format!("({disc})"),
        }
    }

    fn disc(self, color: Color) -> char {
        match (self.style, color) {
            (BoardStyle::Plain, _) => self.palette.letter(Some(color)),
            (BoardStyle::Shapes, Color::White) => '▲',
            _ => '●',
        }
    }

    /// A board too wide for the terminal is cut into panels, because wrapped rows cannot be read.
    fn framed(self, game: &Game, terminal_width: usize) -> String {
        let columns = Vec::from_iter(1..=game.board().columns());
        let widest = (terminal_width.saturating_sub(2) / CELL_WIDTH).max(1);
        let even_width = columns.len().div_ceil(columns.len().div_ceil(widest));
        String::from_iter(
            columns
                .chunks(even_width)
                .map(|part| self.panel(game, part)),
        )
    }

    fn panel(self, game: &Game, columns: &[usize]) -> String {
        let frame = self.palette.ink(None);
        // A dashed side shows that the board goes on in another panel.
        let side = |edge| {
            if columns.contains(&edge) {
                '│'
            } else {
                '┆'
            }
        };
        let (left, right) = (side(1), side(game.board().columns()));
        let winning = game.winning_lines().concat();
        let numbers = Vec::from_iter(columns.iter().map(|column| format!("{column:>2}")));
        let mut drawing = format!("\n {}\n", numbers.join(" "));
        for row in 1..=game.board().rows() {
            drawing += &format!("{frame}{left}{frame:#}");
            for &column in columns {
                drawing += &self.cell(game, (row, column), &winning);
            }
            drawing += &format!("{frame}{right}{frame:#}\n");
        }
        let floor = "─".repeat(columns.len() * CELL_WIDTH);
        drawing + &format!("{frame}╰{floor}╯{frame:#}\n")
    }

    fn cell(self, game: &Game, cell: Cell, winning: &[Cell]) -> String {
        let content = game.board().get(cell.0, cell.1);
        let ink = self.palette.ink(content);
        let Some(color) = content else {
            return format!("{ink} · {ink:#}");
        };
        let (ink, [open, close]) = if winning.contains(&cell) {
            (self.palette.winning_ink(color), ['[', ']'])
        } else if game.moves().last() == Some(&cell) {
            (ink, ['(', ')'])
        } else {
            (ink, [' ', ' '])
        };
        format!("{ink}{open}{}{close}{ink:#}", self.disc(color))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn without_color(size: &str, columns: &[usize], terminal_width: usize) -> String {
        let mut game = Game::of_size(size.parse().unwrap());
        columns
            .iter()
            .for_each(|&column| game.play(column).unwrap());
        let theme = Theme {
            style: BoardStyle::Shapes,
            palette: Palette::BLACK_AND_RED,
        };
        let drawing = theme.framed(&game, terminal_width);
        anstream::adapter::strip_str(drawing.trim_start_matches('\n')).to_string()
    }

    #[test]
    fn the_last_move_is_marked_and_numbers_stay_over_their_columns() {
        insta::assert_snapshot!(without_color("2x12", &[9, 10, 12, 12], 80), @"
          1  2  3  4  5  6  7  8  9 10 11 12
        │ ·  ·  ·  ·  ·  ·  ·  ·  ·  ·  · (▲)│
        │ ·  ·  ·  ·  ·  ·  ·  ·  ●  ▲  ·  ● │
        ╰────────────────────────────────────╯
        ");
    }

    #[test]
    fn the_winning_line_is_marked() {
        insta::assert_snapshot!(without_color("3x7", &[1, 1, 2, 2, 4, 4, 5, 5, 3], 80), @"
          1  2  3  4  5  6  7
        │ ·  ·  ·  ·  ·  ·  · │
        │ ▲  ▲  ·  ▲  ▲  ·  · │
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
        ┆(▲) ·  ·  ·  ·  ·  ·  ·  ·  ·  ·  ·  · │
        ╰───────────────────────────────────────╯
        ");
        for columns in 1..=99 {
            let drawing = without_color(&format!("1x{columns}"), &[], 80);
            assert!(drawing.lines().all(|line| line.chars().count() <= 80));
            assert_eq!(drawing.matches('·').count(), columns);
        }
    }
}
