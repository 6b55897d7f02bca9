//! A game's output as a row of events, one for each line. A prompt is a line of its own.
//!
//! Only the port's own words count as a question or a result, give or take case, spacing and
//! punctuation. Other words are never guessed at.

use std::sync::LazyLock;

use crate::board::{Board, Color, Outcome};
use crate::grading::cases::accepted::SHORT_DRAW;
use crate::grading::cases::drawing::BoardReader;
use crate::grading::cases::game::{Case, PROMPTS};
use crate::repl::{self, AGAIN_PROMPT, COLOR_PROMPT, DRAW, MOVE_PROMPT};

#[derive(Clone, Copy)]
pub struct Event<'a> {
    pub kind: Kind,
    /// With its newline, if it has one.
    pub text: &'a str,
    pub offset: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Question(Question),
    /// It asks for an answer, in words that are not the port's.
    OtherQuestion,
    /// The last row of a board.
    Board(Board),
    Result(Announcement),
    Text,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Color,
    Move(Color),
    Again,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Announcement {
    Over(Outcome),
    GaveUp(Color),
}

/// The port's questions and results, each by its letters.
static WORDS: LazyLock<Vec<(String, Kind)>> = LazyLock::new(|| {
    let draw = Kind::Result(Announcement::Over(Outcome::Draw));
    let mut words = vec![
        (letters(COLOR_PROMPT), Kind::Question(Question::Color)),
        (letters(AGAIN_PROMPT), Kind::Question(Question::Again)),
        (letters(DRAW), draw),
        (letters(SHORT_DRAW), draw),
    ];
    for color in Color::BOTH {
        let turn = format!("{color}{MOVE_PROMPT}");
        let win = Kind::Result(Announcement::Over(Outcome::Winner(color)));
        let gave_up = repl::gave_up(color);
        let gave_up_and_won = gave_up.replace(&color.other().to_string(), &color.to_string());
        words.extend([
            (letters(&turn), Kind::Question(Question::Move(color))),
            (letters(&repl::wins(color)), win),
            (letters(&gave_up_and_won), win),
            (letters(&gave_up), Kind::Result(Announcement::GaveUp(color))),
        ]);
    }
    words
});

/// `asks` are the bytes of the output at which an answer is read. The last event is the end.
pub fn read<'a>(output: &'a str, asks: &[usize]) -> Vec<Event<'a>> {
    let mut events = Vec::<Event>::new();
    let mut boards = BoardReader::default();
    let mut offset = 0;
    for ask in asks.iter().copied().map(Some).chain([None]) {
        for text in output[offset..ask.unwrap_or(output.len())].split_inclusive('\n') {
            let kind = match (boards.read(text), meaning(text)) {
                (Some(board), _) => Kind::Board(board),
                (None, result @ Kind::Result(_)) => result,
                (None, _) => Kind::Text,
            };
            events.push(Event { kind, text, offset });
            offset += text.len();
        }
        let prompt = events.last_mut().filter(|last| last.kind == Kind::Text);
        let kind = match (ask, prompt.map(|last| (meaning(last.text), last))) {
            (None, _) => Kind::End,
            (_, Some((question @ Kind::Question(_), last))) => {
                last.kind = question;
                continue;
            }
            (_, Some((_, last))) if !last.text.ends_with('\n') => {
                last.kind = Kind::OtherQuestion;
                continue;
            }
            _ => Kind::OtherQuestion,
        };
        let text = "";
        events.push(Event { kind, text, offset });
    }
    events
}

/// Where a program that cannot be watched seems to ask: after the port's questions, and after what
/// looks like a prompt and has run into a line of the port's.
pub fn guess_asks(output: &str, case: &Case) -> Vec<usize> {
    let replies = case.responses.iter().skip(1);
    let first_lines = Vec::from_iter(replies.filter_map(|it| it.split_inclusive('\n').next()));
    let mut asks = Vec::new();
    let mut offset = 0;
    for line in output.split_inclusive('\n') {
        let mut cuts = Vec::new();
        for prompt in PROMPTS {
            for (start, _) in line.match_indices(prompt) {
                let rest = line[start + prompt.len()..].trim_start_matches(' ');
                cuts.push(line.len() - rest.len());
            }
        }
        cuts.sort_unstable();
        let first_piece = &line[..cuts.first().copied().unwrap_or(line.len())];
        let mut ports_lines = first_lines.iter().chain(&PROMPTS);
        let before = ports_lines.find_map(|port| {
            let before = first_piece.strip_suffix(port)?;
            let is_prompt = before.trim_end().ends_with([':', '?', '>']);
            (is_prompt && (port != &"\n" || before.ends_with(' '))).then_some(before)
        });
        match before {
            Some(prompt) => cuts.insert(0, prompt.len()),
            None if cuts.is_empty() && matches!(meaning(line), Kind::Question(_)) => {
                cuts.push(line.len());
            }
            None => {}
        }
        asks.extend(cuts.iter().map(|cut| offset + cut));
        offset += line.len();
    }
    asks
}

fn meaning(line: &str) -> Kind {
    // Most lines are a board's, or values that are printed for debugging.
    if line.bytes().filter(u8::is_ascii_alphabetic).count() < "wins".len() + "black".len() {
        return Kind::Text;
    }
    let letters = letters(line);
    let known = WORDS.iter().find(|(words, _)| *words == letters);
    known.map_or(Kind::Text, |&(_, kind)| kind)
}

pub fn letters(text: &str) -> String {
    let letters = text.chars().filter(|it| it.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}
