//! How each course system names the entries of its download.
//!
//! Words and dates vary with the site and its language, so a name is read by its numbers and separators.

use super::identity::{Attempt, Identity, LATE, System, is_number, runs};

/// What an entry's name holds.
#[derive(Clone)]
pub struct Parts {
    pub identity: Identity,
    pub attempt: Attempt,
    pub content: Content,
}

#[derive(Clone, PartialEq)]
pub enum Content {
    /// With the name that the student gave it.
    File(String),
    Folder,
    /// What a student typed into the course system, or its receipt.
    Text,
}

pub fn read(system: System, entry: &str) -> Option<Parts> {
    match system {
        System::Plain => None,
        System::D2l => d2l(entry),
        System::Moodle => moodle(entry),
        System::Blackboard => blackboard(entry),
        System::Gradescope => gradescope(entry),
        System::Canvas => canvas(entry),
    }
}

/// The system whose names this one resembles, even if it cannot be read.
pub fn resembled(entry: &str) -> Option<System> {
    let mut letters: Vec<_> = shape(entry).to_lowercase().chars().collect();
    letters.dedup_by(|a, b| [*a, *b] == ['0'; 2]);
    let shape = format!("/{}", String::from_iter(letters));
    let signs = [
        ("/0-0 ", System::D2l),
        ("_assignsubmission", System::Moodle),
        ("_0-0-0", System::Blackboard),
        ("/submission_0", System::Gradescope),
        ("_0_0", System::Canvas),
    ];
    Some(signs.iter().find(|(sign, _)| shape.contains(sign))?.1)
}

/// `USERID-ASSIGNMENTID - NAME - DATE[ - FILE]`. A name and a file may hold such dashes too.
fn d2l(entry: &str) -> Option<Parts> {
    let is_spaced = |&at: &usize| entry[..at].ends_with(' ') || entry[at..].starts_with("- ");
    let dashes = entry.match_indices('-').map(|(at, _)| at);
    let ends: Vec<_> = dashes.filter(is_spaced).chain([entry.len()]).collect();
    let (id, assignment) = entry[..ends[0]].trim().split_once('-')?;
    if !is_number(id) || !is_number(assignment) || ends.len() < 3 {
        return None;
    }
    let between = |first: usize, last: usize| entry[ends[first] + 1..ends[last]].trim();
    let is_date = |&part: &usize| runs(between(part - 1, part), char::is_numeric).len() >= 3;
    let part = (2..ends.len()).find(is_date).unwrap_or(2);
    let date = between(part - 1, part);
    let stem = entry[..ends[part]].trim_end();
    Some(Parts {
        identity: Identity::new(System::D2l, id, between(0, part - 1)),
        attempt: match time(date) {
            Some(digits) => attempt_at(stem, &digits),
            None => attempt(stem, None, date),
        },
        content: file_or_folder(entry.get(ends[part] + 1..).unwrap_or_default().trim()),
    })
}

/// Reads `Mar 18, 2019 905 PM`, `18 March, 2019 905PM` or `2019-03-18 2105` as `20190318210500`.
pub fn time(date: &str) -> Option<String> {
    const MONTHS: &str =
        "january february march april may june july august september october november december";
    let date = date.to_lowercase();
    let mut words = runs(&date, char::is_alphabetic);
    let half = ["am", "pm"].iter().position(|half| words.contains(half));
    words.retain(|word| !["am", "pm"].contains(word));
    let numbers = runs(&date, char::is_numeric);
    let number = |text: &str| text.parse::<usize>().ok();
    let (year, month, day, clock) = match (&words[..], &numbers[..]) {
        ([], [year, month, day, clock @ ..]) => (year, number(month)?, day, clock),
        ([month], [day, year, clock @ ..]) if month.len() >= 3 => {
            let before = MONTHS.split(' ').position(|name| name.starts_with(month))?;
            (year, before + 1, day, clock)
        }
        _ => return None,
    };
    let clock = number(&clock.concat()).filter(|&clock| clock < 2400)?;
    let hour = half.map_or(clock / 100, |half| clock / 100 % 12 + 12 * half);
    let day = number(day)?;
    let is_date = year.len() == 4 && year.is_ascii() && month <= 12 && day <= 31;
    is_date.then(|| format!("{year}{month:02}{day:02}{hour:02}{:02}00", clock % 100))
}

/// `NAME[_ID]_assignsubmission_file[_FILE]`, where another word for `file` means typed text.
fn moodle(entry: &str) -> Option<Parts> {
    const MIDDLE: &str = "_assignsubmission_";
    let (stem, rest) = entry.split_at(entry.to_ascii_lowercase().find(MIDDLE)?);
    let with_id = stem.rsplit_once('_').filter(|(_, id)| is_number(id));
    let (name, id) = with_id.unwrap_or((stem, ""));
    let rest = &rest[MIDDLE.len()..];
    let (kind, file) = rest.split_once('_').unwrap_or((rest, ""));
    Some(Parts {
        identity: Identity::new(System::Moodle, id, name),
        attempt: attempt(stem, None, ""),
        content: match &*kind.to_ascii_lowercase() {
            "file" => file_or_folder(file),
            _ => Content::Text,
        },
    })
}

