//! Results, put into words.

use std::fmt::{self, Write};
use std::process::ExitStatus;

use anstyle::{AnsiColor, Style};

use super::case::{Case, Group};
use super::compare::{Difference, Fault, Kind};
use super::program::{EXTRA_OUTPUT_KIB, Ending, Program};
use super::shell;
use crate::text::{counted, escape};

const PASS: Style = AnsiColor::Green.on_default().bold();
const FAIL: Style = AnsiColor::Red.on_default().bold();
const STDERR_LINES: usize = 10;

pub struct GroupResult<'a> {
    pub group: &'a Group,
    /// The first case that failed.
    pub failure: Option<(&'a Case, Fault)>,
}

/// A line for each group, then each different failure once, then the total.
pub fn render(results: &[GroupResult], program: &Program) -> String {
    let mut report = String::new();
    let mut failures: Vec<(Vec<&str>, &Case, &Fault)> = Vec::new();
    for GroupResult { group, failure } in results {
        let (style, word) = if failure.is_some() {
            (FAIL, "FAIL")
        } else {
            (PASS, "pass")
        };
        let _ = writeln!(
            report,
            "{style}{word}{style:#}  {} ({})",
            group.name,
            counted(group.cases.len(), "case")
        );
        let Some((case, fault)) = failure else {
            continue;
        };
        match failures
            .iter_mut()
            .find(|(_, _, earlier)| is_same(earlier, fault))
        {
            Some((names, ..)) => names.push(&group.name),
            None => failures.push((vec![&group.name], case, fault)),
        }
    }
    for (names, case, fault) in failures {
        let title = if names.len() == results.len() {
            "Every group, in the same way".into()
        } else {
            names.join(", ")
        };
        let _ = writeln!(report, "\n{FAIL}{title}{FAIL:#}");
        for line in (Explanation {
            case,
            fault,
            program,
        })
        .to_string()
        .lines()
        {
            let _ = writeln!(report, "  {line}");
        }
    }
    let passed = results
        .iter()
        .filter(|result| result.failure.is_none())
        .count();
    report + &format!("\n{passed} of {} groups passed.\n", results.len())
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
    pub case: &'a Case,
    pub fault: &'a Fault,
    pub program: &'a Program,
}

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let input = self.case.input();
        writeln!(f, "Testing: {}.", self.case.purpose)?;
        writeln!(f, "Input: {}", shell::words(&self.case.answers))?;
        match &self.fault.difference {
            Some(difference) => explain_difference(f, difference, &input)?,
            None => writeln!(f, "The output starts as it should.")?,
        }
        match self.fault.ending {
            Ending::Exited(status) if status.success() => {}
            Ending::Exited(status) => explain_crash(f, status, &self.fault.stderr_tail)?,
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
    let show = |line: &str| match line {
        "" => "(the end of the output)".into(),
        "\n" => "(an empty line)".into(),
        _ => {
            // The game prints only ASCII, so anything else may be a look-alike.
            let spelled = |c: char| {
                if c.is_whitespace() && !c.is_ascii() || c == '·' || c == '\u{feff}' {
                    c.escape_unicode().to_string()
                } else {
                    c.into()
                }
            };
            let text: String = escape(line.trim_end_matches('\n'))
                .chars()
                .map(spelled)
                .collect();
            text.replace(' ', "·")
                + if same_text && line.ends_with('\n') {
                    " (then a newline)"
                } else {
                    ""
                }
        }
    };
    (show(expected), show(actual))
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
