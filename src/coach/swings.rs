//! Who was winning after each move of a game, as a strip, and where that changed for the last time.

use super::narrator::Narrator;
use super::verdict::Fate;
use crate::board::Color;

/// The strip is in groups, to make moves easy to count.
const GROUP: usize = 5;

/// Black's fate at the start and after each move, where it is known.
pub struct Swings(pub Vec<Option<Fate>>);

impl Swings {
    /// `fate` is that of `player`, once `moves` have been played.
    pub fn note(&mut self, moves: usize, player: Color, fate: Fate) {
        self.0[moves] = Some(if player == Color::Black {
            fate
        } else {
            fate.opposite()
        });
    }

    /// The last of the first `moves` that changed who was winning, unless that is not known.
    pub fn last_swing(&self, moves: usize) -> Option<usize> {
        let now = self.0[moves]?;
        let before = self.0[..moves]
            .iter()
            .rposition(|&fate| fate != Some(now))?;
        self.0[before].map(|_| before + 1)
    }
}

impl Narrator<'_> {
    /// Two lines, unless nothing is known but the end.
    pub(super) fn strip(self, Swings(fates): &Swings) -> Option<String> {
        fates[..fates.len() - 1].iter().flatten().next()?;
        let symbol = |fate: &Option<Fate>| match fate {
            Some(Fate::Win) => self.look.token(Color::Black),
            Some(Fate::Loss) => self.look.token(Color::White),
            Some(Fate::Draw) => "=".into(),
            None => "?".into(),
        };
        let groups = fates[1..]
            .chunks(GROUP)
            .map(|group| String::from_iter(group.iter().map(symbol)));
        let strip = Vec::from_iter(groups).join(" ");
        let key = match (strip.contains('='), strip.contains('?')) {
            (true, true) => " (= is a draw, ? is not known)",
            (true, false) => " (= is a draw)",
            (false, true) => " (? is not known)",
            (false, false) => "",
        };
        // A short one shares its line, which leaves a small screen room for the lesson.
        let gap = if fates.len() > 2 * GROUP { "\n  " } else { " " };
        Some(format!("Who was winning after each move{key}:{gap}{strip}"))
    }
}
