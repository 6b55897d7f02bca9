//! Connect Four in the terminal.
//!
//! - [`board`] holds the rules, as four functions over a 6x7 array.
//! - [`repl`] is the dialogue of Michigan State's CSE 231 Project 07, over any reader and writer.
//! - [`cli`] is the whole `connect4` command.
//!
//! ```
//! use connect4::board::{Color, Outcome, drop_disc, initialize, is_game_over};
//!
//! let mut board = initialize();
//! for column in 1..=4 {
//!     drop_disc(&mut board, column, Color::Black)?;
//! }
//! assert_eq!(is_game_over(&board), Some(Outcome::Winner(Color::Black)));
//! # Ok::<(), connect4::board::DropError>(())
//! ```

pub mod board;
pub mod cli;
pub mod repl;

// The other commands.
mod analyze;
mod check;
mod make_book;
mod play;
mod solve;

// Games, and how to win them.
mod analysis;
mod any_size;
mod dice;
mod game;
mod opponent;
mod solver;

// The terminal and the system.
mod console;
mod drawing;
mod files;
mod interrupt;
mod parallel;
mod progress;
mod text;
