//! The one reading of a game. A program's output and the port's are both read into events, and are
//! then walked side by side up to the first that differs.
//!
//! A program must ask the port's questions in the port's order, draw its boards, and announce no
//! other result. Whatever else differs is only text.

pub mod events;
pub mod text;

use std::cmp::Reverse;
use std::ops::Range;

use super::cases::accepted::{Form, Spacing, forms};
use super::cases::game::Case;
use crate::board::{Board, ROWS};
use events::{Announcement, Event, Kind, Question, letters};
use text::Difference;

/// How many lines of text a deviation quotes.
const QUOTED_LINES: usize = 3;

/// How a program's games are read.
#[derive(Clone)]
pub struct Reader {
    pub spacing: Spacing,
    /// Prompts that some game has shown to be extra. In others they might pass for one of the port's.
    pub extra_prompts: Vec<String>,
}

#[derive(Default)]
pub struct Comparison {
    /// Up to the deviation, if there is one.
    pub differences: Vec<Difference>,
    pub deviation: Option<Deviation>,
    /// The answer after which the program went its own way, as the handout allows.
    pub open_answer: Option<usize>,
    /// Whether the output ends where more is due.
    pub is_cut_short: bool,
    pub has_result_in_other_words: bool,
    /// Whether the last question is in other words, so that only a longer game can tell what it asks.
    pub is_inconclusive: bool,
}

/// The first event that is not the port's.
#[derive(Clone)]
pub struct Deviation {
    pub due: Kind,
    pub got: Kind,
    pub answers_read: usize,
    /// The board that should stand by then.
    pub board: Board,
    /// The end of the game, if there was one and the program has shown no sign of a new game.
    pub ending: Option<Ending>,
    /// The question that was asked last.
    pub asked: Option<Question>,
    /// Whether it is a question with which the program puts off what is due.
    pub is_extra_prompt: bool,
    /// The last lines of text since the last right event, with the wrong event's own.
    pub printed: Vec<String>,
    /// The output from the last right event to the wrong one.
    pub span: Range<usize>,
}

#[derive(Clone, Copy)]
pub struct Ending {
    pub result: Announcement,
    pub board: Board,
    pub answers_read: usize,
    pub was_announced: bool,
}

impl Reader {
    pub fn new(spacing: Spacing) -> Reader {
        Reader {
            spacing,
            extra_prompts: Vec::new(),
        }
    }

    /// Compares with the accepted form that fits best. With no `asks`, they are guessed.
    pub fn compare(&self, case: &Case, output: &str, asks: &[usize]) -> Comparison {
        let actual = match asks {
            [] => events::read(output, &events::guess_asks(output, case)),
            _ => events::read(output, asks),
        };
        let compare_with = |form: Form| {
            let text = form.responses.concat();
            let expected = events::read(&text, &form.asks(case));
            let walk = Walk {
                reader: self,
                are_asks_seen: !asks.is_empty(),
                expected: Cursor::new(&expected),
                actual: Cursor::new(&actual),
                answers_read: 0,
                board: Board::default(),
                asked: None,
                ending: None,
                comparison: Comparison::default(),
            };
            walk.finish(case)
        };
        let comparisons = forms(case).map(compare_with);
        let best = comparisons.min_by_key(|comparison| {
            let deviation = comparison.deviation.as_ref();
            let progress = deviation.map(|it| Reverse(it.span.end));
            (progress, comparison.differences.len())
        });
        best.unwrap_or_default().up_to_an_open_answer(case)
    }
}

impl Comparison {
    /// The first byte of the output that is wrong.
    pub fn first_offset(&self) -> Option<usize> {
        let in_text = self.differences.first().map(|first| first.offset);
        in_text.or(self.deviation.as_ref().map(|it| it.span.end))
    }

    /// Leaves out all from the first difference that follows an answer which the handout leaves open.
    fn up_to_an_open_answer(mut self, case: &Case) -> Comparison {
        let in_text = self.differences.iter().map(|it| it.answers_read);
        let moments = in_text.chain(self.deviation.iter().map(|it| it.answers_read));
        let mut answers = moments.filter_map(|answers_read| answers_read.checked_sub(1));
        let Some(open) = answers.find(|&answer| case.is_open(answer)) else {
            return self;
        };
        self.differences.retain(|it| it.answers_read <= open);
        Comparison {
            differences: self.differences,
            open_answer: Some(open),
            ..Comparison::default()
        }
    }
}

