//! How a class did, in a few lines for the grader.

use std::fmt::Write;

use super::gradebook::Row;
use crate::grading::points::Points;
use crate::system::english::counted;
use crate::system::sort::{sort_by, sort_by_key};

const COMMON_CAUSES: usize = 5;

pub fn summarize(rows: &[Row], most: Points) -> String {
    let mut totals = Vec::from_iter(rows.iter().filter_map(Row::total));
    sort_by(&mut totals, &Ord::cmp);
    let mut text = format!(
        "Graded {} of {}.\n",
        totals.len(),
        counted(rows.len(), "student")
    );
    if let (Some(lowest), Some(highest)) = (totals.first(), totals.last()) {
        let middle = [totals[(totals.len() - 1) / 2], totals[totals.len() / 2]];
        let median = middle.into_iter().sum::<Points>().share(1, 2);
        let mean = totals
            .iter()
            .copied()
            .sum::<Points>()
            .share(1, totals.len());
        let full = totals.iter().filter(|&&total| total == most).count();
        let _ = writeln!(
            text,
            "Totals, of {most}: lowest {lowest}, median {median}, mean {mean}, highest {highest}; {full} with full points."
        );
    }

    let mut all = Vec::from_iter(rows.iter().flat_map(|row| &row.causes));
    sort_by_key(&mut all, |&&cause| cause as usize);
    let mut causes = Vec::from_iter(
        all.chunk_by(|a, b| a == b)
            .map(|same| (same[0], same.len())),
    );
    sort_by(&mut causes, &|a, b| b.1.cmp(&a.1));
    if !causes.is_empty() {
        text += "\nThe most common causes, with how many students have each:\n";
    }
    for (cause, count) in causes.iter().take(COMMON_CAUSES) {
        let _ = writeln!(text, "{count:5}  [{cause}]");
    }

    if rows.iter().any(|row| row.note.is_some()) {
        text += "\nRows that need a person:\n";
    }
    for row in rows {
        text.extend(
            row.note
                .iter()
                .map(|note| format!("  {}: {note}\n", row.student)),
        );
    }
    text
}
