//! A game written as its moves.

use anyhow::{Context, ensure};

use super::Game;
use super::size::Size;
use crate::system::console::parse_number;

pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// Reads columns that are written apart, or together as one digit each. `-` is no moves.
pub fn read(text: &str, size: Size) -> anyhow::Result<Game> {
    let (text, mut game) = (text.trim(), Game::of_size(size));
    let mut words = Vec::new();
    if text.contains(is_separator) {
        words.extend(text.split(is_separator).filter(|word| !word.is_empty()));
    } else if text != "-" {
        ensure!(
            !parse_number(text).is_some_and(|column| (10..=size.columns()).contains(&column)),
            "{text} could be one move or two: put a comma after each move"
        );
        words.extend(text.matches(|_| true));
    }
    for (number, word) in (1..).zip(words) {
        let column = word.parse().ok();
        game.replay(column.with_context(|| format!("move {number} is '{word}', not a column"))?)?;
    }
    Ok(game)
}
