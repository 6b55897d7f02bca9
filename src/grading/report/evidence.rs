//! A finding's evidence, put into words for a first-year student.

use serde_json::Value;

use super::Context;
use super::pictures::{self, Picture};
use super::shell::Shell;
use crate::grading::cases::call::{Answer, Call};
use crate::grading::cases::convention::Convention;
use crate::grading::judge::finding::{Cause, Detail, Evidence, Example, Finding, Scene};
use crate::grading::run::facts::{Failure, FailureKind, Place, Reply};
use crate::grading::run::program::EXTRA_OUTPUT_KIB;
use crate::system::escape::escape;

const SOURCE_CHARACTERS: usize = 120;

pub fn source_line(place: &Place) -> Option<String> {
    let line = place.as_ref()?;
    let mut text = String::from_iter(line.text.chars().take(SOURCE_CHARACTERS));
    if text.len() < line.text.len() {
        text.push('…');
    }
    Some(escape(&format!(
        "{}, line {}:  {text}",
        line.file, line.number
    )))
}

pub fn explain(finding: &Finding, context: &Context) -> Vec<String> {
    let mut lines = Vec::new();
    match &finding.evidence {
        Evidence::None => {}
        Evidence::Said(seen) => lines.push(seen.clone()),
        Evidence::Failure(it) => lines.extend(failure("It", it)),
        Evidence::Game(it) => lines.extend(scene(it)),
        Evidence::Arguments(example) => {
            let own = spell_call(&example.call, &example.convention);
            let right = spell_call(&example.call, &Convention::handout());
            lines.push(format!("{own} does what {right} should do:"));
            lines.extend(call_picture(example));
        }
        Evidence::Call(example, also) => {
            let Convention { empty, habits } = &example.convention;
            let is_own = !habits.is_empty() || *empty != 0;
            lines.extend(is_own.then(|| "This is judged in the function's own convention.".into()));
            lines.extend(call(example, finding));
            lines.extend(also.iter().map(|does| format!("It also {does}.")));
        }
    }
    lines.extend(advice(finding, context));
    lines
}

