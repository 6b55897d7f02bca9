//! How each course system names the entries of its download.

use super::pattern::{self, Fields};
use Kind::{LateText, LateWork, NoStudent, Text, Work};

pub struct Layout {
    pub system: &'static str,
    /// The first that matches is taken. One without `{file}` is for a folder.
    patterns: &'static [(&'static str, Kind)],
    /// Whether a file that is uploaded again gets `-1` before its extension.
    pub numbers_repeats: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Work,
    LateWork,
    /// What a student typed into the course system, or its receipt.
    Text,
    LateText,
    NoStudent,
}

pub const GRADESCOPE_METADATA: &str = "submission_metadata.yml";

/// Canvas comes last, as its names are the least particular.
pub const LAYOUTS: [Layout; 5] = [
    Layout {
        system: "D2L Brightspace",
        patterns: &[
            ("{id}-{number} - {name} - {d2l time} - {file}", Work),
            ("{id}-{number} - {name} - {d2l time}", Work),
            ("index.html", NoStudent),
        ],
        numbers_repeats: false,
    },
    Layout {
        system: "Moodle",
        patterns: &[
            ("{name}_{id}_assignsubmission_file", Work),
            ("{name}_{id}_assignsubmission_file_", Work),
            ("{name}_{id}_assignsubmission_file_{file}", Work),
            ("{name}_{id}_assignsubmission_{anything}", Text),
        ],
        numbers_repeats: false,
    },
    Layout {
        system: "Blackboard",
        patterns: &[
            ("{assignment and id}_attempt_{stamp}.txt", Text),
            ("{assignment and id}_attempt_{stamp}_{file}", Work),
        ],
        numbers_repeats: false,
    },
    Layout {
        system: "Gradescope",
        patterns: &[
            ("submission_{number}", Work),
            (GRADESCOPE_METADATA, NoStudent),
        ],
        numbers_repeats: false,
    },
    Layout {
        system: "Canvas",
        patterns: &[
            ("anon_LATE_{token}_{number}_{file}", LateWork),
            ("anon_{token}_{number}_{file}", Work),
            ("anon_LATE_{token}_{anything}.html", LateText),
            ("anon_{token}_{anything}.html", Text),
            ("{name}_LATE_{id}_{number}_{file}", LateWork),
            ("{name}_{id}_{number}_{file}", Work),
            ("{name}_LATE_{id}_{anything}.html", LateText),
            ("{name}_{id}_{anything}.html", Text),
        ],
        numbers_repeats: true,
    },
];

impl Kind {
    pub fn is_late(self) -> bool {
        matches!(self, LateWork | LateText)
    }
}

impl Layout {
    pub fn read(&self, entry: &str) -> Option<(Fields, Kind)> {
        let read = |&(pattern, kind)| Some((pattern::parse(pattern, entry)?, kind));
        self.patterns.iter().find_map(read)
    }
}

/// Whether the names of two entries of one student show that the first is the later attempt.
pub fn is_later(entry: &str, other: &str) -> bool {
    let order = |(fields, kind): (Fields, Kind)| (fields.time, kind.is_late(), fields.number);
    let both = LAYOUTS
        .iter()
        .find_map(|it| it.read(entry).zip(it.read(other)));
    both.is_some_and(|(first, second)| order(first) > order(second))
}

/// The course system's id in an entry's name, as a gradebook without an `id` column has that.
pub fn id_in(entry: &str) -> Option<String> {
    let (fields, _) = LAYOUTS.iter().find_map(|layout| layout.read(entry))?;
    let user = fields
        .assignment_and_id
        .rsplit('_')
        .next()
        .unwrap_or_default();
    Some(fields.id + user).filter(|id| !id.is_empty())
}
