//! Judging a student's program against the port. [`grader`] shows the order of the steps.
//!
//! | Step | From | To |
//! |---|---|---|
//! | [`class`] | a download or a folder | students and their files |
//! | [`cases`] | the port | each case: a call or a game, with its right result |
//! | [`run`] | a file and a case | its outcome |
//! | [`judge`] | outcomes | each function's convention, and mistakes |
//! | [`rubric`] | mistakes | points, under the grader's weights |
//! | [`locate`] | a mistake | the place to change, by running edited copies |
//! | [`report`] | all that | a report, which feedback and `results.json` only render |
//! | [`gradebook`] | a report | a row; the summary; the files that go back to a course system |
//!
#![doc = include_str!("README.md")]

mod asking;
pub mod cases;
mod checksum;
pub mod class;
mod distinct;
pub mod gradebook;
pub mod grader;
pub mod item;
mod judge;
mod locate;
pub mod points;
pub mod report;
pub mod rubric;
pub mod run;
pub mod starter;
pub mod student;
