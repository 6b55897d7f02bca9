//! A case, and what the port prints for it.

use std::io::{self, Read};

use super::drawing::last_board;
use crate::board::{Board, COLUMNS, Color};
use crate::repl::{self, AGAIN_PROMPT, BOARD_TITLE, COLOR_PROMPT, Echo, MOVE_PROMPT};

pub const PROMPTS: [&str; 3] = [COLOR_PROMPT, MOVE_PROMPT, AGAIN_PROMPT];

pub struct Group {
    pub name: String,
    /// Shortest first.
    pub cases: Vec<Case>,
}

impl Group {
    pub fn new(name: &str, mut cases: Vec<Case>) -> Group {
        cases.sort_by_key(|case| case.answers.len());
        Group {
            name: name.to_owned(),
            cases,
        }
    }
}

#[derive(Clone)]
pub struct Case {
    /// What is being tested, in plain words.
    pub purpose: String,
    /// The answers under test. They may stop at any prompt.
    pub answers: Vec<String>,
    /// What the port prints before the first answer, and then after each that it reads, with no echo.
    pub responses: Vec<String>,
    pub extent: Extent,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// The answers end the program, and nothing more may follow.
    Whole,
    /// The answers stop at a prompt, and the case judges nothing after it.
    UpToPrompt,
}

impl Case {
    pub fn new(purpose: String, answers: Vec<String>) -> Case {
        let (text, extent) = transcript(&answers, Echo::Off);
        let mut responses = vec![String::new()];
        for piece in text.split_inclusive(' ') {
            let last = responses.len() - 1;
            responses[last] += piece;
            if ends_in_prompt(&responses[last]) {
                responses.push(String::new());
            }
        }
        responses.retain(|response| !response.is_empty());
        Case {
            purpose,
            answers,
            responses,
            extent,
        }
    }

    /// A case from answers with one space between each two.
    pub fn typed(purpose: impl Into<String>, answers: &str) -> Case {
        let answers = answers.split(' ').map(String::from);
        Case::new(purpose.into(), answers.collect())
    }

    /// The answers, then those that end the program from wherever they stop.
    ///
    /// The `no` after `exit` lets a program that wrongly asks to play again end without a crash.
    pub fn input(&self) -> Vec<String> {
        let last = self.last_response();
        let closing: &[&str] = match self.extent {
            Extent::UpToPrompt if last.ends_with(AGAIN_PROMPT) => &["no"],
            Extent::UpToPrompt if last.ends_with(MOVE_PROMPT) => &["exit", "no"],
            Extent::Whole if self.is_settled() => &[],
            _ => &["black", "exit", "no"],
        };
        let closing = closing.iter().map(|&answer| answer.to_owned());
        self.answers.iter().cloned().chain(closing).collect()
    }

    /// The same game with one more disc. Whatever a program's words, the board
    /// that it draws for that disc shows whose turn it thought it was, or that it began a new game.
    pub fn extended(&self) -> Case {
        let with = |more: &str| {
            let more = more.split_whitespace().map(String::from);
            let answers = self.answers.iter().cloned().chain(more).collect();
            Case::new(self.purpose.clone(), answers)
        };
        let longer = match self.last_response() {
            _ if self.is_whole() => None,
            prompt if prompt.ends_with(AGAIN_PROMPT) => {
                // A program that ignored a `pass` would drop the other colour.
                let asked = &self.responses[self.responses.len() - 2];
                let was_black = asked.ends_with(&format!("{}{MOVE_PROMPT}", Color::Black));
                Some(with(if was_black {
                    "yes white 4"
                } else {
                    "yes black 4"
                }))
            }
            prompt if prompt.ends_with(COLOR_PROMPT) => Some(with("black 4")),
            _ => (1..=COLUMNS)
                .map(|column| with(&column.to_string()))
                .find(|case| {
                    case.last_response().contains(BOARD_TITLE)
                        && case.last_response().ends_with(MOVE_PROMPT)
                }),
        };
        longer.unwrap_or_else(|| self.clone())
    }

    /// The same game, with only its first answers.
    pub fn shortened(&self, answers: usize) -> Case {
        let answers = self.answers.iter().take(answers).cloned();
        Case::new(self.purpose.clone(), answers.collect())
    }

    pub fn is_whole(&self) -> bool {
        self.extent == Extent::Whole
    }

    /// The last board that the port draws.
    pub fn last_board(&self) -> Board {
        let mut drawings = self.responses.iter().rev();
        drawings.find_map(|it| last_board(it)).unwrap_or_default()
    }

    fn last_response(&self) -> &str {
        self.responses.last().map_or("", String::as_str)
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
        match answer.parse::<usize>() {
            _ if !asked.ends_with(MOVE_PROMPT) => Some(answer.clone()),
            Ok(column) => Some(column.to_string()),
            _ if lower == "pass" || lower == "exit" => Some(lower),
            _ if is_all(u8::is_ascii_alphabetic) || is_all(u8::is_ascii_digit) => {
                Some(answer.clone())
            }
            _ => None,
        }
    }
}

fn ends_in_prompt(text: &str) -> bool {
    PROMPTS.iter().any(|prompt| text.ends_with(prompt))
}

fn script(answers: &[String]) -> String {
    answers.iter().flat_map(|answer| [answer, "\n"]).collect()
}

/// Runs the port until it ends or wants more than `answers`.
pub fn transcript(answers: &[String], echo: Echo) -> (String, Extent) {
    /// An error stops the port at its prompt, where the end of input would make it say goodbye.
    struct NoMoreAnswers;

    impl Read for NoMoreAnswers {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::UnexpectedEof.into())
        }
    }

    let (script, mut output) = (script(answers), Vec::new());
    let input = script.as_bytes().chain(NoMoreAnswers);
    let extent = match repl::run(input, &mut output, io::sink(), echo) {
        Ok(()) => Extent::Whole,
        Err(_) => Extent::UpToPrompt,
    };
    (String::from_utf8_lossy(&output).into_owned(), extent)
}
