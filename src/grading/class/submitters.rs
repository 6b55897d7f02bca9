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
use std::path::PathBuf;

use super::identity::{Identity, as_name};
use super::layouts::Parts;

#[derive(Default)]
struct Metadata {
    /// The id and the name of each.
    submitters: Vec<[String; 2]>,
    /// As in `2019-03-18 21:05 UTC`.
    time: String,
}

/// The folders with their submitters. A group's folder comes once for each of its members.
pub fn name(folders: Vec<(PathBuf, Parts)>, metadata: &str) -> Vec<(PathBuf, Parts)> {
    let (all, mut uploads) = (read(metadata), Vec::new());
    let everyone = || all.values().flat_map(|folder| &folder.submitters);
    for (path, mut parts) in folders {
        let folder = parts.attempt.stem.clone();
        let Some(metadata) = all.get(&folder).filter(|one| !one.submitters.is_empty()) else {
            uploads.push((path, parts));
            continue;
        };
        parts.attempt.submitted.clone_from(&metadata.time);
        for submitter @ [id, name] in &metadata.submitters {
            parts.identity = Identity::of_gradescope(&folder, id, name);
            // An export has one folder for a student, so these are two, perhaps with the id `N/A`.
            if !id.is_empty() && everyone().filter(|&other| other == submitter).count() > 1 {
                parts.identity.key.insert_str(0, &folder);
            }
            uploads.push((path.clone(), parts.clone()));
        }
    }
    uploads
}

/// What it says of each folder. Deeper levels, such as earlier attempts, are passed over.
fn read(text: &str) -> HashMap<String, Metadata> {
    let mut all = HashMap::<String, Metadata>::new();
    let (mut folder, mut section) = (String::new(), String::new());
    for line in text.lines() {
        let text = line.trim_start();
        let (depth, is_item) = (line.len() - text.len(), text.starts_with("- "));
        let text = text.trim_start_matches("- ").trim_end();
        let (key, value) = (text.split_once(": ")).unwrap_or((text.trim_end_matches(':'), ""));
        let key = key.trim_start_matches(':');
        if depth == 0 && !key.is_empty() {
            folder = unquoted(key);
        } else if depth == 2 && !is_item {
            section = key.to_owned();
        }
        let Metadata { submitters, time } = all.entry(folder.clone()).or_default();
        if section == "submitters" && is_item {
            submitters.push(Default::default());
        }
        match (section.as_str(), key, submitters.last_mut()) {
            ("submitters", "name", Some([_, name])) => *name = unquoted(value),
            ("submitters", "sid", Some([id, _])) => *id = unquoted(value),
            ("created_at", "created_at", _) => {
                // Ruby may put an anchor, such as `&1`, before it.
                let anchored = value.split_once(' ').filter(|_| value.starts_with('&'));
                let value = anchored.map_or(value, |(_, rest)| rest);
                *time = minute(&unquoted(value)).unwrap_or_default();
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
    let after_quote = value.strip_prefix('\'');
    let text = match after_quote.and_then(|rest| rest.strip_suffix('\'')) {
        Some(text) => text.replace("''", "'"),
        // YAML's double quotes are JSON's, with `\xE9` too.
        None => serde_json::from_str(&value.replace("\\x", "\\u00")).unwrap_or(value.to_owned()),
    };
    as_name(&text)
}
