//! Who a student is and which attempt is theirs, from the download to the summary.

use unicode_normalization::UnicodeNormalization;

use crate::system::escape::escape;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum System {
    /// A folder, or a file that came by itself.
    #[default]
    Plain,
    D2l,
    Moodle,
    Blackboard,
    Gradescope,
    Canvas,
}

/// All its text is safe to print. The id and the name are empty where the system gives none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Identity {
    pub system: System,
    /// Within a system, this alone says whether two are the same student.
    pub key: String,
    pub id: String,
    pub name: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attempt {
    /// The name of its entry without `.py`: the gradebook's `student`.
    pub entry: String,
    /// How the names of all its entries begin.
    pub stem: String,
    /// Its time, or the number that the system gave it. A later attempt has a higher one.
    pub rank: Option<u64>,
    /// A time, [`LATE`] or nothing.
    pub submitted: String,
}

pub const LATE: &str = "late";

impl System {
    /// Canvas comes last, as its entries' names are the least particular.
    pub const WITH_DOWNLOADS: [System; 5] = [
        System::D2l,
        System::Moodle,
        System::Blackboard,
        System::Gradescope,
        System::Canvas,
    ];

    /// Gradebooks store these names.
    pub fn name(self) -> &'static str {
        match self {
            System::Plain => "plain",
            System::D2l => "D2L Brightspace",
            System::Moodle => "Moodle",
            System::Blackboard => "Blackboard",
            System::Gradescope => "Gradescope",
            System::Canvas => "Canvas",
        }
    }
}

impl Identity {
    /// An id counts only with its name: a team's id or a mistyped one may be another student's too.
    pub fn new(system: System, id: &str, name: &str) -> Identity {
        Identity {
            system,
            key: format!("{} {name}", without_zeros(id)),
            id: id.to_owned(),
            name: name.to_owned(),
        }
    }

    /// `ann`, `ann.py` and `ann.zip` are one student.
    pub fn plain(entry: &str) -> Identity {
        Identity {
            key: without_zeros(entry.trim_end_matches(".zip")).to_owned(),
            ..Identity::default()
        }
    }

    /// Without an id, only the folder tells two students of one name apart.
    pub fn of_gradescope(folder: &str, id: &str, name: &str) -> Identity {
        let mut identity = Identity::new(System::Gradescope, id, name);
        if id.is_empty() {
            identity.key.insert_str(0, folder);
        }
        identity
    }

    pub fn is(&self, other: &Identity) -> bool {
        (self.system, &self.key) == (other.system, &other.key)
    }
}

impl Attempt {
    /// Whether it is surely later. On Canvas a late attempt can hand in an older file.
    pub fn is_later_than(&self, other: &Attempt) -> bool {
        match (self.submitted == LATE, other.submitted == LATE) {
            (false, true) => false,
            (is_late, is_other_late) => match self.rank.zip(other.rank) {
                Some((rank, other_rank)) => rank > other_rank,
                None => is_late && !is_other_late,
            },
        }
    }

    /// Whether they are two attempts, and nothing says which came first.
    pub fn has_no_order_with(&self, other: &Attempt) -> bool {
        self.stem != other.stem
            && self.rank.zip(other.rank).is_none()
            && (self.submitted == LATE) == (other.submitted == LATE)
    }
}

/// Gives Blackboard's students their user names. In the key `Project_07_a_abel`, only the other
/// keys show where the assignment ends.
pub fn name_blackboard_users(mut all: Vec<&mut Identity>) {
    all.retain(|student| student.system == System::Blackboard);
    let first = all.first().map_or(String::new(), |one| one.key.clone());
    let mut prefixes = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let assignment = prefixes.find(|prefix| all.iter().all(|one| one.key.starts_with(prefix)));
    for Identity { key, id, name, .. } in all.into_iter().filter(|one| one.id.is_empty()) {
        let last_word = key.rfind('_').map_or(0, |at| at + 1);
        *id = key[assignment.map_or(last_word, str::len)..].to_owned();
        name.clone_from(id);
    }
}

/// Safe to print, and with each accent joined to its letter, which macOS keeps apart.
pub fn as_name(text: &str) -> String {
    escape(text).nfc().collect()
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A spreadsheet saves `0042` as `42`.
pub fn without_zeros(text: &str) -> &str {
    let rest = text.trim_start_matches('0');
    if is_number(rest) { rest } else { text }
}

/// The runs of characters of one kind, such as digits.
pub fn runs(text: &str, is_part: fn(char) -> bool) -> Vec<&str> {
    let pieces = text.split(|letter| !is_part(letter));
    pieces.filter(|run| !run.is_empty()).collect()
}
