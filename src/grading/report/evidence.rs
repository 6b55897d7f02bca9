//! A finding's evidence, put into words for a first-year student.

use serde_json::Value;

use super::pictures::{self, Picture};
use super::scenes;
use crate::grading::cases::call::{Answer, Call, Function};
use crate::grading::cases::convention::{Convention, repr};
use crate::grading::judge::finding::{Cause, Evidence, Example, Finding};
use crate::grading::run::program::EXTRA_OUTPUT_KIB;
use crate::grading::run::trial::{Failure, FailureKind};
use crate::system::escape::escape;

pub fn explain(finding: &Finding) -> Vec<String> {
    let mut lines = Vec::new();
    match &finding.evidence {
        Evidence::None => {}
        Evidence::Said(seen) => lines.push(escape(seen)),
        Evidence::Failure(it) => lines.extend(failure("It", it)),
        Evidence::Game(scene) => lines.extend(scenes::explain(scene)),
        Evidence::Arguments(example) => {
            let own = spell_call(&example.call, &example.convention);
            let right = spell_call(&example.call, &Convention::default());
            lines.push(format!("{own} does what {right} should do:"));
            lines.extend(call_picture(example));
        }
        Evidence::Call(..) if finding.cause == Cause::SharedRows => {
            lines.push(
                "initialize() returned a board in which one and the same list is several rows."
                    .into(),
            );
        }
        Evidence::Call(..) if finding.cause == Cause::SameBoard => {
            lines.push(
                "A second call of initialize() returned lists that the first had returned too."
                    .into(),
            );
        }
        Evidence::Call(example, also) => {
            if example.convention != Convention::default() {
                lines.push("This is judged in the function's own convention.".into());
            }
            lines.extend(call(example));
            lines.extend(also.iter().map(|does| format!("It also {does}.")));
        }
    }
    lines.extend(advice(finding).map(String::from));
    lines
}

/// What to know or do about a cause, where the evidence does not make that plain.
fn advice(finding: &Finding) -> Option<&'static str> {
    Some(match finding.cause {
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
        Cause::NoMain if finding.place.is_some() => {
            "End the file with:  if __name__ == \"__main__\": main()"
        }
        _ => return None,
    })
}

fn call(example: &Example) -> Vec<String> {
    let Example {
        call,
        convention,
        trial,
    } = example;
    let spelled = spell_call(call, convention);
    let got = repr(&trial.returned.value);
    let should = repr(&convention.spell(call.right_answer()));
    let mut lines = match (&trial.failure, call) {
        (Some(it), _) if it.kind == FailureKind::WrongParameters => {
            let parameters = match call.function() {
                Function::Initialize => "",
                Function::DropDisc => "board, column, color",
                Function::CheckDisc => "board, row, column",
                Function::IsGameOver => "board",
            };
            let due = format!(
                "The course's tests need:  def {}({parameters}):",
                call.function()
            );
            return [failure(&spelled, it), vec![due]].concat();
        }
        (Some(it), _) => failure(&spelled, it),
        (None, Call::Initialize) => vec![format!(
            "{spelled} returned {}.",
            shape(&trial.returned.value)
        )],
        _ if got == should => vec![format!(
            "{spelled} returned {got}, but left the wrong board:"
        )],
        _ => vec![format!(
            "{spelled} returned {got}, and should return {should}:"
        )],
    };
    lines.extend(call_picture(example));
    lines
}

fn call_picture(
    Example {
        call,
        convention,
        trial,
    }: &Example,
) -> Vec<String> {
    let right = call.right_answer();
    let picture = |title, board, mark| Picture { title, board, mark };
    let (Call::DropDisc(_, column, _), Some(returned)) = (*call, trial.returned()) else {
        return match call {
            Call::Initialize => Vec::new(),
            _ => pictures::boards(&[picture("", call.board(), call.cell())]),
        };
    };
    let landing = match right {
        Answer::Landed(row) => Some((row, column as usize)),
        _ => None,
    };
    let should = picture(
        "The board should then be:",
        call.board_after(right),
        landing,
    );
    match convention.board(&returned.board) {
        Some(after) if after == should.board => pictures::boards(&[picture("", after, landing)]),
        Some(after) => pictures::boards(&[should, picture("It is:", after, None)]),
        None => [
            pictures::boards(&[should]),
            vec![format!("It is {}.", shape(&returned.board))],
        ]
        .concat(),
    }
}

pub fn failure(subject: &str, failure: &Failure) -> Vec<String> {
    use FailureKind::*;
    let mut message = failure.message.lines().map(escape);
    let first = match failure.kind {
        Syntax => message.next().unwrap_or_default(),
        Crash | WrongParameters | CrashOnThisMachine | Died | OutOfMemory => {
            format!(
                "{subject} ended with {}",
                message.next().unwrap_or_default()
            )
        }
        AskedForInput => return vec![format!("{subject} waited for an answer that never comes.")],
        TimedOut(limit) => format!(
            "{subject} timed out: it was still running after {} s.",
            limit.as_secs_f64()
        ),
        EndlessLoop | OutOfSteps => {
            format!("{subject} was stuck in a loop, and had to be stopped.")
        }
        PrintedTooMuch => format!(
            "{subject} printed over {EXTRA_OUTPUT_KIB} KiB too much. Look for an endless loop."
        ),
        EndedAfterTooMuch => format!("{subject} had printed over {EXTRA_OUTPUT_KIB} KiB too much."),
        LeftOutputOpen => {
            format!("{subject} ended, but a process that it started kept its output open.")
        }
    };
    let rest = message.map(|line| format!("  {line}"));
    [first].into_iter().chain(rest).collect()
}

fn spell_call(call: &Call, convention: &Convention) -> String {
    let board = (!matches!(call, Call::Initialize)).then(|| "board".to_owned());
    let arguments = Vec::from_iter(
        board
            .into_iter()
            .chain(convention.arguments(call).iter().map(repr)),
    );
    format!("{}({})", call.function(), arguments.join(", "))
}

/// A value that should be a board. Of a list of lists, it gives the row that says most.
fn shape(value: &Value) -> String {
    match value.as_array().map(Vec::as_slice) {
        // The harness keeps ten items of a list.
        Some(rows @ [.., last]) if last.is_array() => {
            let odd = rows.iter().rfind(|row| **row != rows[0]).unwrap_or(last);
            let more = if rows.len() < 10 { "" } else { " or more" };
            format!("{}{more} rows such as {}", rows.len(), repr(odd))
        }
        _ => repr(value),
    }
}
