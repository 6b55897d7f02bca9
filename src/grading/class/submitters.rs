//! Who made each submission, from Gradescope's `submission_metadata.yml`.
//!
//! ```text
//! submission_111:
//!   :submitters:
//!   - :name: Ann Abel
//!     :sid: '1001'
//!   :created_at: 2019-03-18 21:05:00.000000000 Z
//! ```

use std::collections::HashMap;

#[derive(Default)]
pub struct Metadata {
    pub submitters: Vec<Submitter>,
    /// As in `2019-03-18 21:05 UTC`.
    pub time: String,
}

#[derive(Default)]
pub struct Submitter {
    pub id: String,
    pub name: String,
}

/// What it says of each folder. Deeper levels, such as earlier attempts, are passed over.
pub fn read(text: &str) -> HashMap<String, Metadata> {
    let mut all = HashMap::<String, Metadata>::new();
    let mut folder = String::new();
    let mut section = String::new();
    for line in text.lines() {
        let text = line.trim_start();
        let depth = line.len() - text.len();
        let (is_item, text) = text
            .strip_prefix("- ")
            .map_or((false, text), |it| (true, it));
        let (key, value) = text
            .split_once(": ")
            .unwrap_or((text.trim_end().trim_end_matches(':'), ""));
        let key = key.trim_start_matches(':');
        if depth == 0 && !key.is_empty() {
            folder = unquoted(key);
        } else if depth == 2 && !is_item {
            section = key.to_owned();
        }
        let Metadata { submitters, time } = all.entry(folder.clone()).or_default();
        if section == "submitters" && is_item {
            submitters.push(Submitter::default());
        }
        match (section.as_str(), key, submitters.last_mut()) {
            ("submitters", "name", Some(submitter)) => submitter.name = unquoted(value),
            ("submitters", "sid", Some(submitter)) => submitter.id = unquoted(value),
            ("created_at", "created_at", _) => {
                // Ruby may put an anchor, such as `&1`, before it.
                let anchored = value.strip_prefix('&').and_then(|it| it.split_once(' '));
                *time = minute(&unquoted(anchored.map_or(value, |it| it.1))).unwrap_or_default();
            }
            _ => {}
        }
    }
    all
}

fn minute(time: &str) -> Option<String> {
    let (date, clock, rest) = (time.get(..10)?, time.get(11..16)?, time.get(16..)?);
    let offset = rest.find(['+', '-']).map_or("", |at| &rest[at..]);
    Some(format!("{date} {clock} UTC{offset}"))
}

fn unquoted(value: &str) -> String {
    let value = value.trim();
    match value
        .strip_prefix('\'')
        .and_then(|it| it.strip_suffix('\''))
    {
        Some(text) => text.replace("''", "'"),
        // YAML's double quotes are JSON's, with `\xE9` too.
        None => serde_json::from_str(&value.replace("\\x", "\\u00"))
            .unwrap_or_else(|_| value.to_owned()),
    }
}
