//! Running a student's code. This is the only step with processes, clocks and scratch folders.
//!
//! [`survey`], [`calls`] and [`games`] say what to ask of a Python file. A [`session`] runs that in
//! the harness, a Python program of ours. [`command_games`] plays against any other program.
//!
#![doc = include_str!("README.md")]

pub mod calls;
mod clock;
pub mod command_games;
pub mod games;
mod interpreter;
mod process;
pub mod process_group;
pub mod program;
pub mod protocol;
pub mod python;
pub mod scratch;
pub mod session;
pub mod stand_ins;
pub mod submission;
pub mod survey;
pub mod trial;
