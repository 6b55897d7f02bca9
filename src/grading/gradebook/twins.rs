//! Rows that may be one student's. A likeness never joins two rows: it is for a person to judge.

use std::collections::HashMap;

use super::{Gradebook, Row};
use crate::grading::class::identity::{Identity, name_words, rotations, without_zeros};
use crate::system::english::listed;

/// A name such as `Participant` can be every row's, so only its first few rows are compared.
const ROWS_FOR_A_HINT: usize = 4;

/// A warning for each row from `first_new` on that resembles another, with its place in the sheet.
pub fn warnings(book: &Gradebook, first_new: usize) -> Vec<(usize, String)> {
    let mut by_hint = HashMap::<String, Vec<&Row>>::new();
    for row in &book.rows {
        for hint in hints(book, row) {
            by_hint.entry(hint).or_default().push(row);
        }
    }
    let mut warnings = Vec::new();
    for row in &book.rows[first_new..] {
        let mut others = Vec::new();
        for hint in hints(book, row) {
            for other in by_hint[&hint].iter().take(ROWS_FOR_A_HINT) {
                let entry = &other.record.attempt.entry;
                let is_new = other.place != row.place && !others.contains(&entry);
                if is_new && !are_told_apart(&row.record.identity, &other.record.identity) {
                    others.push(entry);
                }
            }
        }
        if !others.is_empty() {
            let others = listed(&others, "and");
            warnings.push((row.place, format!("it has the name or the id of {others}")));
        }
    }
    warnings
}

fn are_told_apart(one: &Identity, other: &Identity) -> bool {
    let ids = [&one.id, &other.id].map(|id| without_zeros(id));
    one.system == other.system && !ids.contains(&"") && ids[0] != ids[1]
}

fn hints(book: &Gradebook, row: &Row) -> Vec<String> {
    let Identity { key, id, name, .. } = &row.record.identity;
    let name = [name, book.cell(row, "name"), key]
        .into_iter()
        .find(|it| !it.is_empty());
    let name = name.unwrap_or_default().to_lowercase();
    let mut hints =
        Vec::from_iter([id, book.cell(row, "id")].map(|id| without_zeros(id).to_lowercase()));
    hints.extend(rotations(name_words(&name)));
    hints.retain(|hint| !hint.is_empty() && !hint.contains("e+"));
    hints.dedup();
    hints
}
