//! What standard output can show.

use std::io::{self, IsTerminal, Stdout};

use anstream::{AutoStream, ColorChoice};

/// Standard output that drops colour under `NO_COLOR`, and always when it is not a terminal.
pub fn stdout() -> AutoStream<Stdout> {
    let choice = if io::stdout().is_terminal() {
        ColorChoice::Auto
    } else {
        ColorChoice::Never
    };
    AutoStream::new(io::stdout(), choice)
}

/// How many characters fit on a line.
pub fn width() -> usize {
    let size = console::Term::stdout().size_checked();
    size.map_or(80, |(_, columns)| columns.into())
}
