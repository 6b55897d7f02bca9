//! Which rows of an export a row of the gradebook is for. A seat is a student's row in the export.

use std::collections::HashMap;

use super::export::Export;
use super::formats::Format;
use super::names::{agree, glued, spoken};
use crate::grading::class::identity::{Identity, System, is_number, name_words, without_zeros};
use crate::system::english::listed;
use crate::system::escape::escape;

/// The ways to look a seat up. Their texts are in lower case.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Id(String),
    Login(String),
    Name(String),
    GluedName(String),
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
        let mut class = Seats {
            export,
            all: Vec::new(),
            index: HashMap::new(),
        };
        for seat in 0..export.sheet.rows.len() {
            let logins = class.logins(seat);
            if logins.is_empty() && class.id(seat).is_empty() {
                continue;
            }
            let name = spoken(&class.name(seat));
            let mut keys = vec![Key::Id(class.id(seat)), Key::Team(spoken(class.team(seat)))];
            keys.extend(glued(&name).into_iter().map(Key::GluedName));
            // Some sites of D2L put a user name before the name.
            keys.extend(
                logins
                    .iter()
                    .map(|login| Key::Name(format!("{} {name}", spoken(login)))),
            );
            keys.extend(logins.into_iter().map(Key::Login));
            keys.push(Key::Name(name));
            for key in keys {
                let seats = class.index.entry(key).or_default();
                seats.push(seat);
                seats.dedup();
            }
            class.all.push(seat);
        }
        class
    }

    /// An id or a name that a person has typed counts first.
    pub fn find(
        &self,
        recorded: &Identity,
        typed_id: Option<&str>,
        typed_name: Option<&str>,
    ) -> Found {
        let Identity {
            system, key, id, ..
        } = recorded;
        // Blackboard's download has only user names.
        let name = typed_name.unwrap_or(if *system == System::Blackboard {
            ""
        } else {
            &recorded.name
        });
        if let Some(id) = typed_id {
            return self.by_id([Key::Id(tidy(id)), Key::Login(tidy(id))], id, name);
        }
        let is_own_system = *system == self.export.format.system;
        match system {
            System::Moodle if self.is_for_teams() => self.by_team(name),
            System::Moodle | System::Canvas if is_own_system => {
                self.by_id([Key::Id(tidy(id))], id, name)
            }
            // The assignment's name may have taken the start of the user name.
            System::Blackboard => {
                let users = key.match_indices('_').map(|(at, _)| &key[at + 1..]);
                let users = users.filter(|user| user.len() >= id.len());
                self.by_id(users.map(|user| Key::Login(tidy(user))), id, name)
            }
            System::Gradescope if self.has_ids_like(id, name) => {
                self.by_id([Key::Login(tidy(id))], id, name)
            }
            System::Plain if name.is_empty() => {
                let name = name_words(&key.to_lowercase()).concat();
                self.only([Key::GluedName(name), Key::Login(tidy(key))], "this name")
            }
            System::Canvas if typed_name.is_none() => {
                self.only([Key::GluedName(spoken(name))], "this name")
            }
            // Some sites of D2L put a number before the name.
            _ => {
                let name = spoken(name.trim_start_matches(char::is_numeric));
                self.only([Key::Name(name)], "this name")
            }
        }
    }

    /// Whether the export has this id, or another number in its place beside this name.
    fn has_ids_like(&self, id: &str, name: &str) -> bool {
        let namesakes = self.get([Key::Name(spoken(name))]);
        let mut logins = namesakes.into_iter().flat_map(|seat| self.logins(seat));
        self.index.contains_key(&Key::Login(tidy(id)))
            || (is_number(id) && logins.any(|it| is_number(&it)))
    }

    fn by_id(&self, keys: impl IntoIterator<Item = Key>, id: &str, name: &str) -> Found {
        let mut found = self.only(keys, &format!("the id '{id}'"));
        if let [seat] = found.seats[..] {
            // Moodle calls anonymous work by the first word of its identifier.
            let is_anonymous =
                self.export.worksheet_cell(seat, "Identifier") == format!("{name} {id}");
            if !name.is_empty() && !is_anonymous && !agree(name, &self.name(seat)) {
                found.doubt = Some(format!(
                    "in the export, the id '{id}' is {}. If that is right, type that name",
                    self.name(seat)
                ));
            }
        }
        found
    }

    fn by_team(&self, name: &str) -> Found {
        let seats = self.get([Key::Team(spoken(name))]);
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

    fn only(&self, keys: impl IntoIterator<Item = Key>, what: &str) -> Found {
        let seats = self.get(keys);
        let doubt = match seats.len() {
            0 => Some(format!(
                "nobody in the export has {what}, so type the id and name that it has"
            )),
            1 => None,
            _ => {
                let shown = Vec::from_iter(seats.iter().map(|&seat| self.shown(seat)));
                Some(format!(
                    "it fits {}, so type the right id",
                    listed(&shown, "and")
                ))
            }
        };
        Found { seats, doubt }
    }

    fn get(&self, keys: impl IntoIterator<Item = Key>) -> Vec<usize> {
        let seats = keys.into_iter().filter_map(|key| self.index.get(&key));
        let mut seats = Vec::from_iter(seats.flatten().copied());
        seats.dedup();
        seats
    }

    /// Whether the export leaves it possible that a download has this id for the seat.
    pub fn may_have_id(&self, seat: usize, id: &str) -> bool {
        self.export.format.id.is_none() || (!self.is_for_teams() && self.id(seat) == tidy(id))
    }

    pub fn is_for_teams(&self) -> bool {
        self.export.is_worksheet() && self.export.sheet.has_column("Group")
    }

    /// The name, with an id if another seat has that name too.
    pub fn shown(&self, seat: usize) -> String {
        let name = self.name(seat);
        let namesakes = self.get([Key::Name(spoken(&name))]);
        let mut ids = [self.id(seat)].into_iter().chain(self.logins(seat));
        match ids.find(|it| !it.is_empty()) {
            Some(id) if namesakes.len() > 1 => format!("{name} ({})", escape(&id)),
            _ => name,
        }
    }

    fn team(&self, seat: usize) -> &str {
        self.export.worksheet_cell(seat, "Group")
    }

    fn id(&self, seat: usize) -> String {
        let cell = self
            .export
            .format
            .id
            .map_or("", |it| self.export.sheet.get(seat, it));
        tidy(cell.rsplit(' ').next().unwrap_or_default())
    }

    fn logins(&self, seat: usize) -> Vec<String> {
        let Export {
            format: Format { logins, .. },
            sheet,
            ..
        } = self.export;
        let cells = logins.iter().map(|column| tidy(sheet.get(seat, column)));
        cells.filter(|it| !it.is_empty()).collect()
    }

    fn name(&self, seat: usize) -> String {
        let Export {
            format: Format { names, .. },
            sheet,
            ..
        } = self.export;
        match Vec::from_iter(names.iter().map(|it| sheet.get(seat, it)))
            .join(" ")
            .trim()
        {
            "" => escape(self.export.worksheet_cell(seat, "Identifier")),
            name => escape(name),
        }
    }
}

/// D2L has `#` before its keys.
fn tidy(id: &str) -> String {
    without_zeros(id.trim_start_matches('#')).to_lowercase()
}
