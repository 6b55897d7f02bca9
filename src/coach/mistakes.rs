//! Finding mistakes: moves that let a win slip, or let one in, when another column did better.

use super::forcing;
use super::oracle::Oracle;
use super::swings::Swings;
use super::theme::Theme;
use super::verdict::{Fate, Goal};
use super::win::{Reason, SIGHT, Win};
use crate::board::{Color, Outcome};
use crate::game::Game;
use crate::game::grid::Cell;

/// A game on a large board can last thousands of moves. This many are looked at, from the end.
pub const MOST_MOVES: usize = 200;

/// A wide board can offer dozens of better columns, and a few make the point.
const MOST_BETTER: usize = 9;

/// In a lost game, walking into a trap is a mistake only if another column lasts more than this
/// many moves longer.
const MARGIN: usize = 1;

pub struct Mistake {
    /// The game up to the move.
    pub before: Game,
    pub column: usize,
    pub fault: Fault,
    /// The win that was missed, or allowed.
    pub win: Win,
    /// The player's fate before the move and after it, if they are known.
    pub fates: Option<[Fate; 2]>,
    /// What the better columns do, and the move did not.
    pub goal: Goal,
    /// Never empty.
    pub better: Vec<usize>,
    /// In a game that was lost already, the number of the move that lost it.
    pub lost_at: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Missed,
    Allowed,
}

pub struct Findings {
    pub mistakes: Vec<Mistake>,
    pub swings: Swings,
    /// Up to this move the solver could not see to the end, so only forcing wins were looked for.
    pub guessed_until: Option<usize>,
}

/// The mistakes of one player or of both, [ranked](rank), and otherwise the last first.
pub fn find(game: &Game, only: Option<Color>, oracle: &mut Oracle) -> Findings {
    let mut guessed_until = None;
    let mut mistakes = Vec::new();
    let mut swings = Swings(vec![None; game.moves().len() + 1]);
    let mut before = game.clone();
    // Working back from the end, each search finds the line that was played already in the table.
    for (index, &Cell { column, .. }) in game.moves().iter().enumerate().rev().take(MOST_MOVES) {
        before.rewind(index);
        if only.is_none_or(|player| player == before.turn()) {
            let fates = oracle.fates(&before, column);
            for (moves, fate) in (index..).zip(fates.into_iter().flatten()) {
                swings.note(moves, before.turn(), fate);
            }
            mistakes.extend(Mistake::of(&before, column, fates, oracle));
        }
        guessed_until = guessed_until.or(oracle.is_spent().then_some(index + 1));
    }
    // The computer may have had the first move or the last.
    for end in [&before, game] {
        let fate = match end.outcome() {
            Some(Outcome::Winner(_)) => Some(Fate::Loss),
            Some(Outcome::Draw) => Some(Fate::Draw),
            None => oracle.fate(end),
        };
        if let Some(fate) = fate {
            swings.note(end.moves().len(), end.turn(), fate);
        }
    }
    rank(&mut mistakes, game.winner());
    for mistake in &mut mistakes {
        mistake.follow(game);
        mistake.lost_at = swings
            .last_swing(mistake.number())
            .filter(|_| mistake.was_lost());
    }
    Findings {
        mistakes,
        swings,
        guessed_until,
    }
}

/// The mistakes of these players that a person could have seen, the last first. That is much quicker
/// than to [`find`] all.
pub fn find_in_sight(game: &Game, players: &[Color], oracle: &mut Oracle) -> Vec<Mistake> {
    let mut mistakes = Vec::new();
    let mut before = game.clone();
    for (index, &Cell { column, .. }) in game.moves().iter().enumerate().rev().take(MOST_MOVES) {
        before.rewind(index);
        let mut has_short_win = |game: &Game| Win::in_sight(game, oracle).is_some();
        if players.contains(&before.turn())
            && (has_short_win(&before) || has_short_win(&before.after(column)))
        {
            let fates = oracle.fates(&before, column);
            mistakes.extend(Mistake::of(&before, column, fates, oracle));
        }
    }
    mistakes.retain(|mistake| mistake.win.is_in_sight());
    for mistake in &mut mistakes {
        mistake.follow(game);
    }
    mistakes
}

/// Puts first the mistakes that a person could have seen, and then a loser's. A block that would
/// only have put off the end by a move gives way to the mistake that led to it.
pub fn rank(mistakes: &mut [Mistake], winner: Option<Color>) {
    mistakes.sort_by_key(|it| {
        let by_winner = winner == Some(it.before.turn());
        (
            !it.win.is_in_sight(),
            by_winner,
            it.goal == Goal::Outlast(1),
        )
    });
}

