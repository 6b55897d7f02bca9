//! The report that `check` and `grade` print: a table, then each different fault once.

pub mod explain;
pub mod gradebook;
pub mod gradescope;
pub mod shell;
pub mod summary;

use std::fmt::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::grading::cases::game::Case;
use crate::grading::judge::verdict::{Fault, Verdict};
use crate::grading::run::program::Recipe;
use crate::grading::run::trial::GroupResult;
use crate::system::english::counted;

const PASS: Style = AnsiColor::Green.on_default().bold();
const FAIL: Style = AnsiColor::Red.on_default().bold();

/// Beyond this many, differences of wording wait for the next report.
const WORDING_LIMIT: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Pass,
    Fail,
}

impl Mark {
    pub fn of(passed: bool) -> Mark {
        if passed { Mark::Pass } else { Mark::Fail }
    }
}

#[derive(Default)]
pub struct Report {
    pub rows: Vec<(Mark, String)>,
    /// Each explanation, under its title.
    pub sections: Vec<(String, String)>,
    pub remarks: Vec<String>,
    pub total: String,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (mark, row) in &self.rows {
            match mark {
                Mark::Pass => writeln!(f, "{PASS}pass{PASS:#}  {row}")?,
                Mark::Fail => writeln!(f, "{FAIL}FAIL{FAIL:#}  {row}")?,
            }
        }
        for (title, body) in &self.sections {
            f.write_char('\n')?;
            for line in title.lines() {
                writeln!(f, "{FAIL}{line}{FAIL:#}")?;
            }
            for line in body.lines() {
                writeln!(f, "{}{line}", if line.is_empty() { "" } else { "  " })?;
            }
        }
        if !self.remarks.is_empty() {
            writeln!(f, "\nRemarks\n  {}", self.remarks.join("\n  "))?;
        }
        writeln!(f, "\n{}", self.total)
    }
}

/// A fault, with the groups that show it.
pub struct Finding<'a> {
    pub groups: Vec<&'a str>,
    case: &'a Case,
    fault: Fault,
    cause: String,
}

impl Finding<'_> {
    pub fn explain(&self, recipe: &Recipe) -> String {
        explain::fault(self.case, &self.fault, recipe)
    }
}

/// Each group's first fault of logic, then each different fault of wording.
pub fn findings<'a>(results: &'a [GroupResult]) -> Vec<Finding<'a>> {
    let (mut logic, mut wording) = (Vec::new(), Vec::new());
    for result in results {
        let (name, mut has_logic) = (result.group.name.as_str(), false);
        for (case, fault) in result.faults() {
            let (game, words) = split(fault);
            if let Some(fault) = game.filter(|_| !has_logic) {
                has_logic = true;
                add(&mut logic, name, case, fault);
            }
            if let Some(fault) = words {
                add(&mut wording, name, case, fault);
            }
        }
    }
    wording.truncate(WORDING_LIMIT);
    logic.append(&mut wording);
    logic
}

/// The fault of logic and the fault of wording. A difference at a slip is only its symptom.
fn split(fault: &Fault) -> (Option<Fault>, Option<Fault>) {
    let mut game = fault.clone();
    let difference = game.difference.take_if(|difference| match &fault.slip {
        Some(slip) => difference.answers_read < slip.since && !difference.actual.text().is_empty(),
        None => fault.ending.is_none(),
    });
    let words = difference.map(|difference| Fault {
        slip: None,
        difference: Some(difference),
        ending: None,
        stderr_tail: Vec::new(),
    });
    (Some(game).filter(Fault::is_logic), words)
}

fn add<'a>(findings: &mut Vec<Finding<'a>>, group: &'a str, case: &'a Case, fault: Fault) {
    let cause = fault.cause();
    match findings.iter_mut().find(|it| it.cause == cause) {
        Some(finding) if finding.groups.contains(&group) => {}
        Some(finding) => finding.groups.push(group),
        None => findings.push(Finding {
            groups: vec![group],
            case,
            fault,
            cause,
        }),
    }
}

/// Each different remark once.
pub fn remarks(results: &[GroupResult]) -> Vec<String> {
    let mut remarks = Vec::new();
    for verdict in results.iter().flat_map(|result| &result.verdicts) {
        if let Verdict::Remark(remark) = verdict {
            remarks.extend(Some(explain::remark(remark)).filter(|it| !remarks.contains(it)));
        }
    }
    remarks
}

/// As in `2 of 10 cases failed`.
pub fn tally(result: &GroupResult) -> String {
    let (all, failed) = (result.group.cases.len(), result.faults().count());
    let cases = counted(all, "case");
    match (failed, all - result.verdicts.len()) {
        (0, 0) => cases,
        (0, _) => format!("{cases} not run, as the program always hangs"),
        (_, 0) => format!("{failed} of {cases} failed"),
        (_, left) => format!("{failed} of {cases} failed, {left} not run"),
    }
}

/// The report on groups of cases.
pub fn of_groups(results: &[GroupResult], recipe: &Recipe) -> Report {
    let mut report = Report::default();
    for result in results {
        let row = format!("{} ({})", result.group.name, tally(result));
        report.rows.push((Mark::of(result.passed()), row));
    }
    for finding in findings(results) {
        let title = match finding.groups.len() {
            count @ 2.. if count == results.len() => "Every group, in the same way".to_owned(),
            _ => finding.groups.join(", "),
        };
        report.sections.push((title, finding.explain(recipe)));
    }
    report.remarks = remarks(results);
    let passed = results.iter().filter(|result| result.passed()).count();
    report.total = format!("{passed} of {} groups passed.", results.len());
    report
}
