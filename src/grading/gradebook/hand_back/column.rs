//! Which column of an export is the assignment's, and whether it takes points.

use anyhow::{Result, bail};

use crate::grading::class::identity::{System, as_name, is_number, runs};
use crate::grading::gradebook::sheet::Sheet;
use crate::grading::points::Points;
use crate::system::english::listed;

/// Canvas imports nothing under a title that has one of these.
const IGNORED: &str =
    "current score|current points|current grade|final score|final points|final grade";

#[derive(Clone, Default)]
pub struct Column {
    pub heading: String,
    pub title: String,
    takes_points: bool,
    pub maximum: Option<Points>,
}

/// `wanted` is the assignment's title, or its whole heading.
pub fn choose(system: System, sheet: &Sheet, wanted: Option<&str>) -> Result<Column> {
    let read = |heading: &String| read(system, heading.trim());
    let mut all: Vec<_> = sheet.header.iter().filter_map(read).collect();
    // D2L may give an assignment's points and its letter.
    all.sort_by_key(|column| (column.title.clone(), !column.takes_points));
    all.dedup_by(|next, first| next.title == first.title && !next.takes_points);
    let fold = |text: &str| as_name(text.trim()).to_lowercase();
    // A worksheet of Moodle's is for one assignment, which it does not name.
    let wanted = wanted.filter(|_| system != System::Moodle).map(fold);
    let is_wanted = |text: &str| wanted.as_ref().is_none_or(|wanted| *wanted == fold(text));
    let mut chosen = all.clone();
    chosen.retain(|column| is_wanted(&column.heading) || is_wanted(&column.title));
    let has_twins = all.windows(2).any(|pair| pair[0].title == pair[1].title);
    let name = |one: &Column| format!("\"{}\"", if has_twins { &one.heading } else { &one.title });
    let choices = listed(&all.iter().map(name).collect::<Vec<_>>(), "or");
    let mut column = match &chosen[..] {
        [column] => column.clone(),
        _ if all.is_empty() => bail!("it looks like {}'s, but has no assignment", system.name()),
        _ => bail!("--column must name one of its assignments: {choices}"),
    };
    let (title, heading) = (fold(&column.title), &column.heading);
    let number = |text: &str| runs(text, char::is_numeric).first().map(|run| run.parse());
    let from_project = &title[title.find("proj").unwrap_or_default()..];
    let number = number(from_project).or(number(&title));
    let has_word = ["proj", "assignment", "connect"].map(|word| title.contains(word));
    if wanted.is_none() && number.map_or(!has_word.contains(&true), |number| number != Ok(7)) {
        bail!("its one assignment is {choices}. If that is Project 07, name it with --column");
    } else if system == System::Canvas && IGNORED.split('|').any(|words| title.contains(words)) {
        bail!("Canvas imports nothing under such a title, so rename the assignment");
    }
    for (row, cells) in sheet.rows.iter().enumerate() {
        let says_points = |cell: &String| cell.trim().eq_ignore_ascii_case("Points Possible");
        let is_canvas = cells.iter().any(says_points);
        let stated = sheet.points(row, if is_canvas { heading } else { "Maximum Grade" });
        column.maximum = column.maximum.or(stated);
        column.takes_points &= !fold(sheet.get(row, heading)).ends_with("complete");
    }
    let has_points = column.maximum != Some(Points::ZERO) && sheet.position("Scale").is_none();
    if !column.takes_points || !has_points {
        bail!("{} takes no points. Change that on the site", column.title);
    }
    Ok(column)
}

/// None unless it is the heading of an assignment.
fn read(system: System, heading: &str) -> Option<Column> {
    let lower = heading.to_ascii_lowercase();
    let around = |mark| lower.split_once(mark);
    let (title, takes_points, maximum) = match system {
        System::Canvas => {
            let (title, id) = heading.strip_suffix(')')?.rsplit_once(" (")?;
            (is_number(id).then_some(title)?, true, "")
        }
        System::Moodle if lower == "grade" => ("the assignment", true, ""),
        System::D2l if lower.contains(" points grade") => {
            let (_, maximum) = around("maxpoints:").unwrap_or_default();
            (around(" points grade")?.0, true, maximum)
        }
        System::D2l if !lower.contains(" final grade") => {
            let others = [" scheme symbol", " weighted grade", " text grade"];
            (others.into_iter().find_map(around)?.0, false, "")
        }
        // A total's heading has `up to 100`. Older versions name no kind after the points.
        System::Blackboard if !lower.contains("pts: up to") => {
            let (title, rest) = around(" [total pts: ")?;
            let kind = rest.split(']').next()?.split(' ').nth(1);
            (title, kind.is_none_or(|kind| kind == "score"), rest)
        }
        _ => return None,
    };
    let maximum = maximum.split([' ', '>', ']']).next()?;
    Some(Column {
        heading: heading.into(),
        title: as_name(heading.get(..title.len()).unwrap_or(title)),
        takes_points,
        maximum: maximum.replace(',', ".").parse().ok(),
    })
}
