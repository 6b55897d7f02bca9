//! Judging a student's program against the port.

pub mod case;
pub mod cases;
pub mod compare;
pub mod gradescope;
pub mod program;
pub mod report;
pub mod scripts;
