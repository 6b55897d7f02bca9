//! Null-window alpha-beta search.

use std::hint::select_unpredictable as select;

use super::bits::{self, Bits};
use super::moves::{Moves, SLOTS, Slots};
use super::position::{MAX_SCORE, Position, Score};
use super::table::{Bounds, Table};

/// Up to this many moves, mirror images share a table entry. Later they meet too seldom to pay.
const MIRROR_LIMIT: i32 = 10;

pub struct Search {
    table: Table,
    nodes: u64,
}

/// A position whose mover cannot win at once, and has a move that does not lose at once.
#[derive(Clone, Copy)]
struct Node {
    position: Position,
    /// The opponent's threats.
    danger: Bits,
}

impl Search {
    pub fn new(table_bytes: usize) -> Search {
        Search {
            table: Table::new(table_bytes),
            nodes: 0,
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The exact score, found by halving the range that it can lie in.
    pub fn score(&mut self, position: Position) -> Score {
        let (mut low, mut high) = (position.quickest_loss(), position.quickest_win());
        while low < high {
            // Questions about quick wins and losses are cheap, so lean toward the extremes.
            // Those about slow ones cost as much as asking who wins, which tells more.
            let split = match low + (high - low) / 2 {
                _ if high - low <= 5 => 0.clamp(low, high - 1),
                middle @ ..=0 => middle.min(low / 2),
                middle => middle.max(high / 2),
            };
            match self.bound(position, split + 1) {
                bound if bound > split => low = bound,
                bound => high = bound,
            }
        }
        low
    }

    /// Settles whether the score reaches `target`. A result of `target` or more is a lower bound
    /// on the score, and a smaller result is an upper bound.
    pub fn bound(&mut self, position: Position, target: Score) -> Score {
        let danger = bits::threats(position.waiter, position.empty());
        if bits::threats(position.mover, bits::playable(position.filled())) != 0 {
            position.quickest_win()
        } else if bits::safe_moves(position.filled(), danger) == 0 {
            position.quickest_loss()
        } else {
            self.visit_fastest(Node { position, danger }, target)
        }
    }

    fn visit_fastest(&mut self, node: Node, target: Score) -> Score {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
        {
            // SAFETY: the function is safe code that needs only the features just detected.
            #[expect(unsafe_code)]
            return unsafe { self.visit_avx2(node, target) };
        }
        self.visit_portable(node, target)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    fn visit_avx2(&mut self, node: Node, target: Score) -> Score {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        let prefetch = |address| _mm_prefetch::<_MM_HINT_T0>(address);
        self.visit(node, target, prefetch, |search, child, target| {
            search.visit_avx2(child, target)
        })
    }

    fn visit_portable(&mut self, node: Node, target: Score) -> Score {
        self.visit(node, target, |_| (), Self::visit_portable)
    }

    /// One node of [`Self::bound`], with the cheapest ways to settle it first.
    /// `descend` is this same function, compiled for the same processor.
    #[inline(always)]
    fn visit(
        &mut self,
        Node { position, danger }: Node,
        target: Score,
        prefetch: impl Fn(*const i8),
        descend: impl Fn(&mut Self, Node, Score) -> Score,
    ) -> Score {
        let (played, nodes_before) = (position.moves_played(), self.nodes);
        self.nodes += 1;

        // Neither player's next disc can win.
        let floor = (position.quickest_loss() + 1).min(0);
        if floor >= target {
            return floor;
        }
        let has_lines = bits::fours(position.mover | position.empty()) != 0;
        let ceiling = if has_lines {
            position.quickest_win() - 1
        } else {
            0
        };
        if ceiling < target {
            return ceiling;
        }

        // The children's entries are on their way from memory while the moves are examined.
        let mut moves = Moves::new(bits::safe_moves(position.filled(), danger));
        let mut keys = [0; SLOTS];
        for (key, &cell) in keys.iter_mut().zip(&moves.cells).take(moves.count) {
            *key = table_key(position.after(cell), played + 1);
            prefetch(self.table.address(*key));
        }
        let floor = moves.examine(position);
        if floor >= target {
            return floor;
        }
        // A win with the disc after next would have shown in that floor.
        let ceiling = (position.quickest_win() - 2).max(0);
        if ceiling < target {
            return ceiling;
        }

        let mut best = -MAX_SCORE;
        let mut unsettled: Slots = 0;
        for (slot, &key) in keys.iter().enumerate().take(moves.count) {
            let known = self.table.get(key);
            if -known.high >= target {
                return -known.high;
            }
            let falls_short = -known.low < target;
            best = best.max(select(falls_short, -known.low, -MAX_SCORE));
            unsettled |= Slots::from(!falls_short) << slot;
        }

        if unsettled.count_ones() > 1 {
            moves.rate(position, danger);
        }
        while best < target && unsettled != 0 {
            let slot = moves.best_rated(unsettled);
            unsettled ^= 1 << slot;
            let child = Node {
                position: position.after(moves.cells[slot]),
                danger: moves.threats[slot],
            };
            best = best.max(-descend(self, child, 1 - target));
        }

        let (low, high) = if best >= target {
            (best, MAX_SCORE)
        } else {
            (-MAX_SCORE, best)
        };
        let (key, nodes) = (table_key(position, played), self.nodes - nodes_before);
        self.table.put(key, Bounds { low, high }, nodes);
        best
    }
}

#[inline(always)]
fn table_key(position: Position, played: i32) -> u64 {
    if played <= MIRROR_LIMIT {
        return position.canonical().key();
    }
    position.key()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_portable_search_is_the_same_search() {
        let position: Position = "4444412662".parse().unwrap();
        let node = Node {
            position,
            danger: bits::threats(position.waiter, position.empty()),
        };
        let (mut portable, mut fastest) = (Search::new(1 << 16), Search::new(1 << 16));
        assert_eq!(
            portable.visit_portable(node, 1),
            fastest.visit_fastest(node, 1)
        );
        assert_eq!(portable.nodes, fastest.nodes);
        assert!(portable.nodes > 1000);
    }
}
