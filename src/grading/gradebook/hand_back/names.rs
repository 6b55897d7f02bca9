//! Comparing a name in a download with one in an export.

use crate::grading::class::identity::{as_name, runs};

/// `ann oneil` for `Ann O'Neil` and for `O'Neil, Ann`.
pub fn spoken(name: &str) -> String {
    let name = as_name(name).to_lowercase().replace(['\'', '’'], "");
    let (last, first) = name.split_once(',').unwrap_or(("", &name));
    runs(&format!("{first} {last}"), char::is_alphanumeric).join(" ")
}

/// The ways to write it as one word, as Canvas does and people do in a file's name.
pub fn glued(name: &str) -> Vec<String> {
    let name = spoken(name);
    let words: Vec<_> = name.split(' ').collect();
    let from = |at| words[at..].concat() + &words[..at].concat();
    (0..words.len()).map(from).collect()
}

/// The name in an entry such as `Abel_Ann_proj07`, as one word.
pub fn in_entry(entry: &str) -> String {
    let entry = entry.to_lowercase();
    let mut words = runs(&entry, char::is_alphanumeric);
    words.retain(|word| !["proj07", "project07", "late", "final"].contains(word));
    words.concat()
}

/// Whether two names that come with one id are the same, as `oneilzoe` and `Zoë O'Neil` are.
pub fn agree(one: &str, other: &str) -> bool {
    let one = spoken(one).replace(' ', "");
    let is_alike =
        |other: &String| one == *other || is_respelled(&one, other) || is_respelled(other, &one);
    glued(other).iter().any(is_alike)
}

/// A download may drop a letter that has an accent, or put one or two others in its place.
fn is_respelled(from: &str, to: &str) -> bool {
    let kept = from.replace(|c: char| !c.is_ascii(), "");
    let accents = from.chars().count() - kept.len();
    let mut rest = to.chars();
    let has_all_kept = kept.chars().all(|letter| rest.any(|c| c == letter));
    has_all_kept && to.is_ascii() && accents < kept.len() && to.len() <= kept.len() + 2 * accents
}
