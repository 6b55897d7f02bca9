//! What a watched run shows of a finding, for when no edit mends it.

use super::Location;
use crate::grading::cases::call::Function;
use crate::grading::judge::finding::{Cause, Finding};
use crate::grading::judge::scene::Detail;
use crate::grading::reading::events::Kind;
use crate::grading::run::trial::{Step, Trial};

const LONGEST_PATH: usize = 12;

/// `None` leaves the line that failed, or the function's `def`.
pub fn location(finding: &Finding, watched: &Trial) -> Option<Location> {
    let Some(function) = finding.function() else {
        return in_a_game(&finding.scene()?.detail, &watched.steps);
    };
    if finding.cause == Cause::WrapsAround {
        let mut steps = watched.steps.iter();
        return steps
            .find_map(|it| Some(Location::NegativeIndex(it.line.clone(), it.negative_index?)));
    }
    // The last `return False` is where every miss ends up, and tells nothing.
    let value = &watched.returned()?.value;
    let is_a_miss = (value.is_null() || *value == false) && finding.cause != Cause::OtherSpelling;
    let line = watched.return_statement(&function.to_string())?;
    (!is_a_miss && !finding.cause.is_omission()).then_some(Location::ReturnedBy(line))
}

fn in_a_game(detail: &Detail, steps: &[Step]) -> Option<Location> {
    let span = match detail {
        Detail::Failure(_) => return None,
        Detail::Text(difference) if difference.actual.is_some() => {
            let printer = steps
                .iter()
                .rfind(|step| step.offset <= difference.offset)?;
            return Some(Location::PrintedBy(printer.line.clone()));
        }
        // From the line that printed last, to that which printed next.
        Detail::Text(difference) => {
            let before = steps.iter().rfind(|step| step.offset < difference.offset);
            before.map_or(0, |step| step.offset)..difference.offset + 1
        }
        Detail::Deviation(deviation) => {
            let span = &deviation.span;
            span.start..span.end + usize::from(deviation.got == Kind::End)
        }
    };
    let mut path = Vec::new();
    for step in outside_the_functions(steps).filter(|step| span.contains(&step.offset)) {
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
