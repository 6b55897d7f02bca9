//! A game's output, read into turns: what was printed between one question and the next.
//!
//! Only the port's own words count as a question or a result, give or take case, spacing and
//! punctuation. Other words are never guessed at.

use std::sync::LazyLock;

use crate::board::{Board, COLUMNS, Color, Outcome, ROWS};
use crate::grading::cases::accepted::SHORT_DRAW;
use crate::grading::cases::game::{GameCase, PROMPTS};
use crate::repl::{self, AGAIN_PROMPT, COLOR_PROMPT, DRAW, MOVE_PROMPT};

pub struct Turn<'a> {
    pub lines: Vec<&'a str>,
    pub boards: Vec<Board>,
    pub result: Option<Announcement>,
    pub question: Question,
}

/// How a turn ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Color,
    Move(Color),
    Again,
    /// In the words in which the program has asked for moves before.
    AnyMove,
    InOtherWords,
    /// One of its own, which puts off what is due.
    Extra,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Announcement {
    Over(Outcome),
    GaveUp(Color),
}

static QUESTIONS: LazyLock<Vec<(String, Question)>> = LazyLock::new(|| {
    let mut questions = vec![(letters(COLOR_PROMPT), Question::Color)];
    let turn = |own| (letters(&format!("{own}{MOVE_PROMPT}")), Question::Move(own));
    questions.push((letters(AGAIN_PROMPT), Question::Again));
    questions.extend(Color::BOTH.map(turn));
    questions
});

static RESULTS: LazyLock<Vec<(String, Announcement)>> = LazyLock::new(|| {
    let draw = Announcement::Over(Outcome::Draw);
    let mut results = vec![(letters(DRAW), draw), (letters(SHORT_DRAW), draw)];
    for color in Color::BOTH {
        let (win, gave_up) = (Outcome::Winner(color), repl::gave_up(color));
        let gave_up_and_won = gave_up.replace(&color.other().to_string(), &color.to_string());
        results.push((letters(&repl::wins(color)), Announcement::Over(win)));
        results.push((letters(&gave_up_and_won), Announcement::Over(win)));
        results.push((letters(&gave_up), Announcement::GaveUp(color)));
    }
    results
});

/// `asks` are the bytes of the output at which an answer is read.
pub fn turns<'a>(output: &'a str, asks: &[usize]) -> Vec<Turn<'a>> {
    let (mut turns, mut start) = (Vec::new(), 0);
    for &end in asks.iter().chain([&output.len()]) {
        turns.push(Turn::read(&output[start..end]));
        start = end;
    }
    turns[asks.len()].question = Question::End;
    turns
}

impl Turn<'_> {
    /// The text is taken to end with a question.
    pub fn read(text: &str) -> Turn<'_> {
        let lines: Vec<_> = text.split_inclusive('\n').collect();
        let (mut rows, mut boards, mut result) = (Vec::new(), Vec::new(), None);
        let mut question = Question::InOtherWords;
        for line in &lines {
            question = Question::InOtherWords;
            if let Some(row) = row(line) {
                rows.push(row);
                boards.extend(Board::try_from(rows.as_slice()).ok());
                rows.truncate(rows.len() % ROWS);
            } else if line.contains(char::is_alphabetic) {
                rows.clear();
                let mut words = letters(line);
                for (prompt, meaning) in &*QUESTIONS {
                    if let Some(before) = words.strip_suffix(prompt) {
                        (question, words) = (*meaning, before.into());
                    }
                }
                let known = RESULTS.iter().find(|(known, _)| *known == words);
                result = result.or(known.map(|&(_, meaning)| meaning));
            }
        }
        Turn {
            lines,
            boards,
            result,
            question,
        }
    }

    /// The letters of its last line, less those that differ from player to player.
    pub fn prompt(&self) -> String {
        let words = letters(self.lines.last().unwrap_or(&"")).replace("black", "");
        words.replace("white", "").replace(char::is_numeric, "")
    }
}

pub fn is_result(line: &str) -> bool {
    Turn::read(line).result.is_some()
}

/// Seven cells between bars or spaces, perhaps after the row's number.
pub fn row(line: &str) -> Option<[Option<Color>; COLUMNS]> {
    let words = line.trim().split([' ', '|', ',', '[', ']', '\'']);
    let mut cells: Vec<_> = match line.trim().strip_suffix('|') {
        Some(cells) => cells.split('|').skip(1).collect(),
        None => words.filter(|cell| !cell.is_empty()).collect(),
    };
    if cells.len() == COLUMNS + 1 && cells[0].trim().parse().is_ok_and(|row: usize| row <= ROWS) {
        cells.remove(0);
    }
    let disc = |cell: &&str| match cell.trim() {
        "b" | "B" => Some(Some(Color::Black)),
        "w" | "W" => Some(Some(Color::White)),
        "" | "0" | "O" | "." | "·" | "_" | "-" | "*" => Some(None),
        _ => None,
    };
    let discs: Option<Vec<_>> = cells.iter().map(disc).collect();
    discs?.try_into().ok()
}

/// Where a program that cannot be watched seems to ask: after the port's questions, and after what
/// looks like a prompt and has run into a line of the port's.
pub fn guess_asks(output: &str, case: &GameCase) -> Vec<usize> {
    let replies = case.responses.iter().skip(1);
    let first_lines = replies.filter_map(|reply| reply.split_inclusive('\n').next());
    let ports: Vec<_> = first_lines.chain(PROMPTS).collect();
    let (mut asks, mut offset) = (Vec::new(), 0);
    for line in output.split_inclusive('\n') {
        let mut cuts = Vec::new();
        for (start, prompt) in PROMPTS.iter().flat_map(|prompt| line.match_indices(prompt)) {
            cuts.push(line.len() - line[start + prompt.len()..].trim_start_matches(' ').len());
        }
        cuts.sort_unstable();
        let first_piece = &line[..cuts.first().copied().unwrap_or(line.len())];
        let own_prompt = ports.iter().find_map(|port| {
            let before = first_piece.strip_suffix(port)?;
            let is_prompt = before.trim_end().ends_with([':', '?', '>']);
            (is_prompt && (port != &"\n" || before.ends_with(' '))).then_some(before)
        });
        if let Some(prompt) = own_prompt {
            cuts.insert(0, prompt.len());
        } else if cuts.is_empty() && QUESTIONS.iter().any(|(prompt, _)| *prompt == letters(line)) {
            cuts.push(line.len());
        }
        asks.extend(cuts.iter().map(|cut| offset + cut));
        offset += line.len();
    }
    asks
}

pub fn letters(text: &str) -> String {
    let letters = text.chars().filter(|letter| letter.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}
