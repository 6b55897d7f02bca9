//! Running a student's code. This is the only step with processes, clocks and scratch folders.
//!
//! [`runner`] decides how often a case is run. A [`session`] runs cases against a Python file, in
//! the harness, which is a Python program of ours. Any other command is [`piped`].
//!
#![doc = include_str!("README.md")]

mod clock;
mod interpreter;
pub mod outcome;
pub mod piped;
mod process;
pub mod process_group;
pub mod program;
pub mod python;
mod runner;
pub mod scratch;
pub mod session;
pub mod stand_ins;
pub mod submission;
pub mod workspace;
