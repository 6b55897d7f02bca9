//! Counts and lists, as a sentence has them.

/// A count with its noun, as in `1 move` and `2 moves`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// As in `2, 4 or 5`, where `conjunction` is `or`.
pub fn listed(items: &[impl ToString], conjunction: &str) -> String {
    let items: Vec<_> = items.iter().map(ToString::to_string).collect();
    match items.as_slice() {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {last}", most.join(", "))
        }
        few => few.concat(),
    }
}

/// At most `most` of the items, and then how many more there are.
pub fn first_few(mut items: Vec<String>, most: usize) -> Vec<String> {
    let rest = items.split_off(most.min(items.len()));
    items.extend((!rest.is_empty()).then(|| format!("{} more", rest.len())));
    items
}
