//! Commands that a student can paste: for PowerShell on Windows, and for a POSIX shell elsewhere.

use crate::grading::program::Program;
use crate::system::escape::{escape, is_control};

/// A command that feeds `input` to the program.
pub fn pipeline(input: &[String], program: &Program) -> String {
    let command = [&program.name]
        .into_iter()
        .chain(&program.arguments)
        .map(|word| word.to_string_lossy().into_owned());
    let command = words(&Vec::from_iter(command));
    if cfg!(windows) {
        format!("echo {} | & {command}", words(input))
    } else {
        format!("printf '%s\\n' {} | {command}", words(input))
    }
}

pub fn words(words: &[String]) -> String {
    Vec::from_iter(words.iter().map(|word| quote(word))).join(" ")
}

pub fn quote(word: &str) -> String {
    if !word.is_empty()
        && word
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "_-./:+".contains(c))
    {
        word.to_owned()
    } else if cfg!(windows) {
        format!("'{}'", escape(word).replace('\'', "''"))
    } else if word.contains(is_control) {
        format!("$'{}'", word.as_bytes().escape_ascii())
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
