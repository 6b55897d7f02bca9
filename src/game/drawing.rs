//! The board on screen, for `play` and `analyze`.

use std::io::{self, IsTerminal};

use console::Style;

use super::Game;
use super::grid::Cell;
use super::palette::Palette;
use crate::board::{Color, ROWS};
use crate::system::english::counted;
use crate::system::terminal;

/// A cell is a disc between two spaces or brackets. Narrow cells share those with their neighbours.
const WIDE_CELL: usize = 3;
const NARROW_CELL: usize = 2;

/// The lines that a frame, a review's lesson and a prompt take besides the rows of the board.
const OTHER_LINES: usize = 14;

/// The rows and columns that a pipe is taken to have.
const PAGE: (usize, usize) = (usize::MAX, 80);

/// A symbol to draw in an empty cell, in a player's colour.
pub struct CellMark {
    pub cell: Cell,
    pub symbol: char,
    pub color: Color,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BoardStyle {
    /// The handout's rows of letters.
    Plain,
    /// A frame, numbers, and a shape for each player, in colour where that shows.
    Framed,
}

#[derive(Clone, Copy)]
pub struct Look {
    pub style: BoardStyle,
    pub palette: Palette,
}

impl Look {
    /// Framed on a terminal, and plain in a pipe.
    pub fn for_stdout(palette: Palette) -> Look {
        let style = if io::stdout().is_terminal() {
            BoardStyle::Framed
        } else {
            BoardStyle::Plain
        };
        Look { style, palette }
    }

    /// Black and red, as rows of letters if `--plain` is given.
    pub fn of_play(is_plain: bool) -> Look {
        let mut look = Look::for_stdout(Palette::BLACK_AND_RED);
        if is_plain {
            look.style = BoardStyle::Plain;
        }
        look
    }

    /// The board, after an empty line.
    pub fn draw(self, game: &Game) -> String {
        self.draw_marked(game, &[])
    }

    pub fn draw_marked(self, game: &Game, marks: &[CellMark]) -> String {
        if let (BoardStyle::Framed, Some(screen)) = (self.style, terminal::size()) {
            return self.framed(game, marks, &[], screen);
        }
        let mut rows = game.board().letters(self.palette);
        for CellMark { cell, symbol, .. } in marks {
            rows[cell.row - 1].replace_range(cell.column - 1..cell.column, &symbol.to_string());
        }
        format!("\n{}\n", rows.join("\n"))
    }

    /// With two lines of text under each column, if there are `captions`. Those need a frame's room.
    pub fn draw_captioned(self, game: &Game, captions: &[[String; 2]]) -> String {
        self.framed(game, &[], captions, terminal::size().unwrap_or(PAGE))
    }

    /// What stands for this colour on the board, in brackets, to follow a name.
    pub fn badge(self, color: Color) -> String {
        let badge = format!("({})", self.disc(color));
        match self.style {
            BoardStyle::Framed => self.palette.ink(Some(color)).apply_to(badge).to_string(),
            BoardStyle::Plain => badge,
        }
    }

    fn disc(self, color: Color) -> char {
        match (self.style, color) {
            (BoardStyle::Plain, _) => self.palette.letter(Some(color)),
            (BoardStyle::Framed, Color::White) => '▲',
            _ => '●',
        }
    }

    /// A board too wide for the terminal gets narrow cells. If that is not enough, it is cut into
    /// panels, because wrapped rows cannot be read. One that is too tall loses empty rows.
    fn framed(
        self,
        game: &Game,
        marks: &[CellMark],
        captions: &[[String; 2]],
        (height, width): (usize, usize),
    ) -> String {
        let columns: Vec<_> = (1..=game.board().columns()).collect();
        let room = width.saturating_sub(2);
        let (cell_width, widest) = if columns.len() * WIDE_CELL <= room {
            (WIDE_CELL, columns.len())
        } else {
            (NARROW_CELL, (room.saturating_sub(1) / NARROW_CELL).max(1))
        };
        let rows = game.board().rows();
        // Each column is empty down to its playable cell, and a mark needs its row too.
        let landings = columns.iter().map(|&column| game.board().landing(column));
        let empty_rows = landings
            .map(|landing| landing.map_or(0, |cell| cell.row))
            .chain(marks.iter().map(|mark| mark.cell.row - 1))
            .fold(rows, usize::min);
        let excess = rows.saturating_sub(height.saturating_sub(OTHER_LINES).max(ROWS));
        let hidden_rows = excess.min(empty_rows.saturating_sub(1));
        let drawing = Drawing {
            hidden_rows,
            look: self,
            game,
            marks,
            winning: game.winning_lines().concat(),
            cell_width,
        };
        let even_width = columns.len().div_ceil(columns.len().div_ceil(widest));
        columns
            .chunks(even_width)
            .map(|part| drawing.panel(part) + &drawing.captions(part, captions))
            .collect()
    }
}

/// A framed board that is being drawn.
struct Drawing<'a> {
    look: Look,
    game: &'a Game,
    marks: &'a [CellMark],
    winning: Vec<Cell>,
    cell_width: usize,
    hidden_rows: usize,
}

