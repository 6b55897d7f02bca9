//! What a program says about a game, in any of the usual words.

use crate::board::{Color, Outcome};

const WIN_WORDS: [&str; 5] = ["wins", "win", "won", "winner", "beats"];
const LOSE_WORDS: [&str; 6] = ["loses", "lost", "loser", "gave", "resigned", "resigns"];
const DRAW_WORDS: [&str; 5] = ["draw", "tie", "tied", "stalemate", "neither"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Over(Outcome),
    /// It names this colour alone, as a prompt does.
    Names(Color),
    /// It names both colours, or a winner by some other name.
    Unclear,
    NamesNobody,
    Nothing,
}

/// What `right` and `said` say, if they cannot both be true.
pub fn contradiction(right: &str, said: &str) -> Option<(Status, Status)> {
    let (expected, endings) = (status(right), outcomes(right));
    let stray = outcomes(said).into_iter().find(|it| !endings.contains(it));
    let actual = stray.map_or_else(|| status(said), Status::Over);
    let agrees = match (expected, actual) {
        (_, Status::Nothing) | (Status::Over(Outcome::Winner(_)), Status::NamesNobody) => false,
        (_, Status::Unclear | Status::NamesNobody) | (Status::Unclear, Status::Names(_)) => true,
        // The prompt for a `pass` names the loser.
        (Status::Over(outcome), Status::Names(color)) => {
            outcome == Outcome::Winner(color) || colors(&words(right)).len() == 2
        }
        _ => expected == actual,
    };
    (!agrees).then_some((expected, actual))
}

pub fn status(text: &str) -> Status {
    let words = words(text);
    match (outcomes(text).first(), &colors(&words)[..]) {
        (Some(&outcome), _) => Status::Over(outcome),
        (_, &[color]) => Status::Names(color),
        _ if words.is_empty() => Status::Nothing,
        (_, []) if find(&words, &WIN_WORDS).is_none() => Status::NamesNobody,
        _ => Status::Unclear,
    }
}

/// Each clause that ends the game. With no echo, a prompt is the first clause of the next line.
fn outcomes(text: &str) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    for clause in text.split(['\n', '>', '.', '!', '?', ',', ';']) {
        let words = words(clause);
        if find(&words, &DRAW_WORDS).is_some() {
            outcomes.push(Outcome::Draw);
        } else if let Some(winner) = color_near(&words, &WIN_WORDS) {
            outcomes.push(Outcome::Winner(winner));
        } else if let Some(loser) = color_near(&words, &LOSE_WORDS) {
            outcomes.push(Outcome::Winner(loser.other()));
        }
    }
    outcomes
}

/// The colour that stands nearest to a word of the list.
fn color_near(words: &[String], list: &[&str]) -> Option<Color> {
    let at = find(words, list)?;
    let color_at = |index: usize| color(words.get(index)?);
    (1..words.len()).find_map(|gap| color_at(at.wrapping_sub(gap)).or(color_at(at + gap)))
}

fn find(words: &[String], list: &[&str]) -> Option<usize> {
    words.iter().position(|word| list.contains(&word.as_str()))
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphabetic());
    words
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

fn colors(words: &[String]) -> Vec<Color> {
    let mut colors = vec![Color::Black, Color::White];
    colors.retain(|&it| words.iter().any(|word| color(word) == Some(it)));
    colors
}

fn color(word: &str) -> Option<Color> {
    match word {
        "black" | "blacks" => Some(Color::Black),
        "white" | "whites" => Some(Color::White),
        _ => None,
    }
}
