//! Null-window alpha-beta search.

use super::bits::Bits;
use super::claims::Claims;
use super::discs::{Discs, MAX_SCORE, Score};
use super::follow_up::Side;
use super::memory::Memory;
use super::move_history::MoveHistory;
use super::move_order::Merits;
use super::moves::{Moves, Node, Slots};
use super::shape::Shape;
use super::table::Bounds;

/// With this many cells left or more, threads claim what they search. Later it is over too soon.
const CLAIM_LIMIT: i32 = 22;

/// How many nodes pass between chances to give up. It is a power of two.
const STRETCH: u64 = 1 << 8;

/// Each of these has a copy of the search, in which the compiler makes constants of its masks.
const COMPILED: [Shape; 3] = [Shape::STANDARD, Shape::fitting(6, 6), Shape::fitting(5, 6)];
const ANY_SHAPE: usize = COMPILED.len();

/// One thread's work on one question.
pub struct Search<'a> {
    shape: &'a Shape,
    merits: &'a [Merits; 2],
    memory: Memory<'a>,
    /// Shared with the other threads on the same question, if there are any.
    claims: Option<&'a Claims>,
    /// The positions that this thread has claimed, each with its target.
    claimed: Vec<(Discs, Score)>,
    /// Says whether to give up, given the number of nodes so far.
    give_up: &'a dyn Fn(u64) -> bool,
    history: MoveHistory,
    nodes: u64,
}

