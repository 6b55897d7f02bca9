//! What a grader should know before uploading, beside the rows that are held back.

use std::collections::HashSet;

use super::Delivery;
use super::export::Export;
use super::seats::Seats;
use crate::grading::gradebook::Gradebook;
use crate::grading::gradebook::summary::filled;
use crate::system::english::first_few;
use crate::system::escape::escape;

const MOST_REPLACED: usize = 20;

pub fn all(deliveries: &[Delivery], book: &Gradebook, export: &Export, class: &Seats) -> String {
    let claimed = HashSet::<&usize>::from_iter(deliveries.iter().flat_map(|it| &it.seats));
    let mut absent = Vec::new();
    let mut late = Vec::new();
    let mut drafts = Vec::new();
    for seat in &class.all {
        let status = export.worksheet_cell(*seat, "Status");
        let delay = status.split(" - ").find_map(|it| it.strip_suffix(" late"));
        if !claimed.contains(seat) {
            absent.push(class.shown(*seat));
            continue;
        }
        late.extend(delay.map(|delay| format!("{} ({})", class.shown(*seat), escape(delay))));
        if status.starts_with("Draft") {
            drafts.push(class.shown(*seat));
        }
    }

    let mut redirected = Vec::new();
    let mut replaced = Vec::new();
    let mut without_feedback = Vec::new();
    let mut without_file = Vec::new();
    let mut noted = Vec::new();
    for Delivery {
        row,
        name,
        seats,
        mark,
        zip_entry,
    } in deliveries
    {
        let Ok(mark) = mark else { continue };
        for &seat in seats {
            if book.is_renamed(row) {
                redirected.push(format!(
                    "{} to {}",
                    row.record.attempt.entry,
                    class.shown(seat)
                ));
            }
            let old = export.replaced(seat, mark.points);
            replaced.extend(old.map(|old| format!("{} ({old})", class.shown(seat))));
        }
        if export.comments().is_none() && zip_entry.is_none() {
            without_feedback.push(name.clone());
        } else if !book.folder.join(&row.record.feedback_name).exists() {
            without_file.push(name.clone());
        }
        if !book.cell(row, "note").is_empty() {
            noted.push(name.clone());
        }
    }

    let who_is_absent = match deliveries
        .iter()
        .all(|it| it.mark.is_ok() || !it.seats.is_empty())
    {
        true => "These handed in nothing, and get no mark",
        false => "These get no mark: they handed in nothing, or their row was not recognised",
    };
    let lists = [
        ("As you typed, these marks go", redirected),
        (who_is_absent, absent),
        ("The export says that the work was late for", late),
        ("The export says that the work is a draft for", drafts),
        (
            "This replaces what the export has for",
            first_few(replaced, MOST_REPLACED),
        ),
        (
            "No feedback can go back this way, so send it yourself, for",
            without_feedback,
        ),
        (
            "There is no feedback file beside the gradebook for",
            without_file,
        ),
        ("The gradebook has a note, which stays private, for", noted),
    ];
    let mut text = String::new();
    if !book.has_style() {
        text += "No row has points for style.\n";
    }
    for (heading, names) in lists.iter().filter(|(_, names)| !names.is_empty()) {
        text += &format!("{heading}:\n{}", filled(names.iter().map(String::as_str)));
    }
    text
}
