//! Null-window alpha-beta search.

use super::bits::{self, Bits};
use super::claims::Claims;
use super::follow_up::Side;
use super::history::History;
use super::memory::Memory;
use super::moves::{Moves, Node, Slots};
use super::position::{MAX_SCORE, Position, Score};
use super::table::Bounds;

/// Up to this many moves, threads claim what they search. Later it is over too soon to matter.
const CLAIM_LIMIT: i32 = 20;

/// How many nodes pass between chances to give up. It is a power of two.
const STRETCH: u64 = 1 << 8;

/// One thread's work on one question.
pub struct Search<'a> {
    memory: Memory<'a>,
    /// Shared with the other threads on the same question, if there are any.
    claims: Option<&'a Claims>,
    /// The positions that this thread has claimed, each with its target.
    claimed: Vec<(Position, Score)>,
    /// Is told the number of nodes so far.
    give_up: &'a dyn Fn(u64) -> bool,
    history: History,
    nodes: u64,
}

impl<'a> Search<'a> {
    pub fn new(
        memory: Memory<'a>,
        claims: Option<&'a Claims>,
        give_up: &'a dyn Fn(u64) -> bool,
    ) -> Self {
        Search {
            memory,
            claims,
            claimed: Vec::new(),
            give_up,
            history: History::new(),
            nodes: 0,
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Settles whether the score reaches `target`, unless it gives up. A result of `target` or more
    /// is a lower bound on the score, and a smaller result is an upper bound.
    pub fn bound(&mut self, position: Position, target: Score) -> Option<Score> {
        let danger = bits::threats(position.waiter, position.empty());
        if bits::threats(position.mover, bits::playable(position.filled())) != 0 {
            Some(position.quickest_win())
        } else if bits::safe_moves(position.filled(), danger) == 0 {
            Some(position.quickest_loss())
        } else {
            let node = Node {
                position,
                danger,
                last: 0,
            };
            #[cfg(target_arch = "x86_64")]
            if has_avx2() {
                // SAFETY: the features that it needs have just been detected.
                #[expect(unsafe_code)]
                return unsafe { self.visit_avx2(node, target) };
            }
            self.visit_portable(node, target)
        }
    }

    /// # Safety
    ///
    /// The processor must pass [`has_avx2`].
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    #[expect(unsafe_code)]
    unsafe fn visit_avx2(&mut self, node: Node, target: Score) -> Option<Score> {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: a prefetch is a hint, and reads nothing.
        #[allow(unused_unsafe, reason = "older compilers need it")]
        let prefetch = |address| unsafe { _mm_prefetch::<_MM_HINT_T0>(address) };
        // SAFETY: it runs on the same processor.
        let descend =
            |search: &mut Self, child, target| unsafe { search.visit_avx2(child, target) };
        self.visit(node, target, prefetch, descend)
    }

    fn visit_portable(&mut self, node: Node, target: Score) -> Option<Score> {
        self.visit(node, target, |_| (), Self::visit_portable)
    }

    /// Whether to give up, or to leave work that another thread has made pointless.
    #[cold]
    fn should_stop(&self) -> bool {
        let is_settled = |&(position, target)| self.memory.answer(position, target).is_some();
        (self.give_up)(self.nodes) || self.claimed.iter().any(is_settled)
    }

    /// One node of [`Self::bound`], with the cheapest ways to settle it first.
    /// `descend` is this same function, compiled for the same processor.
    #[inline(always)]
    fn visit(
        &mut self,
        node: Node,
        target: Score,
        prefetch: impl Fn(*const i8),
        descend: impl Fn(&mut Self, Node, Score) -> Option<Score>,
    ) -> Option<Score> {
        let Node {
            position,
            danger,
            last,
        } = node;
        let (played, nodes_before) = (position.moves_played(), self.nodes);
        self.nodes += 1;
        if self.nodes & (STRETCH - 1) == 0 && self.should_stop() {
            return None;
        }

        // Neither player's next disc can win.
        let floor = (position.quickest_loss() + 1).min(0);
        if floor >= target {
            return Some(floor);
        }
        let ceiling = position.quickest_win() - 1;
        if ceiling < target {
            return Some(ceiling);
        }

        let mut moves = Moves::new(bits::safe_moves(position.filled(), danger));
        let floor = moves.examine(position);
        if floor >= target {
            return Some(floor);
        }
        // A win with the disc after next would have shown in that floor.
        let ceiling = (position.quickest_win() - 2).max(0);
        if ceiling < target {
            return Some(ceiling);
        }

        let mut best = -MAX_SCORE;
        let mut unsettled: Slots = 0;
        for (slot, &cell) in moves.cells.iter().enumerate().take(moves.count) {
            let child = position.after(cell);
            // If the search goes there, its own children's entries will have arrived.
            prefetch(self.memory.children_address(child, played + 1));
            let known = self.memory.get(child, played + 1);
            if -known.high >= target {
                return Some(-known.high);
            }
            let falls_short = -known.low < target;
            best = best.max(if falls_short { -known.low } else { -MAX_SCORE });
            unsettled |= Slots::from(!falls_short) << slot;
        }

        if unsettled.count_ones() > 1 {
            moves.rate(node, target, &self.history);
        }
        let claims = self.claims.filter(|_| played <= CLAIM_LIMIT);
        let mut failed: Bits = 0;
        while unsettled != 0 {
            let slot = moves.best_rated(unsettled);
            let child = moves.child(position, slot);
            if let Some(claims) = claims {
                // Threads go down the first move together, since it is usually the only one needed.
                if failed != 0 && claims.has(child.position) && moves.postpone(slot) {
                    continue;
                }
                claims.add(child.position);
                self.claimed.push((child.position, 1 - target));
            }
            let reply = descend(self, child, 1 - target);
            if let Some(claims) = claims {
                claims.remove(child.position);
                self.claimed.pop();
            }
            let Some(reply) = reply else {
                // The stop ends here if this is the position that another thread has settled.
                return self.memory.answer(position, target);
            };
            best = best.max(-reply);
            if best >= target {
                self.history
                    .learn(Side::to_move(position), last, child.last, failed);
                break;
            }
            failed |= child.last;
            unsettled ^= 1 << slot;
        }

        let (low, high) = if best >= target {
            (best, MAX_SCORE)
        } else {
            (-MAX_SCORE, best)
        };
        let nodes = self.nodes - nodes_before;
        self.memory
            .put(position, played, Bounds { low, high }, nodes);
        Some(best)
    }
}

#[cfg(target_arch = "x86_64")]
fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[cfg(test)]
mod tests {
    use super::super::table::Table;
    use super::*;

    /// Pinned numbers hold each version to the other, on a machine that can run only one of them.
    #[test]
    fn the_portable_search_is_the_same_search() {
        let position: Position = "4444412662".parse().unwrap();
        let danger = bits::threats(position.waiter, position.empty());
        let tables = [(); 4].map(|()| Table::new(1 << 16));
        let [mut portable, mut fastest] = [0, 2].map(|index| {
            let (shared, own) = (&tables[index], &tables[index + 1]);
            Search::new(Memory { shared, own }, None, &|_| false)
        });
        let expected = (Some(-3), 7794);
        assert_eq!(
            (
                portable.visit_portable(
                    Node {
                        position,
                        danger,
                        last: 0
                    },
                    1
                ),
                portable.nodes
            ),
            expected
        );
        assert_eq!((fastest.bound(position, 1), fastest.nodes), expected);
    }
}
