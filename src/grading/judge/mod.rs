//! Judging what a program did.

pub mod logic;
pub mod status;
pub mod verdict;
pub mod wording;
