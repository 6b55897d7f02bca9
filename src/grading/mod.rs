//! Judging a student's program against the port.
//!
//! `check` and `grade` both play [`cases`] in a [`trial`], give each run a [`verdict`] and print a
//! [`report`]. `grade` adds the [`rubric`], which calls the functions through [`python`], and a [`class`].

pub mod case;
pub mod cases;
pub mod class;
mod explain;
pub mod export;
pub mod gradescope;
mod logic;
pub mod points;
pub mod program;
pub mod python;
pub mod report;
pub mod rubric;
pub mod scripts;
mod status;
pub mod trial;
pub mod verdict;
pub mod wording;
