//! How each course system names the entries of its download.

use super::pattern::{self, Fields};
use Kind::{LateText, LateWork, NoStudent, Text, Work};

pub struct Layout {
    pub system: &'static str,
    /// The first that matches is taken. One without `{file}` is for a folder.
    patterns: &'static [(&'static str, Kind)],
    /// Whether a file that is uploaded again gets `-1` before its extension.
    pub numbers_repeats: bool,
    /// Whether an ordinary name, such as `ann_2019_03_proj07.py`, can fit by chance. An id then
    /// counts only together with its name.
    pub has_plain_names: bool,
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
pub static LAYOUTS: [Layout; 5] = [
    Layout {
        system: "D2L Brightspace",
        patterns: &[
            ("{id}-{number} - {name} - {d2l time} - {file}", Work),
            ("{id}-{number} - {name} - {d2l time}", Work),
            ("index.html", NoStudent),
        ],
        numbers_repeats: false,
        has_plain_names: false,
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
        has_plain_names: false,
    },
    Layout {
        system: "Blackboard",
        patterns: &[
            ("{assignment and id}_attempt_{stamp}.txt", Text),
            ("{assignment and id}_attempt_{stamp}_{file}", Work),
        ],
        numbers_repeats: false,
        has_plain_names: false,
    },
    Layout {
        system: "Gradescope",
        patterns: &[
            ("submission_{number}", Work),
            (GRADESCOPE_METADATA, NoStudent),
        ],
        numbers_repeats: false,
        has_plain_names: false,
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
        has_plain_names: true,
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
