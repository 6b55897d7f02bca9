//! Knowing how to win: the computer's levels, hints and reviews.

mod evaluator;
pub mod hint;
pub mod levels;
mod mistakes;
mod proof;
pub mod review;
mod search;
mod threats;
pub mod verdict;

use crate::system::english::listed;

/// A wide board can offer dozens of columns, and a few make the point.
const MOST_COLUMNS: usize = 7;

/// As in `2, 4 or 5`.
fn either(columns: &[usize]) -> String {
    listed(&columns[..columns.len().min(MOST_COLUMNS)], "or")
}

#[cfg(test)]
mod claims;
#[cfg(test)]
mod tests;
