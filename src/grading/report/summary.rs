//! How a class did, in a few lines for the grader.

use std::fmt::Write;

use super::gradebook::Row;
use crate::grading::points::Points;
use crate::system::english::counted;
use crate::system::sort::sort_by;

const COMMON_FAULTS: usize = 5;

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

    let mut all = Vec::from_iter(rows.iter().flat_map(|row| &row.faults));
    sort_by(&mut all, &Ord::cmp);
    let mut faults = Vec::from_iter(
        all.chunk_by(|a, b| a == b)
            .map(|same| (same[0], same.len())),
    );
    sort_by(&mut faults, &|a, b| b.1.cmp(&a.1));
    if !faults.is_empty() {
        text += "\nThe most common faults, with how many students have each:\n";
    }
    for (fault, count) in faults.iter().take(COMMON_FAULTS) {
        let _ = writeln!(text, "{count:5}  {fault}");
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
