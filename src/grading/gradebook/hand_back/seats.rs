//! Which rows of an export a row of the gradebook is for. A seat is a student's row in the export.

use std::collections::HashMap;

use super::export::Export;
use super::formats::Format;
use crate::grading::class::identity::{
    Identity, System, name_words, rotations, runs, without_zeros,
};
use crate::system::escape::escape;

/// The ways to look a seat up. Their texts are in lower case.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Id(String),
    Login(String),
    /// The words of a name, joined.
    Name(String),
    Team(String),
}

pub struct Seats<'a> {
    export: &'a Export,
    pub all: Vec<usize>,
    index: HashMap<Key, Vec<usize>>,
}

/// The seats that may be a student's, and why that is not sure, if it is not.
pub struct Found {
    pub seats: Vec<usize>,
    pub doubt: Option<String>,
}

impl Seats<'_> {
    pub fn new(export: &Export) -> Seats<'_> {
        let mut seats = Seats {
            export,
            all: Vec::new(),
            index: HashMap::new(),
        };
        for seat in 0..export.sheet.rows.len() {
            let mut logins = Vec::from_iter(
                export
                    .format
                    .logins
                    .iter()
                    .map(|it| tidy(export.sheet.get(seat, it))),
            );
            logins.retain(|login| !login.is_empty());
            if logins.is_empty() && seats.id(seat).is_empty() {
                continue;
            }
            let mut keys = vec![Key::Id(seats.id(seat)), Key::Team(joined(seats.team(seat)))];
            for name in rotations(runs(
                &seats.name(seat).to_lowercase(),
                char::is_alphanumeric,
            )) {
                // Some sites of D2L put a user name or a number before the name.
                keys.extend(logins.iter().map(|login| Key::Name(joined(login) + &name)));
                keys.push(Key::Name(name));
            }
            keys.extend(logins.into_iter().map(Key::Login));
            for key in keys {
                let found = seats.index.entry(key).or_default();
                found.push(seat);
                found.dedup();
            }
            seats.all.push(seat);
        }
        seats
    }

    /// An id or a name that a person has typed counts first.
    pub fn find(
        &self,
        recorded: &Identity,
        typed_id: Option<&str>,
        typed_name: Option<&str>,
    ) -> Found {
        let name = typed_name.unwrap_or(&recorded.name);
        let is_own_system = recorded.system == self.export.format.system;
        if let Some(id) = typed_id {
            let seats = self.get([Key::Id(tidy(id)), Key::Login(tidy(id))]);
            return self.by_id(seats, id, if name == recorded.id { "" } else { name });
        }
        let id = &recorded.id;
        match recorded.system {
            System::Moodle if is_own_system && self.is_for_teams() => self.by_team(name),
            // The assignment's name may have taken the start of the user name.
            System::Blackboard if is_own_system => {
                let users = recorded
                    .key
                    .match_indices('_')
                    .map(|(at, _)| &recorded.key[at + 1..]);
                let users = users.filter(|user| user.len() >= id.len());
                self.by_id(self.get(users.map(|user| Key::Id(tidy(user)))), id, "")
            }
            System::Canvas | System::Moodle if is_own_system => {
                self.by_id(self.get([Key::Id(tidy(id))]), id, name)
            }
            System::Gradescope if self.index.contains_key(&Key::Login(tidy(id))) => {
                self.by_id(self.get([Key::Login(tidy(id))]), id, name)
            }
            System::Plain if name.is_empty() => {
                let name = name_words(&recorded.key.to_lowercase()).concat();
                only(
                    self.get([Key::Name(name), Key::Login(tidy(&recorded.key))]),
                    "this name",
                )
            }
            _ => only(self.get([Key::Name(joined(name))]), "this name"),
        }
    }

    fn by_id(&self, seats: Vec<usize>, id: &str, name: &str) -> Found {
        let mut found = only(seats, &format!("the id {id}"));
        if let [seat] = found.seats[..] {
            // Moodle calls anonymous work by the first word of its identifier.
            let identifier = self.export.sheet.get(seat, "Identifier");
            let is_anonymous = identifier
                .strip_prefix(name)
                .is_some_and(|rest| rest.trim() == id);
            if !name.is_empty() && !is_anonymous && !is_same_name(name, &self.name(seat)) {
                found.doubt = Some(format!("in the export, the id {id} is {}", self.name(seat)));
            }
        }
        found
    }

    fn by_team(&self, name: &str) -> Found {
        let seats = self.get([Key::Team(joined(name))]);
        let doubt = match seats.first() {
            None => Some("no team in the export has this name"),
            Some(&first) if seats.iter().any(|&it| self.team(it) != self.team(first)) => {
                Some("several teams in the export have this name")
            }
            Some(_) => None,
        };
        let doubt = doubt.map(String::from);
        Found { seats, doubt }
    }

    fn get(&self, keys: impl IntoIterator<Item = Key>) -> Vec<usize> {
        let seats = keys.into_iter().filter_map(|key| self.index.get(&key));
        let mut seats = Vec::from_iter(seats.flatten().copied());
        seats.dedup();
        seats
    }

    /// Whether the seat is that of the student whom the download named.
    pub fn is_submitter(&self, seat: usize, recorded: &Identity) -> bool {
        match self.export.format.id {
            Some(_) => !self.is_for_teams() && self.id(seat) == tidy(&recorded.id),
            None => self.find(recorded, None, None).seats.contains(&seat),
        }
    }

    fn is_for_teams(&self) -> bool {
        self.export.format.system == System::Moodle && self.export.sheet.has_column("Group")
    }

    fn team(&self, seat: usize) -> &str {
        self.export.sheet.get(seat, "Group")
    }

    fn id(&self, seat: usize) -> String {
        let cell = self
            .export
            .format
            .id
            .map_or("", |it| self.export.sheet.get(seat, it));
        tidy(cell.rsplit(' ').next().unwrap_or_default())
    }

    /// The name, with an id if another seat has that name too.
    pub fn shown(&self, seat: usize) -> String {
        let name = self.name(seat);
        let namesakes = self.get([Key::Name(joined(&name))]);
        let Format { id, logins, .. } = self.export.format;
        let mut ids = id
            .iter()
            .chain(*logins)
            .map(|column| self.export.sheet.get(seat, column));
        match ids.find(|it| !it.is_empty()) {
            Some(id) if namesakes.len() > 1 => format!("{name} ({})", escape(id)),
            _ => name,
        }
    }

    fn name(&self, seat: usize) -> String {
        let cells = self
            .export
            .format
            .names
            .iter()
            .map(|it| self.export.sheet.get(seat, it));
        match Vec::from_iter(cells).join(" ").trim() {
            "" => escape(self.export.sheet.get(seat, "Identifier")),
            name => escape(name),
        }
    }
}

