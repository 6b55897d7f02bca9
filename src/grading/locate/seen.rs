//! What a watched run shows of a finding, for when no edit mends it.

use super::Location;
use super::goal::Test;
use crate::grading::cases::call::Function;
use crate::grading::judge::finding::{Cause, Evidence, Finding};
use crate::grading::judge::scene::Detail;
use crate::grading::reading::events::Kind;
use crate::grading::run::trial::{Step, Trial};

const LONGEST_PATH: usize = 12;

/// `None` leaves the line that failed, or the function's `def`.
pub fn location(finding: &Finding, test: &Test, watched: &Trial) -> Option<Location> {
    let Some(function) = finding.function() else {
        let is_it = |fault: &Detail| finding.scene().is_some_and(|it| it.detail.is_like(fault));
        return in_a_game(&test.fault(watched).filter(is_it)?, &watched.steps);
    };
    if finding.cause == Cause::WrapsAround {
        let mut steps = watched.steps.iter();
        return steps
            .find_map(|it| Some(Location::NegativeIndex(it.line.clone(), it.negative_index?)));
    }
    let Evidence::Call(example, _) = &finding.evidence else {
        return None;
    };
    let value = &watched.returned()?.value;
    let is_due = *value == example.convention.spell(example.call.right_answer());
    // The last `return False` is where every miss ends up, and tells nothing.
    let is_a_miss = (value.is_null() || *value == false) && finding.cause != Cause::OtherSpelling;
    let line = watched.return_statement(&function.to_string())?;
    let tells_nothing =
        is_a_miss || finding.cause.is_omission() || (is_due && function == Function::DropDisc);
    (!tells_nothing).then_some(Location::ReturnedBy(line))
}

fn in_a_game(detail: &Detail, steps: &[Step]) -> Option<Location> {
    let outside = Vec::from_iter(outside_the_functions(steps));
    let span = match detail {
        Detail::Failure(_) => return None,
        Detail::Text(text) => {
            let printer = steps.iter().rfind(|step| step.offset <= text.offset)?;
            let is_outside = outside.iter().any(|step| step.line == printer.line);
            // A line too many or too few is mostly a matter of where the program went.
            if text.actual.is_some() && (text.expected.is_some() || !is_outside) {
                return Some(Location::PrintedBy(printer.line.clone()));
            }
            text.offset..text.offset + 1
        }
        Detail::Deviation(deviation) => {
            let span = &deviation.span;
            span.start..span.end + usize::from(deviation.got == Kind::End)
        }
    };
    // It starts with the line that printed the last right event.
    let start = outside.partition_point(|step| step.offset < span.start);
    let end = outside.partition_point(|step| step.offset < span.end);
    let mut path = Vec::new();
    for step in &outside[start.saturating_sub(1)..end] {
        if !path.contains(&step.line) && !step.line.text.starts_with("def ") {
            path.push(step.line.clone());
        }
    }
    path.drain(..path.len().saturating_sub(LONGEST_PATH));
    (!path.is_empty()).then_some(Location::Path(path))
}

/// Leaves out what happens within the four functions and `board_display`.
pub fn outside_the_functions(steps: &[Step]) -> impl Iterator<Item = &Step> {
    let names = Function::ALL.map(|function| function.to_string());
    let mut entered_at = None;
    steps.iter().filter(move |step| {
        entered_at = entered_at.filter(|&depth| step.depth >= depth);
        if names.contains(&step.function) || step.function == "board_display" {
            entered_at.get_or_insert(step.depth);
        }
        entered_at.is_none()
    })
}
