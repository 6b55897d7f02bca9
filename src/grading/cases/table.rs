//! The form that `calls.txt`, `games.txt` and `slips.txt` share.

/// Each paragraph's first line and its other lines, without the comments.
pub fn paragraphs(table: &str) -> Vec<(&str, Vec<&str>)> {
    let lines: Vec<_> = table
        .lines()
        .filter(|line| !line.starts_with('#'))
        .collect();
    let paragraphs = lines
        .split(|line| line.is_empty())
        .filter_map(<[_]>::split_first);
    paragraphs
        .map(|(&head, rest)| (head, rest.to_vec()))
        .collect()
}
