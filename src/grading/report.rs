//! Results, put into words.

use std::fmt::{self, Write};
use std::process::ExitStatus;

use anstyle::{AnsiColor, Style};

use super::case::{Case, Group};
use super::compare::{Difference, Fault, Kind};
use super::program::{EXTRA_OUTPUT_KIB, Ending, Program};
use crate::system::english::counted;
use crate::system::escape::escape;
use crate::system::shell;

const PASS: Style = AnsiColor::Green.on_default().bold();
const FAIL: Style = AnsiColor::Red.on_default().bold();
const STDERR_LINES: usize = 10;

pub struct GroupResult<'a> {
    pub group: &'a Group,
    /// The first case that failed.
    pub failure: Option<Failure<'a>>,
}

pub struct Failure<'a> {
    pub case: &'a Case,
    pub fault: Fault,
}

/// A line for each group, then each different failure once, then the total.
pub fn render(results: &[GroupResult], program: &Program) -> String {
    let mut report = String::new();
    for GroupResult { group, failure } in results {
        let (style, word) = match failure {
            Some(_) => (FAIL, "FAIL"),
            None => (PASS, "pass"),
        };
        let (name, cases) = (&group.name, counted(group.cases.len(), "case"));
        let _ = writeln!(report, "{style}{word}{style:#}  {name} ({cases})");
    }
    for (failure, names) in different_failures(results) {
        let title = if names.len() == results.len() {
            "Every group, in the same way".into()
        } else {
            names.join(", ")
        };
        let _ = writeln!(report, "\n{FAIL}{title}{FAIL:#}");
        for line in (Explanation { failure, program }).to_string().lines() {
            let _ = writeln!(report, "  {line}");
        }
    }
    let passed = results.iter().filter(|result| result.failure.is_none());
    report + &format!("\n{} of {} groups passed.\n", passed.count(), results.len())
}

/// Each with the names of the groups that share it.
fn different_failures<'a>(results: &'a [GroupResult]) -> Vec<(&'a Failure<'a>, Vec<&'a str>)> {
    let mut failures: Vec<(&Failure, Vec<&str>)> = Vec::new();
    for GroupResult { group, failure } in results {
        let Some(failure) = failure else { continue };
        let mut earlier = failures.iter_mut();
        match earlier.find(|(earlier, _)| is_same(&earlier.fault, &failure.fault)) {
            Some((_, names)) => names.push(&group.name),
            None => failures.push((failure, vec![&group.name])),
        }
    }
    failures
}

/// Whether one explanation serves for both.
fn is_same(a: &Fault, b: &Fault) -> bool {
    match (&a.difference, &b.difference) {
        (Some(a), Some(b)) => {
            (&a.expected, &a.actual, &a.board) == (&b.expected, &b.actual, &b.board)
        }
        (None, None) => a.ending == b.ending,
        _ => false,
    }
}

pub struct Explanation<'a> {
    pub failure: &'a Failure<'a>,
    pub program: &'a Program,
}

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Failure { case, fault } = self.failure;
        let input = case.input();
        writeln!(f, "Testing: {}.", case.purpose)?;
        writeln!(f, "Input: {}", shell::words(&case.answers))?;
        match &fault.difference {
            Some(difference) => explain_difference(f, difference, &input)?,
            None => writeln!(f, "The output starts as it should.")?,
        }
        match fault.ending {
            Ending::Exited(status) if status.success() => {}
            Ending::Exited(status) => explain_crash(f, status, &fault.stderr_tail)?,
            Ending::TimedOut(limit) => writeln!(
                f,
                "The program timed out: it was still running after {} s.",
                limit.as_secs_f64()
            )?,
            Ending::PrintedTooMuch => writeln!(
                f,
                "The program printed over {EXTRA_OUTPUT_KIB} KiB too much, and was stopped. Is it in an endless loop?"
            )?,
            Ending::LeftOutputOpen => writeln!(
                f,
                "The program ended, but a process that it started kept its output open."
            )?,
        }
        writeln!(f, "Reproduce: {}", shell::pipeline(&input, self.program))
    }
}

fn explain_difference(
    f: &mut fmt::Formatter<'_>,
    difference: &Difference,
    input: &[String],
) -> fmt::Result {
    let Difference {
        line_number,
        expected,
        actual,
        answers_read,
        board,
        kind,
    } = difference;
    if let Some(board) = board {
        writeln!(f, "The board should be:")?;
        board
            .lines()
            .try_for_each(|line| writeln!(f, "  {}", line.trim_end()))?;
    }
    let when = match answers_read
        .checked_sub(1)
        .and_then(|index| input.get(index))
    {
        Some(answer) => format!("after answer {answers_read} ({})", shell::quote(answer)),
        None => "before any answer".into(),
    };
    writeln!(
        f,
        "Output line {line_number} differs, {when}. A space is shown as ·"
    )?;
    let (expected, actual) = visible(expected, actual);
    writeln!(f, "  expected: {expected}\n  actual:   {actual}")?;
    if *kind == Kind::OnlySpacing {
        writeln!(
            f,
            "Only the spacing differs, so --ignore-spacing would accept this output."
        )?;
    }
    Ok(())
}

/// Both lines with all that is invisible made visible.
fn visible(expected: &str, actual: &str) -> (String, String) {
    let same_text = expected.trim_end_matches('\n') == actual.trim_end_matches('\n');
    let show = |line: &str| match line.strip_suffix('\n') {
        None if line.is_empty() => "(the end of the output)".into(),
        Some("") => "(an empty line)".into(),
        Some(text) if same_text => spell_out(text) + " (then a newline)",
        text => spell_out(text.unwrap_or(line)),
    };
    (show(expected), show(actual))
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

fn explain_crash(f: &mut fmt::Formatter<'_>, status: ExitStatus, stderr: &str) -> fmt::Result {
    let lines = Vec::from_iter(stderr.trim_end().lines());
    let more = if lines.is_empty() {
        ""
    } else {
        " Its stderr ends:"
    };
    // Python's error for reading past the end is nearly always the effect of a fault, not its cause.
    let why = if stderr.contains("EOFError") {
        ", asking for more answers than this game needs"
    } else {
        ""
    };
    writeln!(f, "The program crashed ({status}){why}.{more}")?;
    lines[lines.len().saturating_sub(STDERR_LINES)..]
        .iter()
        .try_for_each(|line| writeln!(f, "  {}", escape(line)))
}
