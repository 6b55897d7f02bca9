//! Knowing how to win: the computer's levels, hints and reviews.
//!
#![doc = include_str!("README.md")]

// Choosing a move.
mod evaluator;
pub mod levels;
mod search;

// Proving who wins, and how.
mod forcing;
pub mod mistakes;
pub mod oracle;
mod proof;
pub mod theme;
mod trap;
mod verdict;
mod win;

// Setting puzzles.
pub mod puzzle;
pub mod supply;

// Putting it into words.
mod clues;
mod ending;
pub mod hint;
mod lesson;
pub mod narrator;
pub mod review;
mod swings;

#[cfg(test)]
mod tests;
