//! Knowing how to win: the computer's levels, hints and reviews.

mod evaluator;
pub mod hint;
pub mod levels;
pub mod review;
mod search;
pub mod verdict;

#[cfg(test)]
mod tests;
