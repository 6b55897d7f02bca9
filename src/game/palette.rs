//! What the two colours are called, and how they look.

use console::Style;

use crate::board::Color;
use crate::system::terminal;

/// The colours of one course. The numbers are a terminal's 256 colours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Palette {
    second_name: &'static str,
    second_letter: char,
    second_ink: u8,
    /// The board brings its own background, so that discs show on dark and light terminals alike.
    board: u8,
    frame: u8,
    highlight: u8,
}

impl Palette {
    /// CSC111's, on a yellow board.
    pub const BLACK_AND_RED: Palette = Palette {
        second_name: "red",
        second_letter: 'r',
        second_ink: 160,
        board: 222,
        frame: 94,
        highlight: 231,
    };

    /// CSE 231's, on a blue board.
    pub const BLACK_AND_WHITE: Palette = Palette {
        second_name: "white",
        second_letter: 'w',
        second_ink: 231,
        board: 33,
        frame: 18,
        highlight: 166,
    };

    /// The colours that a board's letters speak of. Only CSC111 has `O` for an empty cell.
    pub fn of_drawing(letters: &str) -> Palette {
        if letters.contains(['r', 'R', 'o', 'O']) && !letters.contains(['w', 'W']) {
            Palette::BLACK_AND_RED
        } else {
            Palette::BLACK_AND_WHITE
        }
    }

    pub fn name(self, color: Color) -> &'static str {
        match color {
            Color::Black => "black",
            Color::White => self.second_name,
        }
    }

    /// The colour that has this name, in any letter case.
    pub fn color(self, name: &str) -> Option<Color> {
        let has_name = |&color: &Color| self.name(color).eq_ignore_ascii_case(name);
        Color::BOTH.into_iter().find(has_name)
    }

    pub fn letter(self, cell: Option<Color>) -> char {
        match cell {
            None => 'O',
            Some(Color::Black) => 'b',
            Some(Color::White) => self.second_letter,
        }
    }

    /// The style of a disc. An empty cell's is also the frame's.
    pub fn ink(self, cell: Option<Color>) -> Style {
        let board = terminal::style().on_color256(self.board);
        match cell {
            None => board.color256(self.frame),
            Some(Color::Black) => board.color256(16).bold(),
            Some(Color::White) => board.color256(self.second_ink).bold(),
        }
    }

    /// The style of a disc in the winning line, or of a mark.
    pub fn highlighted(self, color: Color) -> Style {
        self.ink(Some(color)).on_color256(self.highlight)
    }
}
