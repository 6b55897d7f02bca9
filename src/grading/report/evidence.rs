//! A mistake's evidence, put into words for a first-year student.

use serde_json::Value;

use super::lines;
use super::pictures;
use super::pipeline::pipeline;
use crate::board::{Board, Outcome};
use crate::grading::cases::call::{Call, Function};
use crate::grading::cases::convention::{Convention, repr};
use crate::grading::cases::game::GameCase;
use crate::grading::cases::geometry::Cell;
use crate::grading::judge::cause::Cause;
use crate::grading::judge::fault::{Event, Fault, Symptom};
use crate::grading::judge::mistake::{Blame, Evidence, Example, Mistake};
use crate::grading::judge::reading::{Announcement, Question};
use crate::grading::run::outcome::{Failure, FailureKind};
use crate::system::english::counted;
use crate::system::escape::escape;
use crate::system::shell::Shell;

const QUOTED_CHARACTERS: usize = 70;

/// Its place, its evidence, advice, and for a game a line that plays it with `command`.
pub fn in_full(mistake: &Mistake, command: &[String]) -> Vec<String> {
    let mut lines = lines::before(mistake);
    match &mistake.evidence {
        Evidence::Said(sentences) => lines.extend(sentences.iter().map(|said| escape(said))),
        Evidence::Failure(seen) => lines.extend(failure("It", seen)),
        Evidence::Game(case, fault) => lines.extend(game(case, fault)),
        Evidence::Arguments(example) => {
            let [own, right] =
                [&example.own, &Convention::default()].map(|way| spell_call(example, way));
            lines.push(format!("{own} does what {right} should do:"));
            lines.extend(call_picture(example));
        }
        Evidence::Call(example, also) => {
            if example.due != Convention::default() {
                lines.push("This is judged in the function's own convention.".into());
            }
            lines.extend(call(example));
            lines.extend(also.iter().map(|does| format!("It also {does}.")));
        }
    }
    lines.extend(advice(mistake).map(String::from));
    lines.extend(lines::after(mistake));
    if let Evidence::Game(case, fault) = &mistake.evidence {
        if mistake.games.iter().all(|game| game.blame == Blame::Hidden) {
            lines.push("You will see this only once your functions are right.".into());
        }
        let input = case.shortened(fault.turn).input();
        lines.push(format!(
            "Reproduce: {}",
            pipeline(Shell::of_user(), &input, command)
        ));
    }
    lines
}

/// What to know or do about a cause, where the evidence does not make that plain.
fn advice(mistake: &Mistake) -> Option<&'static str> {
    Some(match mistake.cause {
        Cause::CountsFrom0 => {
            "The course's tests count rows and columns from 1. Only a list's indices start at 0."
        }
        Cause::ColourLetter => {
            "In the course's tests the board holds 'b' and 'w'. Elsewhere a colour is 'black' or 'white'."
        }
        Cause::StringAnswer => {
            "In quotes, True, False and None are strings, and `if` takes them all as true."
        }
        Cause::NoReturn => {
            "A function that reaches its end without a return statement returns None."
        }
        Cause::ExactlyFour => "Five or more in a line win too.",
        Cause::EndOnly => "The disc may be anywhere in its line, so count to both sides of it.",
        Cause::SkipsGaps => {
            "The count must stop, or start again, at a cell that holds anything else."
        }
        Cause::MissedEdge => "Check where each range and each comparison starts and stops.",
        Cause::SharedRows => {
            "[row] * 6 holds one list six times, so a disc shows in every row. Make each row anew."
        }
        Cause::SameBoard => "A second game would start on the first game's discs.",
        Cause::DrawBeforeWin => "Look for a winner first, and for a full board after that.",
        Cause::NoMain if mistake.place.is_some() => {
            "End the file with:  if __name__ == \"__main__\": main()"
        }
        _ => return None,
    })
}

fn game(case: &GameCase, fault: &Fault) -> Vec<String> {
    let when = match case.input()[..fault.turn.min(case.input().len())].last() {
        Some(answer) => format!(
            "After answer {} ({})",
            fault.turn,
            Shell::Posix.quote(answer)
        ),
        None => "Before any answer".into(),
    };
    let mut lines = vec![format!("Testing: {}.", case.purpose)];
    match &fault.symptom {
        Symptom::Failure(seen) => lines.extend(failure(&format!("{when}, it"), seen)),
        Symptom::Text(difference) => {
            lines.push(format!("{when}, with · for a space:"));
            lines.extend(pictures::difference(difference));
        }
        Symptom::Play(wrong) => {
            let ((should, due), (does, got)) = (in_words(wrong.due), in_words(wrong.got));
            lines.push(match wrong.got {
                Event::Draw(_) => format!("{when}, it draws a board that is not the right one."),
                _ => format!("{when}, it should next {should}{due}, but it {does}s{got}."),
            });
            let is_about_asking = matches!((wrong.due, wrong.got), (Event::Ask(_), Event::Ask(_)));
            if wrong.board != Board::default() && !is_about_asking {
                lines.extend(pictures::one("The board should be:", wrong.board, None));
            }
            lines.extend(wrong.printed.first().map(|_| "It printed:".into()));
            for line in &wrong.printed {
                lines.push(format!("  {}", lines::shortened(line, QUOTED_CHARACTERS)));
            }
        }
    }
    lines
}

