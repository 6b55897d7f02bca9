//! What to ask of a submission, with the right results, which all come from the port.
//!
//! The built-in games use only behaviour that the handout or its transcripts settle.

pub mod accepted;
mod arrange;
mod boards;
pub mod call;
pub mod convention;
mod dialogue;
pub mod drawing;
mod endings;
pub mod export;
pub mod game;
pub mod geometry;
pub mod probes;
pub mod scripts;
pub mod spelling;

use game::{Case, Group};

/// How many of the built-in groups are the handout's own transcripts.
pub const TRANSCRIPTS: usize = 2;

/// The handout's Test 1 and Test 2 come first.
pub fn built_in() -> Vec<Group> {
    let handout = |name: &str, answers| {
        let case = Case::typed(format!("the handout's {name}"), answers);
        Group::new(name, vec![case])
    };
    vec![
        handout("Test 1", "green black 11 pass yes black hi exit"),
        handout("Test 2", "white 4 7 7 7 7 5 5 6 7 6 6 no"),
        Group::new("Color choice", dialogue::color_choice()),
        Group::new("Commands", dialogue::commands()),
        Group::new("Bad input", dialogue::bad_input()),
        Group::new("Full column", dialogue::full_column()),
        Group::new("Horizontal wins", endings::horizontal_wins()),
        Group::new("Vertical wins", endings::vertical_wins()),
        Group::new("Diagonal wins", endings::diagonal_wins()),
        Group::new("Five in a row and two lines at once", endings::long_wins()),
        Group::new("Near misses and wrap-around", endings::near_misses()),
        Group::new("Draw", endings::draws()),
        Group::new("Last-disc win", endings::last_disc_wins()),
        Group::new("Playing again", dialogue::playing_again()),
    ]
}
