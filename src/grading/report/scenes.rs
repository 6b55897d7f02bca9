//! The moment at which a game goes wrong, put into words. It tells what was due, and what came.

use super::evidence::failure;
use super::pictures::{self, Picture};
use super::pipeline::pipeline;
use crate::board::{Board, Outcome};
use crate::grading::judge::scene::{Detail, Scene};
use crate::grading::reading::Deviation;
use crate::grading::reading::events::{Announcement, Kind, Question};
use crate::system::escape::escape;
use crate::system::shell::Shell;

const QUOTED_CHARACTERS: usize = 70;

pub fn explain(
    Scene {
        case,
        answers_read,
        detail,
    }: &Scene,
) -> Vec<String> {
    let input = case.input();
    let when = match answers_read.checked_sub(1).and_then(|it| input.get(it)) {
        Some(answer) => format!(
            "After answer {answers_read} ({})",
            Shell::Posix.quote(answer)
        ),
        None => "Before any answer".into(),
    };
    let mut lines = vec![format!("Testing: {}.", case.purpose)];
    match detail {
        Detail::Failure(it) => lines.extend(failure(&format!("{when}, it"), it)),
        Detail::Text(difference) => {
            lines.push(format!("{when}, with · for a space:"));
            lines.extend(pictures::difference(difference));
        }
        Detail::Deviation(it) => lines.extend(deviation(&when, it)),
    }
    lines
}

/// A command that plays the game as far as its fault.
pub fn reproduction(scene: &Scene, command: &[String]) -> String {
    let is_late =
        matches!(&scene.detail, Detail::Deviation(it) if it.answers_read > scene.answers_read);
    let answers = if is_late {
        usize::MAX
    } else {
        scene.answers_read
    };
    let input = scene.case.shortened(answers).input();
    format!("Reproduce: {}", pipeline(Shell::of_user(), &input, command))
}

fn deviation(when: &str, deviation: &Deviation) -> Vec<String> {
    let Deviation {
        due, got, board, ..
    } = *deviation;
    let does = match got {
        Kind::Question(question) => format!("asks {}", in_words(question)),
        Kind::OtherQuestion => "waits for an answer".into(),
        Kind::Result(result) => format!("says that {}", result_in_words(result)),
        Kind::Board(_) => "draws a different board".into(),
        Kind::Text | Kind::End => "ends".into(),
    };
    let should = match due {
        Kind::Question(question) => format!("ask {}", in_words(question)),
        Kind::Board(due) if due == Board::default() => "draw an empty board".into(),
        Kind::Board(_) => "draw the board below".into(),
        Kind::Result(result) => format!("say that {}", result_in_words(result)),
        Kind::OtherQuestion | Kind::Text | Kind::End => "say goodbye and end".into(),
    };
    let is_about_the_board =
        matches!(due, Kind::Board(_) | Kind::Result(_)) || matches!(got, Kind::Result(_));
    let (sentence, board) = match deviation.ignored_ending() {
        Some(ending) if ending.was_announced => (
            format!(
                "it says that {}, and then {does}",
                result_in_words(ending.result)
            ),
            None,
        ),
        Some(ending) => (
            format!(
                "the game is over, as {}, but it {does}",
                result_in_words(ending.result)
            ),
            Some(ending.board),
        ),
        None => (
            format!("it should next {should}, but it {does}"),
            Some(board).filter(|_| is_about_the_board),
        ),
    };
    let board = board.filter(|&board| board != Board::default());
    let mut lines = vec![format!(
        "{when}, {sentence}{}",
        if board.is_some() { ":" } else { "." }
    )];
    if let Some(board) = board {
        lines.extend(pictures::boards(&[Picture {
            title: "",
            board,
            mark: None,
        }]));
    }
    if !deviation.printed.is_empty() {
        lines.push(
            if let Kind::Board(_) = got {
                "The rows that it drew:"
            } else {
                "Its last lines:"
            }
            .into(),
        );
    }
    for line in deviation.printed.iter().map(|line| line.trim_end()) {
        let start = String::from_iter(line.chars().take(QUOTED_CHARACTERS));
        let more = if start.len() < line.len() { "…" } else { "" };
        lines.push(format!("  {}{more}", escape(&start)));
    }
    lines
}

fn in_words(question: Question) -> String {
    match question {
        Question::Color => "for a color".into(),
        Question::Move(color) => format!("{color} for a move"),
        Question::Again => "whether to play again".into(),
    }
}

fn result_in_words(result: Announcement) -> String {
    match result {
        Announcement::Over(Outcome::Winner(color)) => format!("{color} wins"),
        Announcement::Over(Outcome::Draw) => "the game is a draw".into(),
        Announcement::GaveUp(color) => format!("{color} gave up and {} wins", color.other()),
    }
}
