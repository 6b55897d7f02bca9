//! The opening book of the 6x7 board: exact scores that were worked out in advance.
//!
//! It answers for every position of up to [`Book::MOVES`] moves that a game can reach. It stores
//! those with an odd number of discs and a score from -15 to 15. The others follow from their children.
//!
//! There is no header, and no key. A position is its filled cells and the order of the colours in
//! them, and of two mirror images the one with the smaller numbers is stored. Each set of filled
//! cells, in ascending order, has a block with an entry for each order of colours. An entry is 5
//! bits, from the low end of each byte: the score plus 16, or 0 if it is not stored.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::bits::{self, Bits};
use super::discs::Score;
use super::position::{Position, Successor};
use super::shape::Shape;

const SHAPE: Shape = Shape::STANDARD;
const ENTRY_BITS: usize = 5;
const OFFSET: Score = 1 << (ENTRY_BITS - 1);

const _: () = assert!(Book::MOVES % 2 == 1, "the deepest positions are stored");

/// The filled cells of each block, and the number of entries up to its end.
static BLOCKS: LazyLock<Vec<(Bits, usize)>> = LazyLock::new(|| {
    let mut blocks = Vec::new();
    add_blocks(0, SHAPE.columns(), &mut blocks);
    blocks
});

#[derive(Clone, Copy)]
pub struct Book {
    bytes: &'static [u8],
}

impl Book {
    pub const MOVES: i32 = 11;
    pub const EMPTY: Book = Book { bytes: &[] };

    /// The book in the binary. It is read where it lies, so it costs nothing until it is used.
    pub fn embedded() -> Book {
        static BYTES: &[u8] = include_bytes!("book.bin");
        Book { bytes: BYTES }
    }

    pub fn get(self, position: Position) -> Option<Score> {
        let is_opening = position.shape == SHAPE && position.moves_played() <= Book::MOVES;
        if self.bytes.is_empty() || !is_opening {
            return None;
        }
        score(self.bytes, position)
    }

    /// Every position that a game reaches in this many moves, mirror images once. Those that share
    /// most of their moves come together, so that a search of one helps the next.
    pub fn positions(moves: i32) -> Vec<Position> {
        let mut layer = vec![Position::default()];
        for _ in 0..moves {
            let mut seen = HashSet::new();
            let mut next = Vec::new();
            for position in layer {
                for column in 1..=SHAPE.columns() {
                    if let Successor::To(child) = position.play(column) {
                        next.extend(seen.insert(child.canonical_key()).then_some(child));
                    }
                }
            }
            layer = next;
        }
        layer
    }

    /// The bytes of a book, from the scores of its deepest positions.
    pub fn encode(deepest: &[(Position, Score)]) -> Vec<u8> {
        let mut bytes = vec![0; entries_of(&BLOCKS) * ENTRY_BITS / 8 + 2];
        for &(position, score) in deepest {
            store(&mut bytes, position, score);
        }
        for moves in (1..Book::MOVES).step_by(2).rev() {
            for position in Book::positions(moves) {
                if let Some(score) = score(&bytes, position) {
                    store(&mut bytes, position, score);
                }
            }
        }
        bytes
    }
}

fn score(bytes: &[u8], position: Position) -> Option<Score> {
    if let Some(bit) = first_bit(position) {
        let pair = u16::from_le_bytes([bytes[bit / 8], bytes[bit / 8 + 1]]);
        let entry = Score::from(pair >> (bit % 8)) % (2 * OFFSET);
        if entry != 0 {
            return Some(entry - OFFSET);
        }
    }
    let successors = (1..=SHAPE.columns()).map(|column| position.play(column));
    if successors.clone().any(|next| next == Successor::Wins) {
        return Some(position.quickest_win());
    }
    if position.moves_played() == Book::MOVES {
        return None;
    }
    let mut best = position.quickest_loss();
    for successor in successors {
        if let Successor::To(child) = successor {
            best = best.max(-score(bytes, child)?);
        }
    }
    Some(best)
}

/// A score that does not fit is that of a game about to end. At the full depth, it is a win at once.
fn store(bytes: &mut [u8], position: Position, score: Score) {
    if let Some(bit) = first_bit(position).filter(|_| score.abs() < OFFSET) {
        let [low, high] = (((score + OFFSET) as u16) << (bit % 8)).to_le_bytes();
        bytes[bit / 8] |= low;
        bytes[bit / 8 + 1] |= high;
    }
}

/// Where a position's entry starts, if it has one.
fn first_bit(Position { discs, .. }: Position) -> Option<usize> {
    let mirrored = (SHAPE.mirror(discs.filled()), SHAPE.mirror(discs.mover));
    let (mut filled, mover) = mirrored.min((discs.filled(), discs.mover));
    let block = BLOCKS.binary_search_by_key(&filled, |block| block.0).ok()?;
    let mut entry = entries_of(&BLOCKS[..block]);
    // The orders that come before this one are counted as in the combinatorial number system.
    let mut movers = 0;
    for place in 0..bits::count(filled) as usize {
        if mover & bits::first(filled) != 0 {
            movers += 1;
            entry += ways_to_choose(movers, place);
        }
        filled ^= bits::first(filled);
    }
    Some(entry * ENTRY_BITS)
}

/// Adds each way to fill the first `columns`, where the others hold `filled`.
fn add_blocks(filled: Bits, columns: usize, blocks: &mut Vec<(Bits, usize)>) {
    let discs = bits::count(filled) as usize;
    if columns > 0 {
        for height in 0..=SHAPE.rows().min(Book::MOVES as usize - discs) {
            let cells = ((1 << height) - 1) * bits::first(SHAPE.column(columns));
            add_blocks(filled | cells, columns - 1, blocks);
        }
    } else if discs % 2 == 1 && filled <= SHAPE.mirror(filled) {
        let entries = ways_to_choose(discs / 2, discs);
        blocks.push((filled, entries_of(blocks) + entries));
    }
}

fn entries_of(first_blocks: &[(Bits, usize)]) -> usize {
    first_blocks.last().map_or(0, |&(_, entries)| entries)
}

fn ways_to_choose(some: usize, all: usize) -> usize {
    (0..some).fold(1, |ways, chosen| {
        ways * all.saturating_sub(chosen) / (chosen + 1)
    })
}
