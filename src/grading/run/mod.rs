//! Running a student's program.

pub mod process;
pub mod process_group;
pub mod program;
pub mod python;
pub mod reply;
pub mod scratch;
pub mod session;
pub mod trial;