/// `ASSIGNMENT_USER_WORD_2019-03-18-21-05-00_FILE`, and a receipt with that stem.
fn blackboard(entry: &str) -> Option<Parts> {
    const STAMP: &str = "_0000-00-00-00-00-00";
    let at = shape(entry).find(STAMP)?;
    let (stem, rest) = entry.split_at(at + STAMP.len());
    let (key, _word) = stem[..at].rsplit_once('_')?;
    let (_assignment, _user) = key.split_once('_')?;
    Some(Parts {
        identity: Identity {
            system: System::Blackboard,
            key: key.to_owned(),
            ..Identity::default()
        },
        attempt: attempt_at(stem, &stem[at + 1..].replace('-', "")),
        content: match &*rest.to_ascii_lowercase() {
            ".txt" => Content::Text,
            _ => file_or_folder(rest.strip_prefix('_')?),
        },
    })
}

/// `submission_111`. Only the download's metadata says whose it is.
fn gradescope(entry: &str) -> Option<Parts> {
    let number = entry.strip_prefix("submission_")?.parse().ok()?;
    Some(Parts {
        identity: Identity::of_gradescope(entry, "", ""),
        attempt: attempt(entry, Some(number), ""),
        content: Content::Folder,
    })
}

/// `NAME_[LATE_]USERID_FILEID_FILE` or `[LATE_]anon_TOKEN_FILEID_FILE`, or either with `text.html`
/// for its last two parts.
fn canvas(entry: &str) -> Option<Parts> {
    let parts: Vec<_> = entry.split('_').collect();
    let content_after = |id: usize| match parts.get(id + 1..)? {
        [page] if page.ends_with(".html") => Some((None, Content::Text)),
        [number, file @ ..] if !file.is_empty() && is_number(number) => {
            Some((number.parse::<u64>().ok(), file_or_folder(&file.join("_"))))
        }
        _ => None,
    };
    let is_late = |part: &&str| part.eq_ignore_ascii_case(LATE);
    let is_id = |&at: &usize| is_number(parts[at]) && content_after(at).is_some();
    let (at, name) = match parts[..] {
        ["anon", late, ..] | [late, "anon", ..] if is_late(&late) => (2, String::new()),
        ["anon", ..] => (1, String::new()),
        _ => {
            let mut at = (1..parts.len()).find(is_id)?;
            // A team's name may end in a small number or a year. In `team_2_4102_50007_x.py` the
            // numbers rise, and in `ann_12_50007_2019_x.py` they do not.
            let is_short = parts[at].len() < parts[at + 1].len().min(4);
            let is_year = matches!(parts[at].parse(), Ok(1990..=2099));
            let rises = match content_after(at + 1) {
                Some((Some(third), _)) => parts[at + 1].parse().is_ok_and(|second| third >= second),
                text => text.is_some(),
            };
            at += usize::from((is_short || is_year) && rises);
            let end = at - usize::from(at > 1 && is_late(&parts[at - 1]));
            (at, parts[..end].join("_"))
        }
    };
    let (rank, content) = content_after(at)?;
    let late = parts[..at].iter().any(is_late) && !is_late(&name.as_str());
    Some(Parts {
        identity: Identity::new(System::Canvas, parts[at], &name),
        attempt: attempt(&parts[..=at].join("_"), rank, if late { LATE } else { "" }),
        content,
    })
}

/// `board.py` for `board-1.py`, or for the same with a UUID: Canvas's names for a file uploaded again.
pub fn before_repeat(file: &str) -> Option<String> {
    const UUID: usize = 36;
    let (stem, extension) = file.rsplit_once('.')?;
    let is_uuid = |text: &str| text.split('-').map(str::len).eq([0, 8, 4, 4, 4, 12]);
    let is_count = |(_, count): &(&str, &str)| count.parse::<u8>().is_ok();
    let (own, _) = match stem.split_at_checked(stem.len().saturating_sub(UUID + 1)) {
        Some(halves) if is_uuid(halves.1) => halves,
        _ => stem.rsplit_once('-').filter(is_count)?,
    };
    Some(format!("{own}.{extension}"))
}

/// The text with a 0 for each digit.
fn shape(text: &str) -> String {
    text.replace(|c: char| c.is_ascii_digit(), "0")
}

fn file_or_folder(file: &str) -> Content {
    match file {
        "" => Content::Folder,
        _ => Content::File(file.to_owned()),
    }
}

fn attempt(stem: &str, rank: Option<u64>, submitted: &str) -> Attempt {
    Attempt {
        entry: String::new(),
        stem: stem.to_owned(),
        rank,
        submitted: submitted.to_owned(),
    }
}

/// `time` is as in `20190318210500`.
fn attempt_at(stem: &str, time: &str) -> Attempt {
    let [month, day, hour, minute] = [4, 6, 8, 10].map(|at| &time[at..at + 2]);
    let submitted = format!("{}-{month}-{day} {hour}:{minute}", &time[..4]);
    attempt(stem, time.parse().ok(), &submitted)
}