/// A place in a row of events. It never rests on text.
struct Cursor<'a> {
    events: &'a [Event<'a>],
    /// The first event that has not been compared.
    start: usize,
    at: usize,
}

impl<'a> Cursor<'a> {
    fn new(events: &'a [Event<'a>]) -> Cursor<'a> {
        let mut cursor = Cursor {
            events,
            start: 0,
            at: 0,
        };
        cursor.at = cursor.first_from(0);
        cursor
    }

    fn first_from(&self, index: usize) -> usize {
        let last = self.events.len() - 1;
        let found = (index..last).find(|&index| self.events[index].kind != Kind::Text);
        found.unwrap_or(last)
    }

    fn event(&self) -> Event<'a> {
        self.events[self.at]
    }

    fn next_kind(&self) -> Kind {
        self.events[self.first_from(self.at + 1)].kind
    }

    /// Moves on, and leaves the event to be compared as text.
    fn skip(&mut self) {
        self.at = self.first_from(self.at + 1);
    }

    fn uncompared(&self) -> &'a [Event<'a>] {
        &self.events[self.start..=self.at]
    }

    fn mark_as_compared(&mut self) {
        self.start = self.at + 1;
        self.skip();
    }
}

struct Walk<'a> {
    reader: &'a Reader,
    are_asks_seen: bool,
    expected: Cursor<'a>,
    actual: Cursor<'a>,
    answers_read: usize,
    board: Board,
    asked: Option<Question>,
    ending: Option<Ending>,
    comparison: Comparison,
}

/// What to make of the event that is due and the one that came.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Match,
    /// What is due may be left out, or is said in other words.
    SkipDue,
    /// What came is only a repetition.
    SkipGot,
    ExtraPrompt,
    Deviate,
}