impl<'a> Search<'a> {
    pub fn new(
        shape: &'a Shape,
        merits: &'a [Merits; 2],
        memory: Memory<'a>,
        claims: Option<&'a Claims>,
        give_up: &'a dyn Fn(u64) -> bool,
    ) -> Self {
        Search {
            shape,
            merits,
            memory,
            claims,
            claimed: Vec::new(),
            give_up,
            history: MoveHistory::new(),
            nodes: 0,
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Settles whether the score reaches `target`, unless it gives up. A result of `target` or more
    /// is a lower bound on the score, and a smaller result is an upper bound.
    pub fn bound(&mut self, discs: Discs, target: Score) -> Option<Score> {
        let shape = self.shape;
        let node = Node::first(discs, shape);
        if shape.threats(discs.mover, shape.playable(discs.filled())) != 0 {
            Some(discs.quickest_win(shape))
        } else if shape.safe_moves(discs.filled(), node.danger) == 0 {
            Some(discs.quickest_loss(shape))
        } else {
            match COMPILED.iter().position(|compiled| compiled == shape) {
                Some(0) => self.visit_fastest::<0>(node, target),
                Some(1) => self.visit_fastest::<1>(node, target),
                Some(2) => self.visit_fastest::<2>(node, target),
                _ => self.visit_fastest::<ANY_SHAPE>(node, target),
            }
        }
    }

    fn visit_fastest<const COPY: usize>(&mut self, node: Node, target: Score) -> Option<Score> {
        #[cfg(target_arch = "x86_64")]
        if has_avx2() {
            // SAFETY: the features that it needs have just been detected.
            #[expect(unsafe_code)]
            return unsafe { self.visit_avx2::<COPY>(node, target) };
        }
        self.visit_portable::<COPY>(node, target)
    }

    /// # Safety
    ///
    /// The processor must pass [`has_avx2`].
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    #[expect(unsafe_code)]
    unsafe fn visit_avx2<const COPY: usize>(&mut self, node: Node, target: Score) -> Option<Score> {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: a prefetch is a hint, and reads nothing.
        #[allow(unused_unsafe, reason = "older compilers need it")]
        let prefetch = |address| unsafe { _mm_prefetch::<_MM_HINT_T0>(address) };
        // SAFETY: it runs on the same processor.
        let descend =
            |search: &mut Self, child, target| unsafe { search.visit_avx2::<COPY>(child, target) };
        self.visit::<COPY>(node, target, prefetch, descend)
    }

    fn visit_portable<const COPY: usize>(&mut self, node: Node, target: Score) -> Option<Score> {
        self.visit::<COPY>(node, target, |_| (), Self::visit_portable::<COPY>)
    }

    /// Whether to give up, or to leave work that another thread has made pointless.
    #[cold]
    fn should_stop(&self) -> bool {
        let is_settled = |&(discs, target)| self.memory.answer(discs, target, self.shape).is_some();
        (self.give_up)(self.nodes) || self.claimed.iter().any(is_settled)
    }

    /// One node of [`Self::bound`], with the cheapest ways to settle it first.
    /// `descend` is this same function, compiled for the same processor.
    #[inline(always)]
    fn visit<const COPY: usize>(
        &mut self,
        node: Node,
        target: Score,
        prefetch: impl Fn(*const i8),
        descend: impl Fn(&mut Self, Node, Score) -> Option<Score>,
    ) -> Option<Score> {
        let shape = COMPILED.get(COPY).unwrap_or(self.shape);
        let discs = node.discs;
        let (played, nodes_before) = (discs.played(), self.nodes);
        self.nodes += 1;
        if self.nodes & (STRETCH - 1) == 0 && self.should_stop() {
            return None;
        }

        // Neither player's next disc can win.
        let floor = (discs.quickest_loss(shape) + 1).min(0);
        if floor >= target {
            return Some(floor);
        }
        let ceiling = discs.quickest_win(shape) - 1;
        if ceiling < target {
            return Some(ceiling);
        }

        let mut moves = Moves::new(shape.safe_moves(discs.filled(), node.danger), shape);
        let floor = moves.examine(discs, shape);
        if floor >= target {
            return Some(floor);
        }
        // A win with the mover's second disc would have raised the floor, so the best left is one
        // with the third.
        let ceiling = (discs.quickest_win(shape) - 2).max(0);
        if ceiling < target {
            return Some(ceiling);
        }

        let mut best = -MAX_SCORE;
        let mut unsettled: Slots = 0;
        for (slot, &cell) in moves.cells.iter().enumerate().take(moves.count) {
            let child = discs.after(cell);
            // If the search goes there, its own children's entries will have arrived.
            prefetch(self.memory.children_address(child, played + 1, shape));
            let known = self.memory.get(child, played + 1, shape);
            if -known.high >= target {
                return Some(-known.high);
            }
            let falls_short = -known.low < target;
            best = best.max(if falls_short { -known.low } else { -MAX_SCORE });
            unsettled |= Slots::from(!falls_short) << slot;
        }

        if unsettled.count_ones() > 1 {
            let merits = &self.merits[usize::from(target > 0)];
            moves.rate(node, merits, &self.history, shape);
        }
        let claims = self.claims.filter(|_| discs.left(shape) >= CLAIM_LIMIT);
        let mut failed: Bits = 0;
        while unsettled != 0 {
            let slot = moves.best_rated(unsettled, shape);
            let child = moves.child(discs, slot);
            if let Some(claims) = claims {
                // Threads go down the first move together, since it is usually the only one needed.
                if failed != 0 && claims.has(child.discs.key(shape)) && moves.postpone(slot) {
                    continue;
                }
                claims.add(child.discs.key(shape));
                self.claimed.push((child.discs, 1 - target));
            }
            let reply = descend(self, child, 1 - target);
            if let Some(claims) = claims {
                claims.remove(child.discs.key(shape));
                self.claimed.pop();
            }
            let Some(reply) = reply else {
                // The search below was stopped. If that is because another thread has settled this
                // position, the table has its answer. Otherwise the stop goes on upwards.
                return self.memory.answer(discs, target, shape);
            };
            best = best.max(-reply);
            if best >= target {
                let side = Side::to_move(discs, shape);
                self.history.learn(side, node.last, child.last, failed);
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
            .put(discs, played, Bounds { low, high }, nodes, shape);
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
    use super::super::{Position, table::Table};
    use super::*;

    /// The numbers are pinned, so that the copies agree even where no machine runs them all.
    #[test]
    fn every_copy_of_the_search_is_the_same_search() {
        assert_eq!(search_in_each_copy::<0>("4444412662"), [(-3, 7612); 4]);
        assert_eq!(search_in_each_copy::<1>("43342"), [(1, 16618); 4]);
        assert_eq!(search_in_each_copy::<2>("33441"), [(0, 5459); 4]);
    }

    /// The bound and the nodes, by the copies for this shape and by those for any.
    fn search_in_each_copy<const COPY: usize>(moves: &str) -> [(Score, u64); 4] {
        let Position { discs, shape } = Position::read(moves, COMPILED[COPY]).unwrap();
        let copies: [fn(&mut Search, Node) -> _; 4] = [
            |search, node| search.visit_portable::<COPY>(node, 1),
            |search, node| search.visit_fastest::<COPY>(node, 1),
            |search, node| search.visit_portable::<ANY_SHAPE>(node, 1),
            |search, node| search.visit_fastest::<ANY_SHAPE>(node, 1),
        ];
        copies.map(|visit| {
            let [shared, own] = &[(); 2].map(|()| Table::new(1 << 16, &shape));
            let merits = Merits::pair(&shape);
            let mut search = Search::new(&shape, &merits, Memory { shared, own }, None, &|_| false);
            let bound = visit(&mut search, Node::first(discs, &shape));
            (bound.unwrap(), search.nodes)
        })
    }
}