impl Drawing<'_> {
    fn panel(&self, columns: &[usize]) -> String {
        let frame = self.look.palette.ink(None);
        // A dashed side shows that the board goes on in another panel.
        let side = |edge| {
            frame.apply_to(if columns.contains(&edge) {
                '│'
            } else {
                '┆'
            })
        };
        let (left, right) = (side(1), side(self.game.board().columns()));
        let mut drawing = match self.hidden_rows {
            0 => String::new(),
            count => format!("\n ({} not drawn)", counted(count, "empty row")),
        };
        drawing += &self.numbers(columns);
        for row in self.hidden_rows + 1..=self.game.board().rows() {
            drawing += &format!("{left}{}{right}\n", self.row(row, columns));
        }
        let last_gap = usize::from(self.cell_width == NARROW_CELL);
        let floor = "─".repeat(columns.len() * self.cell_width + last_gap);
        drawing + &format!("{}\n", frame.apply_to(format!("╰{floor}╯")))
    }

    fn captions(&self, columns: &[usize], captions: &[[String; 2]]) -> String {
        let (width, mut text) = (self.cell_width, String::new());
        for line in (0..2).filter(|_| !captions.is_empty()) {
            let caption = |column: &usize| format!("{:>width$}", captions[column - 1][line]);
            let row: String = columns.iter().map(caption).collect();
            text += &format!("{}{}\n", " ".repeat(WIDE_CELL - width), row.trim_end());
        }
        text
    }

    /// Over narrow cells, the tens have a line of their own.
    fn numbers(&self, columns: &[usize]) -> String {
        let numbers = columns.iter().map(|column| format!(" {column:>2}"));
        if self.cell_width == WIDE_CELL {
            return format!("\n{}\n", numbers.collect::<String>());
        }
        let (tens, units): (String, String) = numbers
            .map(|number| (number[..2].to_owned(), format!(" {}", &number[2..])))
            .unzip();
        format!("\n {tens}\n {units}\n")
    }

    fn row(&self, row: usize, columns: &[usize]) -> String {
        let (frame, mut text) = (self.look.palette.ink(None), String::new());
        let mut unclosed = ' ';
        for &column in columns {
            let (ink, [open, symbol, close]) = self.cell(Cell { row, column });
            if self.cell_width == WIDE_CELL {
                text += &ink.apply_to(format!("{open}{symbol}{close}")).to_string();
                continue;
            }
            let gap = match (unclosed, open) {
                (' ', bracket) | (bracket, ' ') => bracket,
                _ => ' ',
            };
            text += &format!("{}{}", frame.apply_to(gap), ink.apply_to(symbol));
            unclosed = close;
        }
        if self.cell_width == NARROW_CELL {
            text += &frame.apply_to(unclosed).to_string();
        }
        text
    }

    /// The cell's style, and its symbol between what stands on either side.
    fn cell(&self, cell: Cell) -> (Style, [char; 3]) {
        let (palette, content) = (self.look.palette, self.game.board().get(cell));
        let Some(color) = content else {
            return match self.marks.iter().find(|mark| mark.cell == cell) {
                Some(mark) => (palette.highlighted(mark.color), [' ', mark.symbol, ' ']),
                None => (palette.ink(None), [' ', '·', ' ']),
            };
        };
        let disc = self.look.disc(color);
        if self.winning.contains(&cell) {
            (palette.highlighted(color), ['[', disc, ']'])
        } else if self.game.moves().last() == Some(&cell) {
            (palette.ink(content), ['(', disc, ')'])
        } else {
            (palette.ink(content), [' ', disc, ' '])
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn without_color(size: &str, columns: &[usize], terminal_width: usize) -> String {
        let mut game = Game::of_size(size.parse().unwrap());
        for &column in columns {
            game.play(column).unwrap();
        }
        let look = Look {
            style: BoardStyle::Framed,
            palette: Palette::BLACK_AND_RED,
        };
        let drawing = look.framed(&game, &[], &[], (24, terminal_width));
        console::strip_ansi_codes(drawing.trim_start_matches('\n')).to_string()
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
    fn a_tall_board_leaves_out_empty_rows_but_never_a_disc() {
        let low = without_color("30x1", &[1], 80);
        assert!(low.starts_with(" (20 empty rows not drawn)\n  1\n") && low.lines().count() == 13);
        assert!(without_color("30x1", &[1; 25], 80).starts_with(" (4 empty rows"));
    }

    #[test]
    fn thirty_columns_fit_across_with_their_brackets() {
        insta::assert_snapshot!(without_color("2x30", &[27, 1, 28, 1, 29, 10, 30], 80), @"
                            1 1 1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 2 2 3
          1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8 9 0
        │ ▲ · · · · · · · · · · · · · · · · · · · · · · · · · · · · · │
        │ ▲ · · · · · · · · ▲ · · · · · · · · · · · · · · · ·[● ● ● ●]│
        ╰─────────────────────────────────────────────────────────────╯
        ");
    }

    #[test]
    fn a_wider_board_is_cut_into_panels_that_fit() {
        insta::assert_snapshot!(without_color("1x41", &[21, 22], 80), @"
                            1 1 1 1 1 1 1 1 1 1 2 2
          1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8 9 0 1
        │ · · · · · · · · · · · · · · · · · · · · ● ┆
        ╰───────────────────────────────────────────╯

          2 2 2 2 2 2 2 2 3 3 3 3 3 3 3 3 3 3 4 4
          2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8 9 0 1
        ┆(▲)· · · · · · · · · · · · · · · · · · · │
        ╰─────────────────────────────────────────╯
        ");
        for columns in 1..=99 {
            let drawing = without_color(&format!("1x{columns}"), &[], 80);
            assert!(drawing.lines().all(|line| line.chars().count() <= 80));
            assert_eq!(drawing.matches('·').count(), columns);
        }
    }
}
