//! A game, and what the port prints for it.

use std::io::{self, Read};

use crate::board::{self, Board, Color};
use crate::repl::{self, AGAIN_PROMPT, COLOR_PROMPT, Echo, MOVE_PROMPT};

pub const PROMPTS: [&str; 3] = [COLOR_PROMPT, MOVE_PROMPT, AGAIN_PROMPT];

#[derive(Clone)]
pub struct GameCase {
    pub group: usize,
    /// What is being tested, in plain words.
    pub purpose: String,
    /// The answers under test. They may stop at any prompt.
    pub answers: Vec<String>,
    /// What the port prints in each turn, with no echo: before the first answer, and after each.
    pub responses: Vec<String>,
    /// Whether the answers end the program. If they stop at a prompt, nothing after it is judged.
    pub is_whole: bool,
}

impl GameCase {
    pub fn new(group: usize, purpose: String, answers: Vec<String>) -> GameCase {
        let (text, is_whole) = transcript(&answers, Echo::Off);
        let mut responses = Vec::<String>::new();
        let has_ended = |turn: &str| PROMPTS.iter().any(|prompt| turn.ends_with(prompt));
        for piece in text.split_inclusive(' ') {
            match responses.last_mut() {
                Some(turn) if !has_ended(turn) => *turn += piece,
                _ => responses.push(piece.into()),
            }
        }
        GameCase {
            group,
            purpose,
            answers,
            responses,
            is_whole,
        }
    }

    /// The answers, then those that end the program from wherever they stop.
    ///
    /// The `no` after `exit` lets a program that wrongly asks to play again end without a crash.
    pub fn input(&self) -> Vec<String> {
        let last = self.responses.last().map_or("", String::as_str);
        let closing: &[&str] = match PROMPTS.into_iter().find(|prompt| last.ends_with(prompt)) {
            Some(AGAIN_PROMPT) => &["no"],
            Some(MOVE_PROMPT) => &["exit", "no"],
            None if self.is_settled() => &[],
            _ => &["black", "exit", "no"],
        };
        let closing = closing.iter().map(|&answer| answer.to_owned());
        self.answers.iter().cloned().chain(closing).collect()
    }

    /// The same game, with only its first answers.
    pub fn shortened(&self, answers: usize) -> GameCase {
        let answers = self.answers.iter().take(answers).cloned();
        GameCase::new(self.group, self.purpose.clone(), answers.collect())
    }

    /// The board that stands once so many answers have been read.
    pub fn board_after(&self, answers: usize) -> Board {
        let mut board = board::initialize();
        for (asked, answer) in self.responses.iter().zip(&self.answers).take(answers) {
            let is_asked = |color: &Color| asked.ends_with(&format!("{color}{MOVE_PROMPT}"));
            let player = Color::BOTH.into_iter().find(is_asked);
            if let (Some(color), Ok(column)) = (player, answer.parse()) {
                let _ = board::drop_disc(&mut board, column, color);
            } else if asked.ends_with(COLOR_PROMPT) {
                board = board::initialize();
            }
        }
        board
    }

    /// The input, one answer a line.
    pub fn script(&self) -> String {
        script(&self.input())
    }

    /// Whether the handout says what every answer does.
    pub fn is_settled(&self) -> bool {
        !(0..self.answers.len()).any(|index| self.is_open(index))
    }

    /// Whether the handout leaves open what the answer at `index` does.
    pub fn is_open(&self, index: usize) -> bool {
        let answer = self.answers.get(index);
        answer.is_some() && self.settled_answer(index).as_ref() != answer
    }

    /// An answer that the handout settles and that leads the port to the same place, if one is needed.
    pub fn settled_answer(&self, index: usize) -> Option<String> {
        let answer = self.answers.get(index)?;
        let lower = answer.to_ascii_lowercase();
        let asked = self.responses.get(index).map_or("", String::as_str);
        let is_all = |kind: fn(&u8) -> bool| !answer.is_empty() && answer.bytes().all(|b| kind(&b));
        if asked.ends_with(AGAIN_PROMPT) {
            return Some(if lower == "yes" { lower } else { "no".into() });
        }
        let is_plain = is_all(u8::is_ascii_alphabetic) || is_all(u8::is_ascii_digit);
        match answer.parse::<usize>() {
            _ if !asked.ends_with(MOVE_PROMPT) => Some(answer.clone()),
            Ok(column) => Some(column.to_string()),
            _ if lower == "pass" || lower == "exit" => Some(lower),
            _ => Some(answer.clone()).filter(|_| is_plain),
        }
    }
}

fn script(answers: &[String]) -> String {
    answers.iter().flat_map(|answer| [answer, "\n"]).collect()
}

/// Runs the port until it ends or wants more than `answers`. Returns its output, and whether it ended.
pub fn transcript(answers: &[String], echo: Echo) -> (String, bool) {
    /// An error stops the port at its prompt, where the end of input would make it say goodbye.
    struct NoMoreAnswers;

    impl Read for NoMoreAnswers {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::UnexpectedEof.into())
        }
    }

    let (script, mut output) = (script(answers), Vec::new());
    let input = script.as_bytes().chain(NoMoreAnswers);
    let has_ended = repl::run(input, &mut output, io::sink(), echo).is_ok();
    (String::from_utf8_lossy(&output).into_owned(), has_ended)
}
