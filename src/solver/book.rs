//! The opening book of the 6x7 board: exact scores that were worked out in advance.
//!
//! A book is a list of 7-byte entries in ascending order, with no header. Each is the big-endian
//! number `key * 128 + score + 64`, where `key` is the [`Position::canonical_key`].
//!
//! The embedded book holds every position of up to 8 moves that a game can reach. It also holds,
//! with their children, the slowest of the positions of up to 14 moves that `perfect` can meet.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::discs::{Discs, Score};
use super::position::Position;
use super::shape::Shape;

const SCORE_BITS: u32 = 7;
const SCORE_OFFSET: Score = 64;
const ENTRY_BYTES: usize = 7;

#[derive(Clone, Copy)]
pub struct Book {
    bytes: &'static [u8],
}

impl Book {
    pub const EMPTY: Book = Book { bytes: &[] };

    /// The book in the binary. It is searched where it lies, so it costs nothing until it is used.
    pub fn embedded() -> Book {
        static BYTES: &[u8] = include_bytes!("book.bin");
        Book { bytes: BYTES }
    }

    /// The bytes of a book with these scores, each under its canonical key.
    pub fn encode(scores: &BTreeMap<u64, Score>) -> Vec<u8> {
        let entry = |(key, score): (&u64, &Score)| {
            let [_, entry @ ..] = (key << SCORE_BITS | (score + SCORE_OFFSET) as u64).to_be_bytes();
            entry
        };
        scores.iter().flat_map(entry).collect()
    }

    /// The positions that it scores, in their canonical forms.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        (0..self.len()).map(move |index| {
            Position::default().with(Discs::from_key(self.entry(index).0, &Shape::STANDARD))
        })
    }

    pub fn get(self, position: Position) -> Option<Score> {
        let wanted = (position.shape == Shape::STANDARD).then(|| position.canonical_key())?;
        let (mut start, mut end) = (0, self.len());
        while start < end {
            let middle = (start + end) / 2;
            let (key, score) = self.entry(middle);
            match key.cmp(&wanted) {
                Ordering::Less => start = middle + 1,
                Ordering::Equal => return Some(score),
                Ordering::Greater => end = middle,
            }
        }
        None
    }

    fn len(self) -> usize {
        self.bytes.len() / ENTRY_BYTES
    }

    fn entry(self, index: usize) -> (u64, Score) {
        let number = self.bytes[index * ENTRY_BYTES..][..ENTRY_BYTES]
            .iter()
            .fold(0, |number, &byte| number << 8 | u64::from(byte));
        (
            number >> SCORE_BITS,
            (number % (1 << SCORE_BITS)) as Score - SCORE_OFFSET,
        )
    }
}
