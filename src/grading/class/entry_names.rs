//! What the names of two entries tell, in a gradebook whose other cells a spreadsheet may have changed.

use super::layouts::{Kind, LAYOUTS, Layout};
use super::pattern::Fields;

/// A text that is the same for all the entries of one student, if the name is a course system's.
pub fn owner(entry: &str) -> Option<String> {
    let (layout, fields) = read(entry)?;
    let name = if layout.has_plain_names {
        &fields.name
    } else {
        ""
    };
    let who = [name, &fields.id, &fields.assignment_and_id].join("/");
    (who != "//").then(|| format!("{}/{who}", layout.system))
}

/// What a course system calls the student in this entry's name.
pub fn name_in(entry: &str) -> Option<String> {
    let (_, fields) = read(entry)?;
    Some(fields.name + &fields.assignment_and_id).filter(|name| !name.is_empty())
}

/// Whether `entry` is another student's than that of a row, even if it seems to have the row's id.
pub fn is_someone_else(of_row: &str, id_of_row: &str, entry: &str) -> bool {
    let Some((layout, (old, _), (new, _))) = read_both(of_row, entry) else {
        return false;
    };
    // From `P7_j_smith` alone, the id seems to be `smith`. The row of `P7_smith` knows better.
    let assignment = old
        .assignment_and_id
        .strip_suffix(id_of_row)
        .filter(|it| !it.is_empty());
    let is_other_user = assignment
        .and_then(|it| new.assignment_and_id.strip_prefix(it))
        .is_some_and(|id| id != id_of_row);
    is_other_user || (layout.has_plain_names && old.name != new.name)
}

/// Whether the first of one student's two entries is surely the later attempt.
pub fn is_later(entry: &str, other: &str) -> bool {
    read_both(entry, other).is_some_and(|(_, (first, kind), (second, other_kind))| {
        let (is_late, is_other_late) = (kind.is_late(), other_kind.is_late());
        match first.number.zip(second.number) {
            _ if first.time != second.time => first.time > second.time,
            Some((number, other_number)) => number > other_number && (is_late || !is_other_late),
            None => is_late && !is_other_late,
        }
    })
}

fn read(entry: &str) -> Option<(&'static Layout, Fields)> {
    LAYOUTS.iter().find_map(|it| Some((it, it.read(entry)?.0)))
}

type Read = (Fields, Kind);

fn read_both(entry: &str, other: &str) -> Option<(&'static Layout, Read, Read)> {
    LAYOUTS
        .iter()
        .find_map(|it| Some((it, it.read(entry)?, it.read(other)?)))
}
