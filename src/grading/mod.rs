//! Judging a student's program against the port.

pub mod case;
pub mod cases;
pub mod compare;
pub mod folder;
pub mod gradescope;
pub mod process_group;
pub mod program;
pub mod report;
pub mod shell;
