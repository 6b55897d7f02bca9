//! Judging one run of one case.

use std::fmt::Write;
use std::mem::discriminant;

use super::logic::{self, Slip};
use super::wording::{self, Difference, Redraw, Spacing};
use crate::grading::cases::game::{Case, Extent};
use crate::grading::run::process::{Ending, Run};

const STDERR_LINES: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Pass,
    /// It is unlike the port, in a way that the handout allows.
    Remark(Remark),
    Fail(Box<Fault>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    Redraws,
    CrashesOn(String),
    DiffersOn(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub slip: Option<Slip>,
    pub difference: Option<Box<Difference>>,
    /// How the program ended, if that is wrong too.
    pub ending: Option<Ending>,
    pub stderr_tail: Vec<String>,
}

impl Verdict {
    pub fn new(case: &Case, run: &Run, spacing: Spacing) -> Verdict {
        let output = readable(&run.stdout);
        let compared = wording::compare(case, &output, spacing);
        let crashed = matches!(run.ending, Ending::Crash(_));
        let ended_well =
            !run.ending.was_stopped() && (!crashed || case.extent == Extent::UpToPrompt);
        match &compared {
            Ok(Redraw::Never) if ended_well => return Verdict::Pass,
            Ok(_) if ended_well => return Verdict::Remark(Remark::Redraws),
            Err(difference) if !run.ending.was_stopped() => {
                let index = difference.answers_read.checked_sub(1);
                if let Some(index) = index.filter(|&index| case.is_open(index)) {
                    let remark = if crashed {
                        Remark::CrashesOn
                    } else {
                        Remark::DiffersOn
                    };
                    return Verdict::Remark(remark(case.answers[index].clone()));
                }
            }
            _ => {}
        }
        let has_started = !(crashed && output.is_empty());
        let can_slip =
            has_started && compared.is_err() && case.is_settled() && !is_timeout(&run.ending);
        let slip = can_slip.then(|| logic::first_slip(case, &output)).flatten();
        // A crash after the part that is judged, or after an answer that is left open, is no fault.
        let is_cut_short = compared.as_ref().is_err_and(|it| it.actual.rest.is_empty());
        let is_judged = case.extent == Extent::Whole && (case.is_settled() || compared.is_ok());
        let ended_badly = crashed && (slip.is_some() || is_cut_short || is_judged);
        Verdict::Fail(Box::new(Fault {
            slip,
            ending: (ended_badly || run.ending.was_stopped()).then(|| run.ending.clone()),
            difference: compared.err(),
            stderr_tail: last_lines(&run.stderr_tail),
        }))
    }

    pub fn fault(&self) -> Option<&Fault> {
        match self {
            Verdict::Fail(fault) => Some(fault),
            Verdict::Pass | Verdict::Remark(_) => None,
        }
    }

    /// The verdict on the game alone.
    pub fn whatever_the_wording(self) -> Verdict {
        match self {
            Verdict::Fail(fault) if !fault.is_logic() => Verdict::Pass,
            Verdict::Fail(mut fault) => {
                fault.difference = None;
                Verdict::Fail(fault)
            }
            verdict => verdict,
        }
    }
}

impl Fault {
    pub fn is_logic(&self) -> bool {
        self.slip.is_some() || self.ending.is_some()
    }

    /// What faults that one explanation serves have in common.
    pub fn cause(&self) -> String {
        let lines = self
            .difference
            .as_ref()
            .map(|it| [&it.expected, &it.actual].map(|line| line.text().replace('\n', "")));
        match (&self.slip, &self.ending) {
            (_, Some(ending)) if ending.was_stopped() => format!("{:?}", discriminant(ending)),
            (_, Some(_)) if self.crashes_by_itself() => self.stderr_tail.concat(),
            (Some(slip), _) if slip.kind.is_silence() => "silence".into(),
            (Some(slip), _) => format!("{:?} {:?}", slip.board, slip.kind),
            (None, ending) => format!("{lines:?} {ending:?}").replace("white", "black"),
        }
    }

    /// Python's error for reading past the end is nearly always the effect of a fault, not its cause.
    pub fn runs_out_of_answers(&self) -> bool {
        self.stderr_tail
            .iter()
            .any(|line| line.contains("EOFError"))
    }

    fn crashes_by_itself(&self) -> bool {
        !self.stderr_tail.is_empty() && !self.runs_out_of_answers()
    }

    /// Whether it ran into a limit, which makes each further case dear.
    pub fn was_stopped(&self) -> bool {
        let is_out_of_memory = self
            .stderr_tail
            .iter()
            .any(|it| it.starts_with("MemoryError"));
        self.ending
            .as_ref()
            .is_some_and(|it| it.was_stopped() || is_out_of_memory)
    }

    pub fn timed_out(&self) -> bool {
        self.ending.as_ref().is_some_and(is_timeout)
    }
}

fn is_timeout(ending: &Ending) -> bool {
    matches!(ending, Ending::TimedOut(_) | Ending::LeftOutputOpen)
}

/// The text with LF for CRLF, and with bytes that are not UTF-8 spelled out.
fn readable(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        let _ = write!(text, "{}{}", chunk.valid(), chunk.invalid().escape_ascii());
    }
    text.replace("\r\n", "\n")
}

/// Python's warnings about syntax, each with its line of source, have nothing to do with a crash.
fn last_lines(stderr: &str) -> Vec<String> {
    let (mut kept, mut in_warning) = (Vec::new(), false);
    for line in stderr.trim_end().lines() {
        let quotes_source = in_warning && line.starts_with(' ') && !line.starts_with("  File ");
        in_warning = line.contains("SyntaxWarning: ");
        if !in_warning && !quotes_source {
            kept.push(line.chars().take(200).collect());
        }
    }
    kept.split_off(kept.len().saturating_sub(STDERR_LINES))
}
