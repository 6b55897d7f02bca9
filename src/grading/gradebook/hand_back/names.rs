//! Comparing a name in a download with one in an export.

use crate::grading::class::identity::{rotations, runs};

/// `ann oneil` for `Ann O'Neil` and for `O'Neil, Ann`.
pub fn spoken(name: &str) -> String {
    let name = name.to_lowercase().replace(['\'', '’'], "");
    let (last, first) = name.split_once(',').unwrap_or(("", &name));
    runs(&format!("{first} {last}"), char::is_alphanumeric).join(" ")
}

/// The ways to write it as one word, as Canvas does and people do in a file's name.
pub fn glued(name: &str) -> Vec<String> {
    rotations(spoken(name).split(' ').collect())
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
    let kept = from.replace(|it: char| !it.is_ascii(), "");
    let accents = from.chars().count() - kept.len();
    let mut rest = to.chars();
    let has_all_kept = kept.chars().all(|letter| rest.any(|it| it == letter));
    has_all_kept && to.is_ascii() && accents < kept.len() && to.len() <= kept.len() + 2 * accents
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_agree_in_any_spelling_and_differ_from_other_names() {
        for (one, other, agree) in [
            ("oneilzo", "O'Neil, Zoë", true),
            ("strausshans", "Hans Strauß", true),
            ("Zoe\u{308} ONeil", "Zoë O'Neil", true),
            ("李明", "李, 明", true),
            ("Amy Lin", "May Lin", false),
            ("Иван Петров", "Ann Abel", false),
            ("李明", "Bo", false),
            ("abelann", "Abel, Anna", false),
        ] {
            assert_eq!(super::agree(one, other), agree, "{one} and {other}");
        }
    }
}
