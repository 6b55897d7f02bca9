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
use std::io;

use super::pattern::Fields;

/// The submitters of each folder. Deeper levels, such as earlier attempts, are passed over.
pub fn read(lines: impl Iterator<Item = io::Result<String>>) -> HashMap<String, Vec<Fields>> {
    let mut all = HashMap::<String, Vec<Fields>>::new();
    let (mut folder, mut section, mut time) = (String::new(), String::new(), String::new());
    for line in lines.map_while(Result::ok) {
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
            (folder, time) = (unquoted(key), String::new());
        } else if depth == 2 && !is_item {
            section = key.to_owned();
        }
        let submitters = all.entry(folder.clone()).or_default();
        if section == "submitters" && is_item {
            submitters.push(Fields::default());
        }
        match (section.as_str(), key, submitters.last_mut()) {
            ("submitters", "name", Some(submitter)) => submitter.name = unquoted(value),
            ("submitters", "sid", Some(submitter)) => submitter.id = unquoted(value),
            ("created_at", "created_at", _) => {
                // Ruby may put an anchor, such as `&1`, before it.
                let anchored = value.strip_prefix('&').and_then(|it| it.split_once(' '));
                time = unquoted(anchored.map_or(value, |it| it.1)).replace('T', " ");
            }
            _ => {}
        }
        submitters
            .iter_mut()
            .for_each(|it| it.time.clone_from(&time));
    }
    all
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
