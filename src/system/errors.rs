//! Errors, put into words that are safe to print.

use std::io::{self, Write};

use super::escape::escape;

/// An error and its causes, on one line, without the numbers that the system gives them.
pub fn describe(error: &anyhow::Error) -> String {
    let mut text = format!("{error:#}");
    while let Some((before, rest)) = text.split_once(" (os error ") {
        let Some((_, after)) = rest.split_once(')') else {
            break;
        };
        text = format!("{before}{after}");
    }
    escape(&text)
}

/// Reports an error on stderr.
pub fn complain(error: &anyhow::Error) {
    let _ = writeln!(io::stderr(), "connect4: {}", describe(error));
}
