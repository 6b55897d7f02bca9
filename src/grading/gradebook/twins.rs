//! Rows that may be one student's. A likeness never joins two rows: it is for a person to judge.

use std::collections::HashMap;

use super::{Gradebook, Row, commonest};
use crate::grading::class::identity::{Identity, name_words, rotations, without_zeros};

/// A name such as `Participant` can be every row's, so only its first few rows are compared.
const ROWS_FOR_A_HINT: usize = 4;

/// A warning for each row from `first_new` on that may be a second one, with its place in the sheet.
pub fn among_new_rows(
    book: &Gradebook,
    first_new: usize,
    is_lone_file: bool,
) -> Vec<(usize, String)> {
    let mut by_hint = HashMap::<String, Vec<&Row>>::new();
    for row in &book.rows {
        for hint in hints(book, row) {
            by_hint.entry(hint).or_default().push(row);
        }
    }
    let usual_system = commonest(book.rows.iter().map(|it| it.record.identity.system));
    let mut warnings = Vec::new();
    for row in &book.rows[first_new..] {
        let identity = &row.record.identity;
        let hints = hints(book, row);
        let mut alike = hints
            .iter()
            .flat_map(|hint| by_hint[hint].iter().take(ROWS_FOR_A_HINT));
        let twin = alike
            .find(|it| it.place != row.place && !are_told_apart(identity, &it.record.identity));
        if let Some(Row { record, .. }) = twin {
            let has_its_id = !identity.id.is_empty() && record.identity.id == identity.id;
            let shared = if has_its_id { "id" } else { "name" };
            warnings.push((
                row.place,
                format!("it has the {shared} of {}", record.attempt.entry),
            ));
        } else if is_lone_file || Some(identity.system) != usual_system {
            let warning = "it did not come with the others, so its student may have another row";
            warnings.push((row.place, warning.into()));
        }
    }
    warnings
}

/// For each row, a remark if another has the same record, or shows the same id and name.
pub fn repeats(book: &Gradebook) -> Vec<Option<String>> {
    let shown = |row| ["id", "name"].map(|column| book.cell(row, column));
    let mut by_key = HashMap::<_, usize>::new();
    let mut by_cells = HashMap::<_, usize>::new();
    for row in &book.rows {
        *by_key
            .entry((row.record.identity.whole_key(), book.is_renamed(row)))
            .or_default() += 1;
        *by_cells.entry(shown(row)).or_default() += 1;
    }
    let remark = |row| {
        let Row { record, .. }: &Row = row;
        let originals = by_key.get(&(record.identity.whole_key(), false));
        let [id, _] = shown(row);
        let is_shown_twice = !id.is_empty() && !id.contains("E+") && by_cells[&shown(row)] > 1;
        match (book.is_renamed(row), originals) {
            (true, Some(_)) => Some(format!(
                "it is a copy of the row of {}",
                record.attempt.entry
            )),
            (false, Some(2..)) => Some(format!(
                "{} is one of several rows of this student",
                record.attempt.entry
            )),
            _ => is_shown_twice.then(|| "another row has this id and name".into()),
        }
    };
    book.rows.iter().map(remark).collect()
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
