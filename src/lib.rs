//! Connect Four in the terminal.
//!
//! - [`board`] holds the rules, as four functions over a 6x7 array.
//! - [`repl`] is the dialogue of Michigan State's CSE 231 Project 07, over any reader and writer.
//! - [`solver`] gives the exact score of any position, on 6x7 and on other sizes.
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
pub mod solver;

// Imports point one way: from cli to coach and grading, to game and solver, to repl and board.
mod coach; // the computer's levels, hints, reviews and puzzles
mod game; // the CSC111 game as data: any size, players, drawing, saves and histories
mod grading; // running a student's program, and judging it
mod system; // what several of these need: the terminal, files, text, dice and threads
