//! Who a student is and which attempt is theirs, from the download to the summary.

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

    pub fn whole_key(&self) -> (System, &str) {
        (self.system, &self.key)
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
    all.retain(|it| it.system == System::Blackboard);
    let first = all.first().map(|it| it.key.clone()).unwrap_or_default();
    let mut prefixes = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let assignment = prefixes.find(|prefix| all.iter().all(|it| it.key.starts_with(prefix)));
    for student in all.into_iter().filter(|it| it.id.is_empty()) {
        let user = match assignment {
            Some(assignment) => &student.key[assignment.len()..],
            None => student.key.rsplit('_').next().unwrap_or_default(),
        };
        student.id = user.to_owned();
        student.name = user.to_owned();
    }
}

/// The words of an entry's name, in lower case, that can be part of a person's.
pub fn name_words(entry: &str) -> Vec<&str> {
    let mut words = runs(entry, char::is_alphanumeric);
    words.retain(|word| !["proj07", "project07", "late", "final"].contains(word));
    words
}

/// A name as it reads from each of its words on: `abelann` and `annabel`.
pub fn rotations(mut words: Vec<&str>) -> Vec<String> {
    let mut names = Vec::new();
    for _ in 0..words.len() {
        words.rotate_left(1);
        names.push(words.concat());
    }
    names
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit())
}

/// A spreadsheet saves `0042` as `42`.
pub fn without_zeros(text: &str) -> &str {
    Some(text.trim_start_matches('0'))
        .filter(|it| is_number(it))
        .unwrap_or(text)
}

/// The runs of characters of one kind, such as digits.
pub fn runs(text: &str, is_part: fn(char) -> bool) -> Vec<&str> {
    let pieces = text.split(|letter| !is_part(letter));
    pieces.filter(|it| !it.is_empty()).collect()
}
