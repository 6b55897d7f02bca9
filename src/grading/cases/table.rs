//! The form that the tables share, such as `calls.txt`.

/// Each paragraph's first line and its other lines, without the comments.
pub fn paragraphs(table: &str) -> Vec<(&str, Vec<&str>)> {
    let mut lines: Vec<_> = table.lines().collect();
    lines.retain(|line| !line.starts_with('#'));
    let paragraphs = lines.split(|line| line.is_empty());
    let split = paragraphs.filter_map(<[_]>::split_first);
    split.map(|(&head, rest)| (head, rest.to_vec())).collect()
}
