//! The built-in cases. They use only behaviour that the handout or its transcripts settle.

mod arrange;
pub mod boards;
pub mod call;
mod dialogue;
mod endings;
pub mod export;
pub mod game;
pub mod scripts;

use crate::grading::cases::game::{Case, Group};
pub use arrange::{Cell, Direction, step_around};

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
