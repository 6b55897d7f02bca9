//! What the two colours are called, and how they look.

use anstyle::{Ansi256Color, Style};

use crate::board::Color;

/// The board brings its own yellow, so black discs show on a dark terminal as on a light one.
const ON_YELLOW: Style = Style::new().bg_color(ink(222));
pub const FRAME: Style = ON_YELLOW.fg_color(ink(94));
pub const BLACK: Style = ON_YELLOW.fg_color(ink(16)).bold();
pub const RED: Style = ON_YELLOW.fg_color(ink(160)).bold();
pub const WINNING: Option<anstyle::Color> = ink(231);

const fn ink(index: u8) -> Option<anstyle::Color> {
    Some(anstyle::Color::Ansi256(Ansi256Color(index)))
}

/// In this game the second colour is red.
pub fn color_name(color: Color) -> &'static str {
    match color {
        Color::Black => "black",
        Color::White => "red",
    }
}

/// The CSC111 handout's letter for a cell. That game calls the second colour red.
pub fn letter(cell: Option<Color>) -> char {
    match cell {
        None => 'O',
        Some(Color::Black) => 'b',
        Some(Color::White) => 'r',
    }
}
