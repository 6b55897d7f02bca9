//! Judging a student's program against the port.

pub mod cases;
pub mod class;
pub mod item;
pub mod judge;
pub mod points;
pub mod report;
pub mod rubric;
pub mod run;
