//! A mistake's evidence, put into words for a first-year student.

use serde_json::Value;

use super::lines;
use super::pictures;
use super::pipeline::pipeline;
use crate::board::{Board, Outcome};
use crate::grading::cases::call::{Call, Function};
use crate::grading::cases::convention::{Convention, held, repr};
use crate::grading::cases::game::GameCase;
use crate::grading::cases::geometry::{Cell, discs};
use crate::grading::cases::table::paragraphs;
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
    let (due, course) = (&mistake.convention, Convention::default());
    match &mistake.evidence {
        Evidence::Plain => {}
        Evidence::Said(sentence) => lines.push(escape(sentence)),
        Evidence::Failure(seen) => lines.extend(failure("It", seen)),
        Evidence::Game(case, fault) => lines.extend(game(case, fault)),
        Evidence::Arguments(example) => {
            let [own, right] = [&example.own, &course].map(|way| spell_call(&example.call, way));
            lines.push(format!("{own} does what {right} should do:"));
            lines.extend(call_picture(example, due));
        }
        Evidence::Call(example, also) => {
            if *due != course {
                lines.push("This is judged in the function's own convention.".into());
            }
            lines.extend(call(example, due));
            lines.extend(also.iter().map(|does| format!("It also {does}.")));
        }
    }
    let mut advice = paragraphs(include_str!("advice.txt"));
    advice.retain(|(cause, _)| *cause == mistake.cause.to_string());
    lines.extend(advice.iter().map(|(_, sentences)| sentences.join(" ")));
    lines.extend(lines::after(mistake));
    if let Evidence::Game(case, fault) = &mistake.evidence {
        if mistake.games.iter().all(|game| game.blame == Blame::Hidden) {
            lines.push("You will see this only once your functions are right.".into());
        }
        let input = case.shortened(fault.turn).input();
        let pipeline = pipeline(Shell::of_user(), &input, command);
        lines.push(format!("Reproduce: {pipeline}"));
    }
    lines
}

fn game(case: &GameCase, fault: &Fault) -> Vec<String> {
    let (turn, input) = (fault.turn, case.input());
    let when = match input[..turn.min(input.len())].last() {
        Some(answer) => format!("After answer {turn} ({})", Shell::Posix.quote(answer)),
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

fn call(example @ Example { call, outcome, own }: &Example, due: &Convention) -> Vec<String> {
    let (spelled, function) = (spell_call(call, own), call.function());
    let value = &outcome.returned.value;
    let (got, should) = (repr(value), repr(&due.spell(call.right_answer())));
    let mut lines = vec![match function {
        Function::Initialize => format!("{spelled} returned {}.", no_board(value, due)),
        _ if got != should => format!("{spelled} returned {got}, and should return {should}:"),
        _ => format!("{spelled} returned {got}, but left the wrong board:"),
    }];
    if let Some(seen) = &outcome.failure {
        lines = failure(&spelled, seen);
    }
    if outcome.is(FailureKind::WrongParameters) {
        let names = ["", "board, column, color", "board, row, column", "board"][function as usize];
        lines.push(format!(
            "The course's tests need:  def {function}({names}):"
        ));
        return lines;
    }
    [lines, call_picture(example, due)].concat()
}

fn call_picture(example: &Example, due: &Convention) -> Vec<String> {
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
        (Some(_), Some(disc)) if due.disc(disc).is_none() => {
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
    let rest = message.map(|line| format!("  {line}"));
    [first].into_iter().chain(rest).collect()
}

fn spell_call(call: &Call, convention: &Convention) -> String {
    let mut arguments = vec!["board".to_owned(); usize::from(!matches!(call, Call::Initialize))];
    arguments.extend(convention.arguments(call).iter().map(repr));
    format!("{}({})", call.function(), arguments.join(", "))
}

/// A value that should be a board, by the first way in which it is not the right one.
fn no_board(value: &Value, convention: &Convention) -> String {
    let rows = value.as_array().map_or(&[][..], Vec::as_slice);
    let is_odd_row = |row: &Value| row.as_array().is_none_or(|cells| cells.len() != 7);
    let odd_cell = Cell::all().find(|&cell| convention.disc(held(value, cell)).is_none());
    let disc = convention
        .board(value)
        .and_then(|board| discs(&board).next());
    let cell @ Cell { row, column } = odd_cell.or(disc).unwrap_or(Cell::at(6, 1));
    let (place, odd) = match (rows.len(), rows.iter().position(is_odd_row)) {
        _ if !rows.iter().any(Value::is_array) => return repr(value),
        (6, Some(index)) => (format!("[{index}]"), &rows[index]),
        (6, None) => (format!("[{}][{}]", row - 1, column - 1), held(value, cell)),
        // The harness keeps ten items of a list.
        (10, _) => return "a list of 10 or more rows".into(),
        (count, _) => return format!("a list of {}", counted(count, "row")),
    };
    format!("a board in which board{place} is {}", repr(odd))
}
