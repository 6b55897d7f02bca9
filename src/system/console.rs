//! Saying and asking, for both games: echo, flushing and end of input.

use std::fmt::{Arguments, Display};
use std::io::{self, BufWriter, Read, Write};

use super::escape::escape;
use super::lines::Lines;

/// Whether each answer is printed after its prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Echo {
    /// Print it, so that a piped game reads as it would on a terminal.
    On,
    /// Leave that to the terminal.
    Off,
}

/// Why a dialogue stopped before its last line.
#[derive(Debug)]
pub enum Stop {
    /// The players asked to leave, or their input ended.
    Left,
    Failed(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Stop::Failed(error)
    }
}

pub struct Console<'a> {
    lines: Lines<Streams<'a>>,
    warnings: &'a mut dyn Write,
    echo: Echo,
    /// Rewrites what is said, to suit the screen.
    pub layout: Option<fn(&str) -> String>,
}

/// Input that flushes the output before each read. A prompt is then always visible while we wait,
/// and a piped script costs one write a buffer, not one a line.
struct Streams<'a> {
    input: &'a mut dyn Read,
    output: BufWriter<&'a mut dyn Write>,
}

impl Read for Streams<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.output.flush().map_err(cannot_write)?;
        self.input
            .read(buffer)
            .map_err(|error| explain("cannot read the input", &error))
    }
}

impl<'a> Console<'a> {
    pub fn new(
        input: &'a mut dyn Read,
        output: &'a mut dyn Write,
        warnings: &'a mut dyn Write,
        echo: Echo,
    ) -> Self {
        let output = BufWriter::with_capacity(64 * 1024, output);
        Console {
            lines: Lines::new(Streams { input, output }),
            warnings,
            echo,
            layout: None,
        }
    }

    /// Prints a line.
    pub fn say(&mut self, line: impl Display) -> io::Result<()> {
        self.write(format_args!("{line}\n"))
    }

    /// Prints a line that is no part of the transcript.
    pub fn warn(&mut self, line: impl Display) -> io::Result<()> {
        self.flush()?;
        // The game goes on even if nobody can hear the warning.
        let _ = writeln!(self.warnings, "{line}");
        Ok(())
    }

    /// Prints a prompt, and returns the answer without the spaces around it.
    pub fn ask(&mut self, prompt: impl Display) -> Result<String, Stop> {
        self.write(format_args!("{prompt}"))?;
        let Some(line) = self.lines.next().transpose()? else {
            self.say("")?;
            return Err(Stop::Left);
        };
        let answer = line.trim();
        if self.echo == Echo::On {
            self.say(escape(answer))?;
        }
        Ok(answer.to_owned())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.lines.source().output.flush().map_err(cannot_write)
    }

    fn write(&mut self, text: Arguments) -> io::Result<()> {
        let output = &mut self.lines.source().output;
        match self.layout {
            Some(layout) => output.write_all(layout(&text.to_string()).as_bytes()),
            None => output.write_fmt(text),
        }
        .map_err(cannot_write)
    }
}

/// Reads an answer as a whole number of any length, with an optional sign.
///
/// Callers only compare it with a small range that starts at 1, so it is clamped to `usize`.
pub fn parse_number(text: &str) -> Option<usize> {
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Some(if text.starts_with('-') {
        0
    } else {
        digits.parse().unwrap_or(usize::MAX)
    })
}

/// Names the stream in a write error, and keeps its kind.
pub fn cannot_write(error: io::Error) -> io::Error {
    explain("cannot write the output", &error)
}

fn explain(what: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{what}: {error}"))
}
