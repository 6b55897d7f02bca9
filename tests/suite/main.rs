//! The integration tests: one binary, with a module for each feature.

mod analyze;
mod board;
mod book;
mod causes;
mod check;
mod class;
mod cli;
mod common;
#[cfg(target_os = "linux")]
mod confinement;
mod course;
mod cse231;
#[path = "../../src/system/dice.rs"]
mod dice;
mod formats;
mod grade;
mod gradebook;
mod hand_back;
mod history;
mod mistakes;
mod mutants;
mod notation;
mod play;
mod puzzles;
mod readme;
mod save;
mod solve;
mod solver;
#[cfg(unix)]
mod terminal;
mod terms;
