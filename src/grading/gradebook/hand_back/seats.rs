//! Which rows of an export a row of the gradebook is for. A seat is a student's row in the export.

use std::collections::{HashMap, HashSet};

use super::export::Export;
use super::names::{agree, glued, in_entry, spoken};
use crate::grading::class::identity::System::{Blackboard, Canvas, Gradescope, Moodle, Plain};
use crate::grading::class::identity::{as_name, is_number, without_zeros};
use crate::grading::distinct::distinct;
use crate::grading::gradebook::book::{Gradebook, Row};
use crate::system::english::listed;

/// The ways to look a seat up. Their texts are in lower case.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Id(String),
    Login(String),
    Name(String),
    GluedName(String),
    Team(String),
}
use Key::{GluedName, Id, Login, Name, Team};

pub struct Seats<'a> {
    pub export: &'a Export,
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
        let (all, index) = (Vec::new(), HashMap::new());
        let mut class = Seats { export, all, index };
        for seat in 0..export.sheet.rows.len() {
            if class.key(seat).is_empty() {
                continue;
            }
            let (name, team) = (spoken(&class.name(seat)), spoken(class.team(seat)));
            let id = class.id(seat);
            // Older Moodles give each member a folder with their own id, their team and their name.
            let mut keys = vec![Name(format!("{id} {team} {name}")), Id(id)];
            keys.extend(glued(&name).into_iter().map(GluedName));
            for login in class.logins(seat) {
                // Some sites of D2L put a user name before the name.
                keys.extend([Name(format!("{} {name}", spoken(&login))), Login(login)]);
            }
            for key in distinct(keys.into_iter().chain([Name(name), Team(team)])) {
                class.index.entry(key).or_default().push(seat);
            }
            class.all.push(seat);
        }
        class
    }

    /// For each row of the gradebook.
    pub fn find_all(&self, book: &Gradebook) -> Vec<Found> {
        let ids: HashSet<_> = book.records().map(|row| &*row.identity.id).collect();
        let mut all: Vec<_> = book.rows.iter().map(|row| self.find(book, row)).collect();
        let typed_ids: Vec<_> = book.rows.iter().map(|row| book.typed(row, "id")).collect();
        let typed = all.iter().zip(&typed_ids).filter(|(_, id)| id.is_some());
        let taken: HashSet<_> = typed.flat_map(|(found, _)| found.seats.clone()).collect();
        let mut claims = HashMap::<usize, usize>::new();
        for (found, typed_id) in all.iter_mut().zip(typed_ids) {
            if let Some(id) = typed_id.filter(|id| ids.contains(id) && !self.is_for_teams()) {
                let why = "as if only some columns were sorted";
                found.doubt = Some(format!("its id {id} is another row's, {why}"));
            } else if self.is_for_teams() && typed_id.is_none() && found.seats.len() > 1 {
                // A row for one member of a team comes before the team's.
                found.seats.retain(|seat| !taken.contains(seat));
            }
            for &seat in &found.seats {
                *claims.entry(seat).or_default() += 1;
            }
        }
        for Found { seats, doubt } in all.iter_mut().filter(|found| found.doubt.is_none()) {
            let shared = seats.iter().find(|seat| claims[seat] > 1);
            let advice = "so delete one or type its id";
            *doubt = shared.map(|&seat| format!("two rows fit {}, {advice}", self.shown(seat)));
        }
        all
    }

    /// An id or a name that a person has typed counts first.
    fn find(&self, book: &Gradebook, row: &Row) -> Found {
        let (ours, typed_name) = (&row.1.identity, book.typed(row, "name"));
        let (system, key, id) = (ours.system, &ours.key, &ours.id);
        // Blackboard's download has only user names.
        let name = Some(&*ours.name).filter(|_| system != Blackboard);
        let name = typed_name.or(name).unwrap_or_default();
        if let Some(id) = book.typed(row, "id") {
            return self.by_id([Id(tidy(id)), Login(tidy(id))], id, name);
        }
        let only = |keys: Vec<Key>| self.only(keys, "this name");
        // Some sites of D2L put a number before the name.
        let unnumbered = name.trim_start_matches(char::is_numeric);
        let (member, site) = (
            Name(spoken(&format!("{id} {name}"))),
            self.export.format.system,
        );
        match system {
            Moodle if self.index.contains_key(&member) => only(vec![member]),
            Moodle if self.is_for_teams() => self.by_team(name),
            Moodle | Canvas if system == site => self.by_id([Id(tidy(id))], id, name),
            // The assignment's name may have taken the start of the user name.
            Blackboard => {
                let users = key.match_indices('_').map(|(at, _)| &key[at + 1..]);
                let users = users.filter(|user| user.len() >= id.len());
                self.by_id(users.map(|user| Login(tidy(user))), id, name)
            }
            Gradescope if self.has_ids_like(id, name) => self.by_id([Login(tidy(id))], id, name),
            Plain if name.is_empty() => only(vec![GluedName(in_entry(key)), Login(tidy(key))]),
            Canvas if typed_name.is_none() => only(vec![GluedName(spoken(name))]),
            _ => only(vec![Name(spoken(unnumbered))]),
        }
    }

    /// Whether the export has this id, or another number in its place beside this name.
    fn has_ids_like(&self, id: &str, name: &str) -> bool {
        let namesakes = self.get([Name(spoken(name))]);
        let mut logins = namesakes.into_iter().flat_map(|seat| self.logins(seat));
        let has_number = is_number(id) && logins.any(|login| is_number(&login));
        has_number || self.index.contains_key(&Login(tidy(id)))
    }

    fn by_id(&self, keys: impl IntoIterator<Item = Key>, id: &str, name: &str) -> Found {
        let mut found = self.only(keys, &format!("the id '{id}'"));
        if let [seat] = found.seats[..] {
            let (other, identifier) = (self.name(seat), self.export.sheet.get(seat, "Identifier"));
            // Moodle calls anonymous work by the first word of its identifier.
            if !name.is_empty() && identifier != format!("{name} {id}") && !agree(name, &other) {
                let advice = "If that is right, type that name";
                found.doubt = Some(format!("in the export, the id '{id}' is {other}. {advice}"));
            }
        }
        found
    }

    fn by_team(&self, name: &str) -> Found {
        let seats = self.get([Team(spoken(name))]);
        let doubt = match distinct(seats.iter().map(|&seat| self.team(seat))).len() {
            0 => Some("no team in the export has this name".into()),
            1 => None,
            _ => Some("several teams in the export have this name".into()),
        };
        Found { seats, doubt }
    }

    fn only(&self, keys: impl IntoIterator<Item = Key>, what: &str) -> Found {
        let seats = self.get(keys);
        let names: Vec<_> = seats.iter().map(|&seat| self.shown(seat)).collect();
        let doubt = match (seats.len(), listed(&names, "and")) {
            (0, _) => Some(format!("the export lacks {what}, so type an id and a name")),
            (1, _) => None,
            (_, names) => Some(format!("it fits {names}, so type the right id")),
        };
        Found { seats, doubt }
    }

    fn get(&self, keys: impl IntoIterator<Item = Key>) -> Vec<usize> {
        let seats = keys.into_iter().filter_map(|key| self.index.get(&key));
        distinct(seats.flatten().copied())
    }

    /// Whether the export leaves it possible that a download has this id for the seat.
    pub fn may_have_id(&self, seat: usize, id: &str) -> bool {
        self.export.format.id.is_empty() || (!self.is_for_teams() && self.id(seat) == tidy(id))
    }

    fn is_for_teams(&self) -> bool {
        self.export.format.system == Moodle && self.export.sheet.position("Group").is_some()
    }

    /// The name, with an id if another seat has that name too.
    pub fn shown(&self, seat: usize) -> String {
        let name = self.name(seat);
        match self.index.get(&Name(spoken(&name))).map(Vec::len) {
            Some(2..) => format!("{name} ({})", self.key(seat)),
            _ => name,
        }
    }

    /// Its first id of any kind.
    pub fn key(&self, seat: usize) -> String {
        let mut ids = [self.id(seat)].into_iter().chain(self.logins(seat));
        ids.find(|id| !id.is_empty()).unwrap_or_default()
    }

    pub fn name(&self, seat: usize) -> String {
        let name = self.cells(seat, self.export.format.names).join(" ");
        let identifier = self.export.sheet.get(seat, "Identifier");
        as_name(if name.is_empty() { identifier } else { &name })
    }

    fn team(&self, seat: usize) -> &str {
        self.export.sheet.get(seat, "Group")
    }

    fn id(&self, seat: usize) -> String {
        let cell = self.cells(seat, self.export.format.id).concat();
        tidy(cell.rsplit(' ').next().unwrap_or_default())
    }

    fn logins(&self, seat: usize) -> Vec<String> {
        let cells = self.cells(seat, self.export.format.logins).into_iter();
        cells.map(tidy).filter(|login| !login.is_empty()).collect()
    }

    fn cells(&self, seat: usize, columns: &str) -> Vec<&str> {
        let columns = columns.split_terminator(',');
        let cells = columns.map(|column| self.export.sheet.get(seat, column));
        cells.filter(|cell| !cell.is_empty()).collect()
    }
}

/// D2L has `#` before its keys.
fn tidy(id: &str) -> String {
    as_name(without_zeros(id.trim_start_matches('#'))).to_lowercase()
}
