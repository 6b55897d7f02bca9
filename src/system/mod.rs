//! What several modules need: the terminal, files, text, dice and threads.
//! Nothing here knows of Connect Four.

pub mod console;
pub mod dice;
pub mod english;
pub mod errors;
pub mod escape;
pub mod files;
pub mod folders;
pub mod lines;
pub mod progress;
pub mod shell;
pub mod terminal;
pub mod threads;