impl Walk<'_> {
    fn finish(mut self, case: &Case) -> Comparison {
        loop {
            let verdict = self.verdict();
            let due = self.expected.event().kind;
            let is_last =
                due == Kind::End || (!case.is_whole() && self.expected.next_kind() == Kind::End);
            match verdict {
                Verdict::SkipGot => self.actual.skip(),
                Verdict::ExtraPrompt | Verdict::Deviate => return self.deviate(verdict),
                Verdict::Match | Verdict::SkipDue if is_last => {
                    self.comparison.is_inconclusive = due != self.actual.event().kind;
                    self.compare_text();
                    return self.comparison;
                }
                Verdict::SkipDue => {
                    self.note_what_was_due();
                    self.expected.skip();
                }
                Verdict::Match => {
                    self.note_what_was_due();
                    self.compare_text();
                    self.expected.mark_as_compared();
                    self.actual.mark_as_compared();
                }
            }
        }
    }

    fn verdict(&self) -> Verdict {
        let due = self.expected.event().kind;
        let got = self.actual.event();
        let is_empty = |board| board == Board::default();
        match (due, got.kind) {
            _ if due == got.kind => Verdict::Match,
            (Kind::Result(_), Kind::Result(_)) => Verdict::Deviate,
            (_, Kind::Result(said)) if self.ending.is_some_and(|it| it.result == said) => {
                Verdict::SkipGot
            }
            (Kind::Board(_), Kind::Board(drawn)) => {
                let is_repeat = drawn == self.board && self.actual.next_kind() == due;
                if is_repeat {
                    Verdict::SkipGot
                } else {
                    Verdict::Deviate
                }
            }
            (_, Kind::Board(drawn)) if drawn == self.board || is_empty(drawn) => Verdict::SkipGot,
            (_, Kind::OtherQuestion) if self.is_extra_prompt() => Verdict::ExtraPrompt,
            (Kind::Question(_), Kind::OtherQuestion) => Verdict::Match,
            (Kind::Result(_), _) => Verdict::SkipDue,
            (Kind::Board(board), _) if is_empty(board) && self.may_skip_the_empty_board() => {
                Verdict::SkipDue
            }
            (Kind::Question(_), Kind::Board(_) | Kind::End) if self.may_have_asked() => {
                Verdict::SkipDue
            }
            (Kind::Question(_), Kind::Question(_) | Kind::Result(_))
                if self.expected.next_kind() == got.kind && self.may_have_asked() =>
            {
                Verdict::SkipDue
            }
            _ => Verdict::Deviate,
        }
    }

    /// Whether a question in other words comes before what is due, and not in its place.
    fn is_extra_prompt(&self) -> bool {
        let due = self.expected.event().kind;
        let prompt = self.actual.event().text;
        // Where the port asks the same twice, it could be the first of the two.
        let is_certain = self.expected.next_kind() != due
            || self.reader.extra_prompts.iter().any(|it| it == prompt);
        due == Kind::End || (self.actual.next_kind() == due && is_certain)
    }

    /// A program need not draw it. One that has must show in some way that a new game has begun.
    fn may_skip_the_empty_board(&self) -> bool {
        let is_board = |event: &Event| matches!(event.kind, Kind::Board(_));
        let is_empty = |event: &Event| event.kind == Kind::Board(Board::default());
        let (before, after) = self.actual.events.split_at(self.actual.at);
        let shows_a_new_game = match self.ending {
            None => before.iter().rfind(|it| is_board(it)).is_some_and(is_empty),
            // The next board will tell.
            Some(_) => after.iter().any(is_board),
        };
        shows_a_new_game || !before.iter().any(is_empty)
    }

    /// Whether a question in other words may hide in the text, as it has a line that the port lacks.
    fn may_have_asked(&self) -> bool {
        let is_foreign = |line: &Event| {
            let words = letters(line.text);
            let mut ports = self.expected.events.iter();
            line.kind == Kind::Text && !ports.any(|port| letters(port.text) == words)
        };
        !self.are_asks_seen
            && self
                .actual
                .uncompared()
                .iter()
                .rev()
                .take(20)
                .any(is_foreign)
    }

    fn note_what_was_due(&mut self) {
        let due = self.expected.event().kind;
        let is_in_the_ports_words = due == self.actual.event().kind;
        match due {
            Kind::Board(board) => self.board = board,
            Kind::Question(question) => {
                self.answers_read += 1;
                self.asked = Some(question);
            }
            Kind::Result(result) => {
                self.comparison.has_result_in_other_words |= !is_in_the_ports_words;
                self.ending = Some(Ending {
                    result,
                    board: self.board,
                    answers_read: self.answers_read,
                    was_announced: is_in_the_ports_words,
                });
            }
            Kind::OtherQuestion | Kind::Text | Kind::End => {}
        }
        if is_in_the_ports_words && matches!(due, Kind::Board(_) | Kind::Question(_)) {
            self.ending = None;
        }
    }

    fn compare_text(&mut self) {
        let expected = &self.expected;
        let is_question = |event: &&Event| matches!(event.kind, Kind::Question(_));
        let answers_read = expected.events[..expected.start].iter().filter(is_question);
        let differences = text::differences(
            expected.uncompared(),
            self.actual.uncompared(),
            answers_read.count(),
            self.reader.spacing,
        );
        let lacks_a_line = differences.last().is_some_and(|it| it.expected.is_some());
        self.comparison.is_cut_short = lacks_a_line && self.actual.event().kind == Kind::End;
        self.comparison.differences.extend(differences);
    }

    fn deviate(self, verdict: Verdict) -> Comparison {
        let due = self.expected.event().kind;
        let got = self.actual.event();
        let events = self.actual.uncompared();
        let is_board = matches!(got.kind, Kind::Board(_));
        let is_quotable = |event: &&Event| {
            event.text.contains(if is_board {
                char::is_alphanumeric
            } else {
                char::is_alphabetic
            })
        };
        let lines = Vec::from_iter(events.iter().filter(is_quotable));
        let quoted =
            &lines[lines
                .len()
                .saturating_sub(if is_board { ROWS } else { QUOTED_LINES })..];
        // The empty rows on top of a board say nothing.
        let is_blank = |line: &&&Event| !line.text.contains(char::is_alphabetic);
        let blank = quoted.iter().take_while(is_blank).count();
        let quoted = &quoted[blank.min(quoted.len().saturating_sub(1))..];
        let deviation = Deviation {
            due,
            got: got.kind,
            answers_read: self.answers_read,
            board: if let Kind::Board(due) = due {
                due
            } else {
                self.board
            },
            ending: self.ending,
            asked: self.asked,
            is_extra_prompt: verdict == Verdict::ExtraPrompt,
            printed: Vec::from_iter(quoted.iter().map(|line| line.text.to_owned())),
            span: events[0].offset..got.offset + got.text.len(),
        };
        Comparison {
            deviation: Some(deviation),
            is_cut_short: got.kind == Kind::End,
            ..self.comparison
        }
    }
}
