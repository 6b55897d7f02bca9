//! From a course system's download, or a plain folder, to students and their files.
//!
#![doc = include_str!("README.md")]

pub mod identity;
pub mod layouts;
pub mod roster;
mod submitters;
pub mod upload;
