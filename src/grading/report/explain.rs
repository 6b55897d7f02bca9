//! One failed case, put into words.

use std::fmt::Write;

use crate::board::{Board, Outcome};
use crate::grading::cases::game::Case;
use crate::grading::judge::logic::{self, Slip, SlipKind};
use crate::grading::judge::status::Status;
use crate::grading::judge::verdict::{Fault, Remark};
use crate::grading::judge::wording::{Difference, Kind, Line};
use crate::grading::report::shell::Shell;
use crate::grading::run::process::Ending;
use crate::grading::run::program::{EXTRA_OUTPUT_KIB, Recipe};
use crate::repl;
use crate::system::escape::escape;

/// A line is shown this far to each side of where it differs, so that it fits in 80 columns.
const CONTEXT: usize = 32;

pub fn fault(case: &Case, fault: &Fault, recipe: &Recipe) -> String {
    let input = case.input();
    let answers = Shell::Posix.words(&input, " ");
    let mut text = format!("Testing: {}.\nInput: {answers}\n", case.purpose);
    match (&fault.slip, &fault.difference) {
        (Some(it), _) => text += &slip(it, &input),
        (None, Some(it)) if fault.is_logic() => {
            let board = logic::last_board(&case.responses[..it.answers_read].concat());
            text.extend(board.map(|board| boards(&[("The board is:", board)])));
        }
        _ => {}
    }
    text.extend(fault.difference.as_ref().map(|it| difference(it, &input)));
    text.extend(fault.ending.as_ref().map(|it| ending(it, fault)));
    text + &format!("Reproduce: {}\n", recipe.feeding(&input))
}

pub fn remark(remark: &Remark) -> String {
    let named = |answer: &str| match answer {
        "" => "an empty line".to_owned(),
        _ => format!("the answer {}", Shell::Posix.quote(answer)),
    };
    let what = match remark {
        Remark::Redraws => "draws the board again after a full column".to_owned(),
        Remark::CrashesOn(answer) => format!("crashes after {}", named(answer)),
        Remark::DiffersOn(answer) => format!("is unlike ours after {}", named(answer)),
    };
    format!("The program {what}. The handout does not settle that, so it costs nothing.")
}

/// Boards side by side, each under its title, and without the rules between their rows.
pub fn boards(boards: &[(&str, Board)]) -> String {
    let mut lines = Vec::<String>::new();
    for (title, board) in boards {
        let drawing = repl::draw(board);
        let rows = drawing.lines().skip(1).filter(|line| !line.contains('+'));
        let parts = Vec::from_iter([*title].into_iter().chain(rows));
        lines.resize(parts.len(), String::new());
        for (line, part) in lines.iter_mut().zip(parts) {
            let _ = write!(line, "{part:36}");
        }
    }
    lines
        .iter()
        .flat_map(|line| [line.trim_end(), "\n"])
        .collect()
}

fn when(answers_read: usize, input: &[String]) -> String {
    match answers_read.checked_sub(1).and_then(|it| input.get(it)) {
        Some(answer) => format!(
            "After answer {answers_read} ({})",
            Shell::Posix.quote(answer)
        ),
        None => "Before any answer".into(),
    }
}

fn slip(slip: &Slip, input: &[String]) -> String {
    let mut shown = vec![("The board should be:", slip.board)];
    let what = match slip.kind {
        SlipKind::NoBoard => "the program should draw this board, but does not".to_owned(),
        SlipKind::OtherBoard(board) => {
            shown.push(("The program's next board:", board));
            "the board should be the one on the left".to_owned()
        }
        SlipKind::Status { expected, actual } => {
            shown[0].0 = "The board is:";
            let should = match expected {
                Status::Over(Outcome::Winner(color)) => format!("{color} should win"),
                Status::Over(Outcome::Draw) => "the game should end in a draw".into(),
                Status::Names(color) => format!("it should be {color}'s turn"),
                _ => "the game should go on".into(),
            };
            let does = match actual {
                Status::Over(Outcome::Winner(color)) => format!("says that {color} wins"),
                Status::Over(Outcome::Draw) => "calls it a draw".into(),
                Status::Names(color) => format!("turns to {color}"),
                Status::Unclear | Status::NamesNobody => "does not say so".into(),
                Status::Nothing => "stops".into(),
            };
            format!("{should}, but the program {does}")
        }
    };
    format!(
        "{}, {what}.\n{}",
        when(slip.answers_read, input),
        boards(&shown)
    )
}

fn difference(difference: &Difference, input: &[String]) -> String {
    let Difference {
        expected,
        actual,
        line_number,
        ..
    } = difference;
    let when = when(difference.answers_read, input);
    let only_newline = expected.rest.trim_end_matches('\n') == actual.rest.trim_end_matches('\n');
    let show = |line: &Line| match line.text().as_str() {
        "" => ("(the end of the output)".to_owned(), 0),
        "\n" => ("(an empty line)".to_owned(), 0),
        text => {
            let (mut shown, column) = excerpt(line);
            if only_newline && text.ends_with('\n') {
                shown += " (then a newline)";
            }
            (shown, column)
        }
    };
    let ((expected, _), (actual, column)) = (show(expected), show(actual));
    let mut text = format!(
        "{when}, output line {line_number} differs. A space is shown as ·
  expected: {expected}
  actual:   {actual}
            {}^\n",
        " ".repeat(column)
    );
    if difference.kind == Kind::OnlySpacing {
        text += "Only the spacing differs.\n";
    }
    text
}

/// The line around its difference, and the column of that.
fn excerpt(line: &Line) -> (String, usize) {
    let mut before = Vec::from_iter(spell_out(&line.same).chars());
    let mut after = Vec::from_iter(spell_out(line.rest.trim_end_matches('\n')).chars());
    if before.len() + after.len() > 2 * CONTEXT {
        if before.len() > CONTEXT {
            before.splice(..before.len() - CONTEXT, ['…']);
        }
        if after.len() > CONTEXT {
            after.splice(CONTEXT.., ['…']);
        }
    }
    (before.iter().chain(&after).collect(), before.len())
}

/// Shows each space as a dot, and spells out what could be mistaken for a space, a dot or nothing.
fn spell_out(text: &str) -> String {
    let spell = |c: char| match c {
        ' ' => "·".into(),
        '·' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => c.escape_unicode().to_string(),
        _ if c.is_whitespace() => c.escape_unicode().to_string(),
        _ => c.to_string(),
    };
    escape(text).chars().map(spell).collect()
}

fn ending(ending: &Ending, fault: &Fault) -> String {
    let what = match ending {
        Ending::Success => "ended".to_owned(),
        Ending::TimedOut(limit) => format!(
            "timed out: it was still running after {} s",
            limit.as_secs_f64()
        ),
        Ending::PrintedTooMuch => format!(
            "printed over {EXTRA_OUTPUT_KIB} KiB too much, and was stopped. Look for an endless loop"
        ),
        Ending::LeftOutputOpen => {
            "ended, but a process that it started kept its output open".into()
        }
        Ending::Crash(status) => {
            let stderr = &fault.stderr_tail;
            let mut text = format!("The program crashed ({status})");
            if fault.runs_out_of_answers() {
                text += ", asking for more answers than this game needs";
            }
            text += if stderr.is_empty() {
                ".\n"
            } else {
                ". Its stderr ends:\n"
            };
            text.extend(stderr.iter().map(|line| format!("  {}\n", escape(line))));
            return text;
        }
    };
    format!("The program {what}.\n")
}