impl Mistake {
    /// What is wrong with playing in `column`, if anything.
    fn of(
        game: &Game,
        column: usize,
        fates: Option<[Fate; 2]>,
        oracle: &mut Oracle,
    ) -> Option<Mistake> {
        let next = game.after(column);
        if next.winner().is_some() {
            return None;
        }
        let swing = swing(fates);
        let meets = |column, goal, oracle: &mut Oracle| {
            meets(game, column, goal, fates.map(|it| it[0]), oracle) == Some(true)
        };
        let missed = Win::in_sight(game, oracle).filter(|win| match win.moves {
            Some(1) => true,
            Some(2) => !meets(column, Goal::WinWithin(SIGHT), oracle),
            // A longer win can wait, as long as the game stays won.
            _ => swing.is_some(),
        });
        let allowed = Win::in_sight(&next, oracle);
        // If the game is thrown away in both ways, the shorter one is the lesson.
        let is_outdone = |own: &Win| allowed.as_ref().is_some_and(|it| it.moves < own.moves);
        let missed = missed.filter(|own| swing.is_none() || !is_outdone(own));

        let mut columns = game.board().open_columns();
        columns.sort_by_key(|other| other.abs_diff(column));
        let mut can_meet = |goal| columns.iter().any(|&other| meets(other, goal, oracle));
        let (fault, goal, win) = match (missed, allowed, swing) {
            (Some(win), ..) => (Fault::Missed, Goal::WinWithin(win.moves?), win),
            (_, Some(win), Some([was, _])) => (Fault::Allowed, Goal::Keep(was), win),
            (_, Some(win), None) => match win.moves? {
                1 if !can_meet(Goal::Outlast(1 + MARGIN)) => {
                    (Fault::Allowed, Goal::Outlast(1), win)
                }
                moves => (Fault::Allowed, Goal::Outlast(moves + MARGIN), win),
            },
            (.., Some([was, Fate::Loss])) => {
                let win = Win::of_won_game(&next, oracle)?;
                (Fault::Allowed, Goal::Keep(was), win)
            }
            (.., Some([was, _])) => {
                let win = Win::of_won_game(game, oracle)?;
                (Fault::Missed, Goal::Keep(was), win)
            }
            (None, None, None) => return None,
        };

        let is_better = |&other: &usize| other != column && meets(other, goal, oracle);
        let mut better = Vec::from_iter(columns.into_iter().filter(is_better).take(MOST_BETTER));
        better.sort();
        (!better.is_empty()).then(|| Mistake {
            before: game.clone(),
            column,
            fault,
            win,
            fates,
            goal,
            better,
            lost_at: None,
        })
    }

    /// Moves count from 1.
    pub fn number(&self) -> usize {
        self.before.moves().len() + 1
    }

    /// Whether the game is known to have been lost before the move.
    pub fn was_lost(&self) -> bool {
        matches!(self.fates, Some([Fate::Loss, _]))
    }

    /// What a person could have seen here, if that has a name.
    pub fn theme(&self) -> Option<Theme> {
        match (self.fault, self.win.reason?) {
            // To play under a threat is no missed block.
            (Fault::Allowed, Reason::Four) => {
                (self.win.line[0].column != self.column).then_some(Theme::Block)
            }
            (_, reason) => Some(Theme::of_win(reason)),
        }
    }

    /// If the opponent went on to win as quickly by another trap, that is the win to tell of.
    fn follow(&mut self, game: &Game) {
        let rest = Vec::from_iter(game.played_columns().skip(self.number()));
        if self.fault == Fault::Allowed
            && game.winner() == Some(self.win.winner)
            && rest.len() == self.win.line.len()
        {
            let played = Win::along(&self.before.after(self.column), &rest);
            let is_forced = matches!(played.reason, Some(Reason::Trap(_) | Reason::ForcedRun(_)));
            if is_forced && played.reason != self.win.reason {
                self.win = played;
            }
        }
    }
}

/// The fates before and after a move, if the move is known to have changed them.
pub(super) fn swing(fates: Option<[Fate; 2]>) -> Option<[Fate; 2]> {
    fates.filter(|[was, is]| was != is)
}

/// In a position whose `fate` the oracle could not tell, only forcing wins count.
pub(super) fn meets(
    game: &Game,
    column: usize,
    goal: Goal,
    fate: Option<Fate>,
    oracle: &mut Oracle,
) -> Option<bool> {
    oracle
        .meets(game, column, goal)
        .or_else(|| match (goal, fate) {
            (Goal::WinWithin(moves), None) => Some(forcing::win_by(game, column, moves).is_some()),
            (Goal::Outlast(moves), None) => {
                Some(forcing::win(&game.after(column), moves).is_none())
            }
            _ => None,
        })
}
