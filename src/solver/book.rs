//! The opening book: exact scores that were worked out in advance.
//!
//! A book is a list of 7-byte entries in ascending order, with no header. Each is the big-endian
//! number `key * 128 + score + 64`, where `key` is the [`Position::key`] of the
//! [`Position::canonical`] form.

use std::collections::BTreeMap;

use super::position::{Position, Score};

const SCORE_BITS: u32 = 7;
const SCORE_OFFSET: Score = 64;

type Entry = [u8; 7];

#[derive(Clone, Copy)]
pub struct Book<'a> {
    entries: &'a [Entry],
}

impl<'a> Book<'a> {
    pub const EMPTY: Book<'static> = Book { entries: &[] };

    /// The book in the binary. It is searched where it lies, so it costs nothing until it is used.
    pub fn embedded() -> Book<'static> {
        static BYTES: &[u8] = include_bytes!("book.bin");
        Book::new(BYTES)
    }

    pub fn new(bytes: &'a [u8]) -> Self {
        Book {
            entries: bytes.as_chunks().0,
        }
    }

    /// The bytes of a book with these scores, each under its canonical key.
    pub fn encode(scores: &BTreeMap<u64, Score>) -> Vec<u8> {
        let entry = |(key, score): (&u64, &Score)| {
            let [_, entry @ ..] = (key << SCORE_BITS | (score + SCORE_OFFSET) as u64).to_be_bytes();
            entry
        };
        scores.iter().flat_map(entry).collect()
    }

    pub fn get(self, position: Position) -> Option<Score> {
        let key = position.canonical().key();
        let index = self
            .entries
            .binary_search_by_key(&key, |entry| decode(entry).0)
            .ok()?;
        Some(decode(&self.entries[index]).1)
    }
}

fn decode(entry: &Entry) -> (u64, Score) {
    let number = entry
        .iter()
        .fold(0, |number, &byte| number << 8 | u64::from(byte));
    (
        number >> SCORE_BITS,
        (number % (1 << SCORE_BITS)) as Score - SCORE_OFFSET,
    )
}
