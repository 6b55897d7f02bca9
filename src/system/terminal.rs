//! Who is at the terminal, and what it can show.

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

/// Whether [`stdout`] keeps colour.
pub fn has_color() -> bool {
    stdout().current_choice() != ColorChoice::Never
}

/// Whether a person is typing the answers and reading the questions.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// How many characters fit on a line.
pub fn width() -> usize {
    let size = console::Term::stdout().size_checked();
    size.map_or(80, |(_, columns)| columns.into())
}
