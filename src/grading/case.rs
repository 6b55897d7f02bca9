//! A case, and what the port prints for it.

use std::io::{self, Read};

use crate::repl::{self, AGAIN_PROMPT, COLOR_PROMPT, Echo, MOVE_PROMPT};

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

pub struct Case {
    /// What is being tested, in plain words.
    pub purpose: String,
    /// The answers under test. They may stop at any prompt.
    pub answers: Vec<String>,
}

/// The part of the output that a case judges.
pub struct Expected {
    pub text: String,
    pub extent: Extent,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// The answers end the program, and nothing more may follow.
    Whole,
    /// The text stops at a prompt. Leaving from there is another group's business.
    UpToPrompt,
}

impl Case {
    /// A case from answers with one space between each two.
    pub fn typed(purpose: impl Into<String>, answers: &str) -> Case {
        Case {
            purpose: purpose.into(),
            answers: answers.split(' ').map(String::from).collect(),
        }
    }

    pub fn expected(&self, echo: Echo) -> Expected {
        transcript(&self.answers, echo)
    }

    /// The answers, then those that end the program from wherever they stop.
    ///
    /// The `no` after `exit` lets a program that wrongly asks to play again end without a crash.
    pub fn input(&self) -> Vec<String> {
        let Expected { text, extent } = self.expected(Echo::Off);
        let closing: &[&str] = match extent {
            Extent::Whole => &[],
            Extent::UpToPrompt if text.ends_with(AGAIN_PROMPT) => &["no"],
            Extent::UpToPrompt if text.ends_with(MOVE_PROMPT) => &["exit", "no"],
            Extent::UpToPrompt => &["black", "exit", "no"],
        };
        self.answers
            .iter()
            .map(String::as_str)
            .chain(closing.iter().copied())
            .map(String::from)
            .collect()
    }
}

pub fn script(answers: &[String]) -> String {
    answers.iter().flat_map(|answer| [answer, "\n"]).collect()
}

/// Runs the port until it ends or wants more than `answers`.
pub fn transcript(answers: &[String], echo: Echo) -> Expected {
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
    Expected {
        text: String::from_utf8_lossy(&output).into_owned(),
        extent,
    }
}
