//! The one list of a game's mistakes, which reviews, `retry`, puzzles and the record all use.
//!
//! A mistake turns a win into less, or a draw into a loss. Or it allows a loss that is in sight and
//! has a reason, when another column left no loss in sight.

use super::oracle::Oracle;
use super::puzzle::Puzzle;
use super::verdict::{Fate, Goal, SIGHT};
use super::win::Win;
use crate::board::Color;
use crate::game::Game;

/// A game on a large board can last thousands of moves. This many are looked at, from the end.
pub const MOST_MOVES: usize = 200;

/// A longer win teaches nothing unless it has a reason.
const MOST_WITHOUT_REASON: usize = 3;

pub struct Mistake {
    /// The game before the move, and the columns that do better.
    pub puzzle: Puzzle,
    pub column: usize,
    /// The player's fate before the move and after it, if the move is known to have changed it.
    pub swing: Option<[Fate; 2]>,
}

pub struct Findings {
    /// Those with a lesson come first: a loser's, then those that changed the result, then the latest.
    pub mistakes: Vec<Mistake>,
    /// Up to this move the solver could not see to the end, so only forcing wins were looked for.
    pub guessed_until: Option<usize>,
}

/// The mistakes of one player or of both.
pub fn find(game: &Game, only: Option<Color>, oracle: &mut Oracle) -> Findings {
    let (mut before, mut mistakes, mut guessed_until) = (game.clone(), Vec::new(), None);
    // Working back from the end, each search finds the line that was played already in the table.
    for (index, cell) in game.moves().iter().enumerate().rev().take(MOST_MOVES) {
        before.rewind(index);
        if only.is_none_or(|player| player == before.turn()) {
            mistakes.extend(Mistake::of(&before, cell.column, oracle));
        }
        guessed_until = guessed_until.or(oracle.is_spent().then_some(index + 1));
    }
    mistakes.sort_by_key(|mistake| {
        let is_winners = game.winner() == Some(mistake.player());
        (!mistake.has_lesson(), is_winners, mistake.swing.is_none())
    });
    Findings {
        mistakes,
        guessed_until,
    }
}

impl Mistake {
    /// What is wrong with playing in `column`, if anything.
    fn of(game: &Game, column: usize, oracle: &mut Oracle) -> Option<Mistake> {
        let next = game.after(column);
        if next.outcome().is_some() {
            return None;
        }
        let fates = oracle.fates(game, column);
        let swing = fates.filter(|[was, is]| was != is);
        // Where the solver cannot tell, a win that goes out of sight counts as thrown away.
        let may_miss = swing.is_some()
            || (fates.is_none()
                && oracle.meets(game, column, Goal::WinWithin(SIGHT)) == Some(false));
        let is_clear = |win: &Win| win.reason.is_some() || win.moves() <= MOST_WITHOUT_REASON;
        let mut clear_win = |game| Win::in_sight(game, oracle).filter(is_clear);
        let (missed, allowed) = (
            may_miss.then(|| clear_win(game)).flatten(),
            clear_win(&next),
        );
        // If the game is thrown away in both ways, the shorter win is the lesson. A four always is.
        let is_first = |own: &Win| {
            allowed
                .iter()
                .all(|other| own.moves() < other.moves().max(2))
        };
        let missed = missed.filter(is_first);
        let (goal, win) = match (missed, swing) {
            (Some(win), _) => (Goal::WinWithin(win.moves()), Some(win)),
            (None, Some([was, _])) => (Goal::Keep(was), allowed),
            (None, None) => (
                Goal::Escape,
                Some(allowed.filter(|win| win.reason.is_some())?),
            ),
        };
        Some(Mistake {
            puzzle: Puzzle::new(game, goal, win, oracle)?,
            column,
            swing,
        })
    }

    /// Moves count from 1.
    pub fn number(&self) -> usize {
        self.puzzle.game.moves().len() + 1
    }

    pub fn player(&self) -> Color {
        self.puzzle.game.turn()
    }

    /// Whether a person could have seen it.
    pub fn has_lesson(&self) -> bool {
        self.puzzle.win.is_some()
    }

    /// Whether both overlook the same win, as when a threat stays open for several moves.
    pub fn repeats(&self, other: &Mistake) -> bool {
        let start = |mistake: &Mistake| {
            mistake
                .puzzle
                .win
                .as_ref()
                .map(|win| (win.line[0], win.reason))
        };
        self.player() == other.player() && self.has_lesson() && start(self) == start(other)
    }
}
