//! The gradebook: a sheet that people type in, whose rows each carry a record of what we wrote.
//!
#![doc = include_str!("README.md")]

pub mod book;
mod convert;
pub mod hand_back;
pub mod lock;
mod merge;
pub mod plan;
mod record;
mod sheet;
pub mod shelf;
pub mod summary;
pub mod update;
