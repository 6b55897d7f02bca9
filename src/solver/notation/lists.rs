//! Lists, as people and programs write them.

pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// The text without the quotes around it.
pub fn unquoted(text: &str) -> &str {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or(inside('\'')).unwrap_or(text)
}

/// The text between a list's separators.
pub fn words(text: &str) -> Vec<&str> {
    let words = text.split(is_separator);
    words.filter(|word| !word.is_empty()).collect()
}

pub fn items(list: &str) -> Vec<&str> {
    words(list).into_iter().map(unquoted).collect()
}

/// What is inside the outer brackets of `[4, 4]`, `(4, 4)` or NumPy's `array([4, 4], dtype=int8)`.
pub fn bracketed(text: &str) -> Option<&str> {
    let text = text.trim();
    if let Some(array) = text.strip_prefix("array([") {
        return Some(array.rsplit_once(']')?.0);
    }
    let inside = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    inside('[', ']').or(inside('(', ')'))
}

/// Whether the text starts a list in brackets that has yet to close.
pub fn is_unfinished_list(text: &str) -> bool {
    let (text, depth) = (text.trim_start(), text.chars().map(bracket).sum::<i32>());
    (text.starts_with('[') || text.starts_with("array([")) && depth > 0
}

/// The fields of a line in a table. Separators within double quotes or brackets part nothing.
pub fn fields(line: &str) -> Vec<&str> {
    let (mut open_brackets, mut is_quoted) = (0, false);
    let fields = line.split(|c| {
        is_quoted ^= c == '"';
        open_brackets += bracket(c);
        is_separator(c) && !is_quoted && open_brackets <= 0
    });
    let fields = fields.filter(|field| !field.is_empty());
    fields.map(unquoted).collect()
}

fn bracket(c: char) -> i32 {
    i32::from("[(".contains(c)) - i32::from("])".contains(c))
}
