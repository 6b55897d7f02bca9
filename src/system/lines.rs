//! Bytes into lines of text.

use std::io::{self, ErrorKind, Read};

use encoding_rs::{Decoder, UTF_8};

const LINE_LIMIT_KIB: usize = 64;

/// The lines of UTF-8 text, or of UTF-16 text with a byte order mark, ended by LF, CRLF or CR.
///
/// A line is returned as soon as it ends: nothing here looks ahead. An error is the last item.
pub struct Lines<R> {
    input: R,
    /// None once the input has ended. On a terminal, reading again would wait for more.
    decoder: Option<Decoder>,
    text: String,
    /// Where the next line starts in `text`.
    start: usize,
    after_cr: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Lines {
            input,
            decoder: Some(UTF_8.new_decoder()),
            text: String::new(),
            start: 0,
            after_cr: false,
        }
    }

    pub fn source(&mut self) -> &mut R {
        &mut self.input
    }

    fn read_line(&mut self) -> io::Result<Option<String>> {
        let mut line = String::new();
        loop {
            while self.start < self.text.len() {
                let rest = &self.text[self.start..];
                if std::mem::take(&mut self.after_cr) && rest.starts_with('\n') {
                    self.start += 1;
                    continue;
                }
                let end = rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
                line.push_str(&rest[..end.unwrap_or(rest.len())]);
                check_length(&line)?;
                self.start += end.map_or(rest.len(), |end| end + 1);
                if let Some(end) = end {
                    self.after_cr = rest.as_bytes()[end] == b'\r';
                    return Ok(Some(line));
                }
            }
            let Some(decoder) = &mut self.decoder else {
                return Ok(Some(line).filter(|line| !line.is_empty()));
            };
            let mut bytes = [0; 8192];
            let length = match self.input.read(&mut bytes) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                length => length?,
            };
            let room = decoder.max_utf8_buffer_length(length).unwrap_or_default();
            (self.text, self.start) = (String::with_capacity(room), 0);
            let _ = decoder.decode_to_string(&bytes[..length], &mut self.text, length == 0);
            if length == 0 {
                self.decoder = None;
            }
        }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.read_line();
        if line.is_err() {
            (self.decoder, self.start) = (None, self.text.len());
        }
        line.transpose()
    }
}

pub fn check_length(line: &str) -> io::Result<()> {
    // An invalid byte counts as one, though its replacement takes three.
    let padding = || 2 * line.matches(char::REPLACEMENT_CHARACTER).count();
    let limit = LINE_LIMIT_KIB * 1024;
    if line.len() <= limit || line.len() - padding() <= limit {
        return Ok(());
    }
    let cause = format!("a line is longer than the limit of {LINE_LIMIT_KIB} KiB");
    Err(io::Error::new(ErrorKind::InvalidData, cause))
}
