//! What an earlier run wrote for a student, read back from their feedback.
//!
//! That is how `--update` tells our own cells in a row from those that a person typed.

use super::feedback::{NEEDS_A_PERSON, NOT_GRADED};
use super::gradebook::{EARLIER_POINTS, as_text};
use crate::grading::points::Points;

/// Notes of the first release, which are known without their feedback.
const OLD_NOTES: [&str; 3] = [
    "the folder has no .py file",
    "it is a zip: unpack it into a folder",
    "it is neither a folder nor a .py file",
];

/// The feedback's text, which is empty if the file is gone.
pub struct Earlier(pub String);

impl Earlier {
    /// Whether we may have written these points in this column. Without the feedback, we may have.
    pub fn may_have_given(&self, column: &str, points: Points) -> bool {
        let points = points.to_string();
        let gives = |line: &str| match Vec::from_iter(line.split_whitespace())[..] {
            ["Total:", given, "of", ..] => column == "total" && given == points,
            [_, item, given, "of", _] => column == item && given == points,
            _ => false,
        };
        self.0.is_empty() || self.0.lines().any(gives)
    }

    pub fn typed_part_of(&self, note: &str) -> String {
        let lines = Vec::from_iter(self.0.lines().map(str::trim));
        let said = lines.iter().filter_map(|it| {
            it.strip_prefix(NEEDS_A_PERSON)
                .or(it.strip_prefix(NOT_GRADED))?
                .strip_suffix('.')
        });
        let mut ours = Vec::from_iter(said.chain(OLD_NOTES).map(as_text));
        // The first release made its note from two lines of the feedback.
        ours.extend(
            lines
                .windows(2)
                .map(|it| as_text(&format!("it does not compile: {}, {}", it[0], it[1]))),
        );
        ours.push(EARLIER_POINTS.into());
        let typed = ours
            .iter()
            .fold(note.to_owned(), |rest, it| rest.replacen(it, "", 1));
        if typed == note {
            typed
        } else {
            typed.trim_matches([';', ' ']).to_owned()
        }
    }
}
