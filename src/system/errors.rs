//! Errors, put into words that are safe to print.

use std::io::{self, Write};

use super::escape::escape;

/// An error and its causes, on one line.
pub fn describe(error: &anyhow::Error) -> String {
    escape(&format!("{error:#}"))
}

/// Reports an error on stderr.
pub fn complain(error: &anyhow::Error) {
    let _ = writeln!(io::stderr(), "connect4: {}", describe(error));
}