/// A verb, and what follows it.
fn in_words(event: Event) -> (&'static str, String) {
    use {Announcement::*, Event::*, Question::*};
    match event {
        Draw(_) => ("draw", " the board".into()),
        Say(Over(Outcome::Winner(color))) => ("say", format!(" that {color} wins")),
        Say(Over(Outcome::Draw)) => ("say", " that the game is a draw".into()),
        Say(GaveUp(color)) => ("say", format!(" that {color} gave up")),
        Ask(Color) => ("ask", " for a color".into()),
        Ask(Move(color)) => ("ask", format!(" {color} for a move")),
        Ask(AnyMove) => ("ask", " for a move".into()),
        Ask(Again) => ("ask", " whether to play again".into()),
        Ask(InOtherWords | Extra) => ("wait", " for another answer".into()),
        Ask(End) => ("end", String::new()),
    }
}

fn call(example: &Example) -> Vec<String> {
    let Example {
        function,
        call,
        outcome,
        own,
        due,
    } = example;
    let (spelled, returned) = (spell_call(example, own), &outcome.returned);
    let (got, should) = (repr(&returned.value), repr(&due.spell(call.right_answer())));
    let mut lines = match (&outcome.failure, function) {
        (Some(seen), _) if seen.kind == FailureKind::WrongParameters => {
            let parameters =
                ["", "board, column, color", "board, row, column", "board"][*function as usize];
            let need = format!("The course's tests need:  def {function}({parameters}):");
            return [failure(&spelled, seen), vec![need]].concat();
        }
        (Some(seen), _) => failure(&spelled, seen),
        (None, Function::Initialize) => vec![format!(
            "{spelled} returned {}.",
            no_board(&returned.value, due)
        )],
        _ if got != should => vec![format!(
            "{spelled} returned {got}, and should return {should}:"
        )],
        _ => vec![format!(
            "{spelled} returned {got}, but left the wrong board:"
        )],
    };
    lines.extend(call_picture(example));
    lines
}

fn call_picture(example: &Example) -> Vec<String> {
    let (call, right) = (example.call, example.call.right_answer());
    let (board, mark) = (call.board_after(right), call.cell(right));
    let returned = match (call, example.outcome.returned()) {
        (Call::Initialize, _) => return Vec::new(),
        (Call::DropDisc(..), Some(returned)) => &returned.board,
        (Call::DropDisc(..), None) => return pictures::one("", call.board(), None),
        _ => return pictures::one("", board, mark),
    };
    let title = "The board should then be:";
    // The discs that it was given are in its own spelling, so only the new one is held to the course's.
    let new_disc = mark.map(|cell| held(returned, cell));
    let instead = match (example.own.board(returned), new_disc) {
        (Some(after), _) if after != board => {
            return pictures::boards(&[(title, board, mark), ("It is:", after, None)]);
        }
        (Some(_), Some(disc)) if example.due.disc(disc).is_none() => {
            format!("The marked cell holds {}.", repr(disc))
        }
        (Some(_), _) => return pictures::one("", board, mark),
        (None, _) => format!("It is {}.", no_board(returned, &example.own)),
    };
    [pictures::one(title, board, mark), vec![instead]].concat()
}

fn failure(subject: &str, Failure { kind, message, .. }: &Failure) -> Vec<String> {
    use FailureKind::*;
    let mut message = message.lines().map(escape);
    let said = message.next().unwrap_or_default();
    let first = match kind {
        Syntax => said,
        Crash | WrongParameters | CrashHere | Died => format!("{subject} ended with {said}"),
        AskedForInput => format!("{subject} waited for an answer that never comes."),
        TimedOut => format!("{subject} timed out: it was still running after {said}."),
        EndlessLoop => format!("{subject} was stuck in a loop, and had to be stopped."),
        Flooded => format!("{subject} had printed over {said}. Look for an endless loop."),
        NotRun | OutOfTime => format!("{subject} was not run."),
    };
    [first]
        .into_iter()
        .chain(message.map(|line| format!("  {line}")))
        .collect()
}

fn spell_call(Example { function, call, .. }: &Example, convention: &Convention) -> String {
    let board = (*function != Function::Initialize).then(|| "board".to_owned());
    let arguments: Vec<_> = board
        .into_iter()
        .chain(convention.arguments(call).iter().map(repr))
        .collect();
    format!("{function}({})", arguments.join(", "))
}

fn held(board: &Value, Cell { row, column }: Cell) -> &Value {
    &board[row as usize - 1][column as usize - 1]
}

/// A value that should be a board, by the first way in which it is not the right one.
fn no_board(value: &Value, convention: &Convention) -> String {
    let Some(rows) = value
        .as_array()
        .filter(|rows| rows.iter().any(Value::is_array))
    else {
        return repr(value);
    };
    let odd_row = (0..)
        .zip(rows)
        .find(|(_, row)| row.as_array().is_none_or(|cells| cells.len() != 7));
    let odd_cell = Cell::all().find(|&cell| convention.disc(held(value, cell)).is_none());
    match (rows.len(), odd_row, odd_cell.or(Cell::all().next())) {
        // The harness keeps ten items of a list.
        (10, ..) => "a list of 10 or more rows".into(),
        (6, Some((index, row)), _) => format!("a board in which board[{index}] is {}", repr(row)),
        (6, _, Some(cell)) => format!(
            "a board in which board[{}][{}] is {}",
            cell.row - 1,
            cell.column - 1,
            repr(held(value, cell))
        ),
        (count, ..) => format!("a list of {}", counted(count, "row")),
    }
}
