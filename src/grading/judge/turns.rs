//! The one comparison of a game: turn by turn with the port's, up to the first that is played wrongly.
//!
//! A program must ask the port's questions in the port's order, draw its boards, and announce no
//! other result. Whatever else differs is only text.

use std::cmp::Reverse;

use super::fault::{Event, Fault, Symptom, WrongPlay};
use super::reading::{self, Question, Turn, is_result, letters};
use super::text;
use crate::board::{Board, ROWS};
use crate::grading::cases::accepted::{Form, Spacing, echo_of, forms};
use crate::grading::cases::game::GameCase;
use crate::grading::run::outcome::{Failure, FailureKind, Outcome};
use crate::repl::BOARD_TITLE;

/// How many lines of text a wrong turn quotes.
const QUOTED_LINES: usize = 3;

/// One fault of play, or else each difference in the text, beside the accepted form that fits best.
pub fn faults(case: &GameCase, outcome: &Outcome, spacing: Spacing) -> Vec<Fault> {
    if outcome.is_right(case, spacing) {
        return Vec::new();
    }
    let guess = || reading::guess_asks(&outcome.output, case);
    let got = &reading::turns(&outcome.output, &outcome.asks.clone().unwrap_or_else(guess));
    let compare = |form: Form| {
        let mut due: Vec<_> = form.responses.iter().map(|text| Turn::read(text)).collect();
        if case.is_whole {
            due[form.responses.len() - 1].question = Question::End;
        }
        Comparison { case, due, got }.faults(outcome, spacing)
    };
    let rank = |faults: &Vec<Fault>| {
        let of_play = faults.iter().find(|fault| !fault.cause.is_only_text());
        (of_play.map(|fault| Reverse(fault.turn)), faults.len())
    };
    let echo = echo_of(case, &outcome.output);
    let forms = forms(case).filter(|form| form.echo == echo);
    forms.map(compare).min_by_key(rank).unwrap_or_default()
}

struct Comparison<'a> {
    case: &'a GameCase,
    due: Vec<Turn<'a>>,
    got: &'a [Turn<'a>],
}

impl Comparison<'_> {
    fn faults(&self, outcome: &Outcome, spacing: Spacing) -> Vec<Fault> {
        let (mut faults, last) = (Vec::new(), self.got.len() - 1);
        let fail = |failure| vec![Fault::new(last, Symptom::Failure(failure))];
        for (turn, (due, got)) in self.due.iter().zip(self.got).enumerate() {
            let differences = text::differences(&due.lines, &got.lines, spacing);
            // A bad exit status is a crash only if it cuts the output short.
            let lacks_lines = matches!(&differences[..], [.., last] if !last.expected.is_empty());
            match (&outcome.failure, &outcome.bad_status) {
                (Some(failure), _) if turn == last => return fail(failure.clone()),
                (_, Some(status)) if turn == last && lacks_lines => {
                    return fail(Failure::new(FailureKind::Crash, status));
                }
                _ => {}
            }
            let in_text = differences.into_iter().map(Symptom::Text);
            faults.extend(in_text.map(|symptom| Fault::new(turn, symptom)));
            if let Some(wrong) = self.wrong_play(turn) {
                // Its own question may hide among its lines, so the turns may be out of step.
                if outcome.asks.is_none() && (0..=turn).any(|turn| self.has_foreign_line(turn)) {
                    return vec![faults.swap_remove(0)];
                }
                return vec![Fault::new(turn, Symptom::Play(wrong))];
            }
        }
        let hang = outcome.failure.clone().filter(|_| outcome.hangs());
        hang.map_or(faults, fail)
    }

    fn has_foreign_line(&self, turn: usize) -> bool {
        let lines = &self.got[turn].lines;
        let ports = letters(&self.case.responses.concat());
        let is_known =
            |line: &&str| line.contains('|') || ports.contains(&letters(line)) || is_result(line);
        lines.len() > self.due[turn].lines.len() && !lines.iter().rev().skip(1).all(is_known)
    }

    fn wrong_play(&self, turn: usize) -> Option<WrongPlay> {
        let board = self.case.board_after(turn);
        let (due, got) = self.wrong_event(turn, board)?;
        let is_about_rows = matches!(got, Event::Draw(_));
        let mut lines = self.got[turn].lines.clone();
        lines.retain(|line| reading::row(line).is_some() == is_about_rows && *line != BOARD_TITLE);
        let most = if is_about_rows { ROWS } else { QUOTED_LINES };
        lines.retain(|line| is_about_rows || line.contains(char::is_alphabetic));
        let mut last = lines.split_off(lines.len().saturating_sub(most));
        last.retain(|line| line.contains(char::is_alphabetic));
        Some(WrongPlay {
            due,
            got,
            board,
            follows_color: turn > 0 && self.due[turn - 1].question == Question::Color,
            printed: last.iter().map(|line| line.trim_end().into()).collect(),
        })
    }

    /// The first thing in a turn that is due, and what came in its place. `board` should stand by then.
    fn wrong_event(&self, turn: usize, board: Board) -> Option<(Event, Event)> {
        use Event::{Ask, Draw, Say};
        let (due, got, asked) = (&self.due[turn], &self.got[turn], self.question(turn));
        if asked == Question::Extra {
            return Some((Ask(due.question), Ask(asked)));
        }
        let empty = Board::default();
        let is_move = board != empty && board != self.case.board_after(turn - 1);
        match got.boards.last() {
            Some(&drawn) if !got.boards.contains(&board) && (is_move || drawn != empty) => {
                return Some((Draw(board), Draw(drawn)));
            }
            None if is_move => return Some((Draw(board), Ask(asked))),
            _ => {}
        }
        let is_in_a_game = due.result.is_some() || matches!(due.question, Question::Move(_));
        let next = due.result.map_or(Ask(due.question), Say);
        match got.result {
            Some(said) if got.result != due.result && is_in_a_game => Some((next, Say(said))),
            None if matches!(asked, Question::Move(_) | Question::AnyMove) => {
                (asked != due.question).then_some((next, Ask(asked)))
            }
            _ => (asked != due.question).then_some((Ask(due.question), Ask(asked))),
        }
    }

    /// A question in other words is taken for the one that is due, unless that one follows it, or
    /// the program's own way to ask for a move shows that it is another.
    fn question(&self, turn: usize) -> Question {
        let (due, got) = (self.due[turn].question, &self.got[turn]);
        if got.question != Question::InOtherWords || due == Question::End {
            return got.question;
        }
        let is_due = |turn: Option<&Turn>| turn.is_some_and(|turn| turn.question == due);
        // Where the port asks the same three times, it could be the second in other words.
        let is_repeated = is_due(self.due.get(turn + 1)) && is_due(self.due[..turn].last());
        if is_due(self.got.get(turn + 1)) && !is_repeated {
            return Question::Extra;
        }
        let (words, mut moves, mut others) = (got.prompt(), Vec::new(), Vec::new());
        for (due, got) in self.due.iter().zip(self.got).take(turn) {
            match due.question {
                Question::Move(_) => moves.push(got.prompt()),
                _ => others.push(got.prompt()),
            }
        }
        let has_one_way = moves.len() > 2 && moves.iter().all(|words| *words == moves[0]);
        match (due, moves.contains(&words)) {
            (Question::Move(_), false) if has_one_way && !got.boards.is_empty() => got.question,
            (Question::Move(_), _) => due,
            (_, true) if words.len() > 3 && !others.contains(&words) => Question::AnyMove,
            _ => due,
        }
    }
}
