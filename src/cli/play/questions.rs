//! Questions that are asked until they get a good answer.

use std::io;
use std::path::PathBuf;

use crate::system::console::{Console, Stop};
use crate::system::escape::is_control;
use crate::system::files;

/// Asks until `parse` accepts the answer.
pub fn ask_until<T>(
    console: &mut Console,
    prompt: &str,
    parse: &dyn Fn(&str) -> Result<T, String>,
) -> Result<T, Stop> {
    loop {
        let answer = console.ask(prompt)?;
        match parse(&answer) {
            Ok(value) => return Ok(value),
            Err(_) if is_quit(&answer) => return Err(Stop::Left),
            Err(reason) => refuse(console, &reason)?,
        }
    }
}

/// Asks a question whose empty answer stands for `default`.
pub fn ask<T>(
    console: &mut Console,
    question: &str,
    default: &str,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<T, Stop> {
    let or_default = |answer: &str| parse(if answer.is_empty() { default } else { answer });
    ask_until(console, &format!("{question} [{default}] "), &or_default)
}

pub fn refuse(console: &mut Console, reason: &str) -> io::Result<()> {
    console.say(format_args!("Sorry, {reason}."))
}

pub fn is_quit(answer: &str) -> bool {
    ["quit", "exit"]
        .iter()
        .any(|word| answer.eq_ignore_ascii_case(word))
}

pub fn yes_or_no(answer: &str) -> Result<bool, String> {
    match answer.to_ascii_lowercase().as_str() {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => Err("please answer yes or no".into()),
    }
}

/// Asks for a file name. An empty one cancels.
pub fn ask_path(console: &mut Console, question: &str) -> Result<Option<PathBuf>, Stop> {
    loop {
        let answer = console.ask(format_args!("{question} (Enter cancels) "))?;
        if !answer.contains(is_control) {
            return Ok(Some(files::typed_path(&answer)).filter(|path| !path.as_os_str().is_empty()));
        }
        refuse(console, "a file name cannot hold control characters")?;
    }
}
