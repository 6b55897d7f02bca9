//! Who is at the terminal, and what it can show.

use std::io::{self, IsTerminal};

/// A style that does nothing in a pipe, or under `NO_COLOR`.
pub fn style() -> console::Style {
    console::Style::new().force_styling(io::stdout().is_terminal() && console::colors_enabled())
}

/// Whether a person is typing the answers and reading the questions.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Breaks the lines that are too long for the terminal between words. A pipe gets them whole.
pub fn wrap(text: &str) -> String {
    let Some((_, width)) = size() else {
        return text.into();
    };
    let lines: Vec<_> = text.split('\n').map(|line| fill(line, width)).collect();
    lines.join("\n")
}

/// A prompt keeps the space at its end, and a paragraph its indent.
fn fill(line: &str, width: usize) -> String {
    let words = line.trim_matches(' ');
    let (indent, end) = line.split_once(words).unwrap_or_default();
    let options = textwrap::Options::new(width.saturating_sub(end.len()))
        .initial_indent(indent)
        .subsequent_indent(indent)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(words, options) + end
}

/// The rows and columns, if the output is a terminal.
pub fn size() -> Option<(usize, usize)> {
    let (rows, columns) = console::Term::stdout().size();
    io::stdout()
        .is_terminal()
        .then_some((rows.into(), columns.into()))
}
