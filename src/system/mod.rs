//! The terminal and the operating system. Nothing here knows of Connect Four.

pub mod console;
pub mod dice;
pub mod files;
pub mod progress;
pub mod signals;
pub mod text;
pub mod threads;