/// What to know or do about a cause, where the evidence does not make that plain.
fn advice(finding: &Finding, context: &Context) -> Option<String> {
    let advice = match finding.cause {
        Cause::SyntaxError if finding.failure()?.kind == FailureKind::Syntax => {
            let version = context.python_version.as_ref()?;
            return Some(format!(
                "This is Python {version}. If the file runs in a newer one, grade it with --python."
            ));
        }
        Cause::CountsFrom0 => {
            "The handout counts rows and columns from 1. Only a list's indices start at 0."
        }
        Cause::ColourLetter => {
            "Only the board holds 'b' and 'w'. Elsewhere a colour is 'black' or 'white'."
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
    };
    Some(advice.into())
}

fn call(
    example @ Example {
        call,
        convention,
        reply,
    }: &Example,
    finding: &Finding,
) -> Vec<String> {
    let (spelled, right) = (spell_call(call, convention), call.right_answer());
    let should = repr(&convention.spell(right));
    let on_a_board = if matches!(call, Call::Initialize) {
        "."
    } else {
        ":"
    };
    let elsewhere = |place: &Place| match source_line(place) {
        Some(line)
            if *place != finding.place
                && !matches!(finding.cause, Cause::WrapsAround | Cause::Stub) =>
        {
            vec![format!("That came from {line}")]
        }
        _ => Vec::new(),
    };
    let (mut lines, origin) = match reply {
        Reply::NotTried => return Vec::new(),
        Reply::Failed(it) => (failure(&spelled, it), elsewhere(&it.place)),
        Reply::Returned(returned, watched) => {
            let mut lines = Vec::new();
            if let (Cause::WrapsAround, Some((_, [row, column]))) =
                (finding.cause, &watched.negative)
            {
                lines.push(format!("This read board[{row}][{column}]. In Python, a negative index counts from the other end."));
            }
            let got = repr(&returned.value);
            lines.push(match call {
                Call::Initialize => format!("{spelled} returned {}.", shape(&returned.value)),
                _ if got == should => {
                    format!("{spelled} returned {got}, but left the wrong board:")
                }
                _ => format!("{spelled} returned {got}, and should return {should}{on_a_board}"),
            });
            let is_missed = matches!(finding.cause, Cause::MissingDirection | Cause::NoReturn);
            (
                lines,
                if is_missed {
                    Vec::new()
                } else {
                    elsewhere(&watched.place)
                },
            )
        }
    };
    lines.extend(call_picture(example));
    lines.extend(origin);
    lines
}

fn call_picture(
    Example {
        call,
        convention,
        reply,
    }: &Example,
) -> Vec<String> {
    let (before, right) = (call.board(), call.right_answer());
    let picture = |title, board, mark| Picture { title, board, mark };
    let (Call::DropDisc(_, column, _), Reply::Returned(returned, _)) = (*call, reply) else {
        return match call {
            Call::Initialize => Vec::new(),
            _ => pictures::boards(&[picture("", before, call.cell())]),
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

fn failure(subject: &str, failure: &Failure) -> Vec<String> {
    let mut message = failure.message.lines().map(escape);
    let first = match failure.kind {
        FailureKind::Syntax | FailureKind::Encoding => message.next().unwrap_or_default(),
        FailureKind::Crash | FailureKind::CrashOnThisMachine => {
            format!(
                "{subject} ended with {}",
                message.next().unwrap_or_default()
            )
        }
        FailureKind::AskedForInput => {
            return vec![format!("{subject} waited for an answer that never comes.")];
        }
        FailureKind::TimedOut(limit) => format!(
            "{subject} timed out: it was still running after {} s (--timeout). Look for an endless loop.",
            limit.as_secs_f64()
        ),
        FailureKind::PrintedTooMuch => {
            format!(
                "{subject} printed over {EXTRA_OUTPUT_KIB} KiB too much. Look for an endless loop."
            )
        }
        FailureKind::EndedAfterTooMuch => {
            format!("{subject} had printed over {EXTRA_OUTPUT_KIB} KiB too much.")
        }
        FailureKind::LeftOutputOpen => {
            format!("{subject} ended, but a process that it started kept its output open.")
        }
    };
    [first]
        .into_iter()
        .chain(message.map(|line| format!("  {line}")))
        .collect()
}

fn scene(
    Scene {
        purpose,
        input,
        answers_read,
        detail,
        ..
    }: &Scene,
) -> Vec<String> {
    let when = match answers_read.checked_sub(1).and_then(|it| input.get(it)) {
        Some(answer) => format!(
            "After answer {answers_read} ({})",
            Shell::Posix.quote(answer)
        ),
        None => "Before any answer".into(),
    };
    let mut lines = vec![format!("Testing: {purpose}.")];
    match detail {
        Detail::Failure(it) => lines.extend(failure(&format!("{when}, it"), it)),
        Detail::Text(difference) => {
            lines.push(format!("{when}, with · for a space:"));
            lines.extend(pictures::difference(difference));
        }
        Detail::Position(seen, board, drawn) => {
            lines.push(format!("{when}, {seen}:"));
            let picture = |title, board| Picture {
                title,
                board,
                mark: None,
            };
            lines.extend(match drawn {
                Some(drawn) => {
                    pictures::boards(&[picture("It should be:", *board), picture("It is:", *drawn)])
                }
                None => pictures::boards(&[picture("", *board)]),
            });
        }
    }
    lines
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

/// The value as Python would write it.
fn repr(value: &Value) -> String {
    match value {
        Value::Null => "None".into(),
        Value::Bool(true) => "True".into(),
        Value::Bool(false) => "False".into(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => format!("'{}'", text.escape_debug()),
        Value::Array(items) if items.iter().any(Value::is_array) => "a list of lists".into(),
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(repr)).join(", ")),
        Value::Object(_) => format!(
            "a value of type {}",
            value["type"].as_str().unwrap_or("?").escape_debug()
        ),
    }
}
