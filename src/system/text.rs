//! Text from outside: reading it in any encoding and line ending, and showing it safely.

use std::io::{self, BufReader, ErrorKind, Read, Write};

/// The longest line, in bytes of UTF-8.
const LINE_LIMIT: usize = 64 * 1024;

#[derive(Clone, Copy)]
enum Encoding {
    /// UTF-8, unless the first bytes turn out to be a byte order mark.
    Undecided,
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

/// The lines of UTF-8 text, or of UTF-16 text with a byte order mark, ended by LF, CRLF or CR.
///
/// A line is returned as soon as it ends: nothing here looks ahead. An error is the last item.
pub struct Lines<R> {
    input: BufReader<R>,
    encoding: Encoding,
    after_cr: bool,
    ended: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Lines {
            input: BufReader::new(input),
            encoding: Encoding::Undecided,
            after_cr: false,
            ended: false,
        }
    }

    pub fn source(&mut self) -> &mut R {
        self.input.get_mut()
    }

    fn read_line(&mut self) -> io::Result<Option<String>> {
        let mut units = Vec::new();
        let mut length = 0;
        loop {
            let Some(unit) = self.read_unit()? else {
                // On a terminal, reading again after the end would wait for more.
                self.ended = true;
                return Ok((!units.is_empty()).then(|| self.decode(&units)));
            };
            let after_cr = std::mem::replace(&mut self.after_cr, unit == u16::from(b'\r'));
            match u8::try_from(unit) {
                Ok(b'\n') if after_cr => continue,
                Ok(b'\n' | b'\r') => return Ok(Some(self.decode(&units))),
                _ => units.push(unit),
            }
            length += self.utf8_length(unit);
            if length > LINE_LIMIT {
                let cause = format!(
                    "a line is longer than the limit of {} KiB",
                    LINE_LIMIT / 1024
                );
                return Err(io::Error::new(ErrorKind::InvalidData, cause));
            }
            if let (Encoding::Undecided, Some(marked)) = (self.encoding, byte_order_mark(&units)) {
                (self.encoding, length) = (marked, 0);
                units.clear();
            }
        }
    }

    /// A byte of UTF-8 or a code unit of UTF-16.
    fn read_unit(&mut self) -> io::Result<Option<u16>> {
        let mut bytes = self.input.by_ref().bytes();
        let Some(first) = bytes.next().transpose()? else {
            return Ok(None);
        };
        Ok(Some(match self.encoding {
            Encoding::Utf16(join) => match bytes.next().transpose()? {
                Some(second) => join([first, second]),
                None => char::REPLACEMENT_CHARACTER as u16,
            },
            _ => first.into(),
        }))
    }

    fn utf8_length(&self, unit: u16) -> usize {
        match self.encoding {
            // A surrogate is half of a four-byte character.
            Encoding::Utf16(_) => char::from_u32(unit.into()).map_or(2, char::len_utf8),
            _ => 1,
        }
    }

    fn decode(&mut self, units: &[u16]) -> String {
        if let Encoding::Utf16(_) = self.encoding {
            return String::from_utf16_lossy(units);
        }
        self.encoding = Encoding::Utf8;
        String::from_utf8_lossy(&units.iter().map(|&unit| unit as u8).collect::<Vec<_>>())
            .into_owned()
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let line = self.read_line().transpose();
        self.ended |= !matches!(line, Some(Ok(_)));
        line
    }
}

fn byte_order_mark(bytes: &[u16]) -> Option<Encoding> {
    match bytes {
        [0xEF, 0xBB, 0xBF] => Some(Encoding::Utf8),
        [0xFF, 0xFE] => Some(Encoding::Utf16(u16::from_le_bytes)),
        [0xFE, 0xFF] => Some(Encoding::Utf16(u16::from_be_bytes)),
        _ => None,
    }
}

/// Whether a terminal would obey this character, or reorder the line for it, and not just show it.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// The text with each control code spelled out, as in `\t` or `\u{1b}`.
pub fn escape(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_control(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// An error and its causes, on one line that is safe to print.
pub fn describe(error: &anyhow::Error) -> String {
    escape(&format!("{error:#}"))
}

/// Reports an error on stderr.
pub fn complain(error: &anyhow::Error) {
    let _ = writeln!(io::stderr(), "connect4: {}", describe(error));
}

/// A count with its noun, as in `1 move` and `2 moves`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
