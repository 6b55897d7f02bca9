//! Marks and feedback, as a course system takes them back.
//!
//! A wrong mark is far worse than none. So one leaves only if three witnesses agree: the gradebook,
//! the export, and our own list of what was sent.
//!
#![doc = include_str!("README.md")]

mod column;
pub mod export;
mod formats;
mod marks;
mod names;
pub mod round;
mod seats;
pub mod sent;
mod witnesses;
