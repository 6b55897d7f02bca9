//! Knowing how to win: the computer's levels, hints and reviews.
//!
#![doc = include_str!("README.md")]

// Choosing a move.
mod evaluator;
pub mod levels;
mod search;

// Proving who wins, and how.
mod forcing;
pub mod oracle;
pub mod reason;
mod trap;
mod verdict;
mod win;

// Finding where a better move was to be had.
pub mod mistakes;
pub mod puzzle;
pub mod supply;

// Putting it into words.
mod clues;
pub mod columns;
mod ending;
pub mod hint;
mod lesson;
pub mod narrator;
pub mod review;

#[cfg(test)]
mod tests;