fn only(seats: Vec<usize>, what: &str) -> Found {
    let doubt = match seats.len() {
        0 => Some(format!("nobody in the export has {what}")),
        1 => None,
        count => Some(format!("{count} students in the export have {what}")),
    };
    Found { seats, doubt }
}

/// D2L has `#` before its keys.
fn tidy(id: &str) -> String {
    without_zeros(id.trim_start_matches('#')).to_lowercase()
}

fn joined(name: &str) -> String {
    runs(&name.to_lowercase(), char::is_alphanumeric).concat()
}

/// Whether two names that come with one id have the same letters, as `oneilzoe` and `Zoë O'Neil` do.
/// A download may drop an accent, or a whole letter that has one.
fn is_same_name(one: &str, other: &str) -> bool {
    let mut only_one = Vec::from_iter(joined(one).chars());
    let mut only_other = Vec::new();
    for letter in joined(other).chars() {
        match only_one.iter().position(|&it| it == letter) {
            Some(at) => drop(only_one.swap_remove(at)),
            None => only_other.push(letter),
        }
    }
    let is_respelled = |from: &[char], to: &[char]| {
        !from.iter().any(char::is_ascii) && to.iter().all(char::is_ascii) && to.len() <= from.len()
    };
    is_respelled(&only_one, &only_other) || is_respelled(&only_other, &only_one)
}
