//! A mistake in words: explained, or set as a puzzle.

use super::hint::{describe, either};
use super::mistakes::{Fault, Mistake, swing};
use super::narrator::Narrator;
use super::oracle::Oracle;
use super::trap::Trap;
use super::verdict::Goal;
use super::win::{Reason, Win};
use crate::game::drawing::CellMark;
use crate::system::english::{counted, listed};

impl Narrator<'_> {
    /// A mistake in full, under the board as it was before the move.
    pub fn lesson(self, mistake: &Mistake) -> String {
        let marks = marks(mistake);
        // A later mark hides an earlier one.
        let on_top = Vec::from_iter(
            marks
                .iter()
                .filter_map(|mark| CellMark::at(&marks, mark.cell)),
        );
        let shows = |symbols: &str| on_top.iter().any(|mark| symbols.contains(mark.symbol));
        let key = [
            shows("?").then(|| "? is the move".into()),
            shows("123456789").then(|| "numbers give the line's order".into()),
            shows("*").then(|| format!("* wins for {}", self.name(mistake.win.winner))),
        ];
        format!(
            "{}\nMove {}: {} {}\n{}\nAbove, {}.",
            self.theme.draw_marked(&mistake.before, &marks),
            mistake.number(),
            self.mover(&mistake.before),
            self.fault(mistake),
            advice(mistake),
            listed(&Vec::from_iter(key.into_iter().flatten()), "and")
        )
    }

    /// A mistake in one paragraph.
    pub(super) fn brief(self, mistake: &Mistake) -> String {
        let (number, name) = (mistake.number(), self.name(mistake.before.turn()));
        format!(
            "Move {number}: {name} {} {}",
            self.fault(mistake),
            advice(mistake)
        )
    }

    /// Sets a mistake as a puzzle, without giving its answer away.
    pub fn challenge(self, mistake: &Mistake) -> String {
        let winner = self.name(mistake.win.winner);
        let task = match mistake.goal {
            Goal::WinWithin(moves) => format!("There was a win in {}", counted(moves, "move")),
            _ if mistake.was_lost() => format!(
                "Perfect play wins for {winner} anyway, but another column holds out longer"
            ),
            _ if mistake.win.is_in_sight() => format!("That let {winner} force a win"),
            _ => "This one is hard: only near-perfect play shows what is wrong with it".into(),
        };
        let (number, name) = (mistake.number(), self.name(mistake.before.turn()));
        format!(
            "At move {number}, {name} played column {}. {task}.",
            mistake.column
        )
    }

    /// Whether `column` mends a mistake, and why.
    pub fn second_try(
        self,
        mistake: &Mistake,
        column: usize,
        oracle: &mut Oracle,
    ) -> (bool, String) {
        let (game, is_mended) = (&mistake.before, mistake.is_mended_by(column, oracle));
        let mends = is_mended == Some(true);
        let result = match (mistake.goal, mends) {
            _ if is_mended.is_none() => "is too deep for me to judge",
            (Goal::WinWithin(_), true) => "wins",
            (Goal::WinWithin(_), false) => "misses the quick win",
            (Goal::Keep(_), true) => "holds",
            (Goal::Outlast(_), true) if mistake.was_lost() => "holds out longer",
            (Goal::Outlast(_), true) => "avoids that",
            (_, false) => "does not hold",
        };
        // Only the opponent's win is spelled out, as the player's own would give the answer away.
        let punishment = Win::in_sight(&game.after(column), oracle).filter(|_| !mends);
        let line = punishment.map(|win| self.line(&win)).unwrap_or_default();
        let why = describe(game, column, oracle);
        (mends, format!("Column {column} {result}: {why}.{line}"))
    }

    /// Whole sentences, of which the first lacks the player's name.
    fn fault(self, mistake: &Mistake) -> String {
        let (column, win, line) = (mistake.column, &mistake.win, self.line(&mistake.win));
        let swing = swing(mistake.fates)
            .map(|[was, is]| format!(" That turned a {was} into a {is}."))
            .unwrap_or_default();
        if win.is_in_sight() {
            return format!(
                "played column {column} and {}.{swing}{line}",
                self.harm(mistake)
            );
        }
        let finds = match mistake.fault {
            Fault::Missed => "finds the win",
            Fault::Allowed => "punishes it",
        };
        let by = win
            .reason
            .map(|reason| format!(", by {}", self.reason(win, reason)))
            .unwrap_or_default();
        format!("played column {column}.{swing} Only near-perfect play {finds}{by}.{line}")
    }

    /// What a mistake did that a person could have seen.
    fn harm(self, mistake: &Mistake) -> String {
        let (win, fault) = (&mistake.win, mistake.fault);
        let (winner, (_, column)) = (self.name(win.winner), win.line[0]);
        let moves = counted(win.moves.unwrap_or_default(), "move");
        match (fault, win.reason) {
            (Fault::Missed, Some(Reason::Four)) => format!("missed the win in column {column}"),
            (Fault::Missed, Some(reason)) => {
                format!("missed a win by {}", self.reason(win, reason))
            }
            (Fault::Missed, None) => format!("missed a win in {moves}"),
            (Fault::Allowed, Some(Reason::Four)) if column == mistake.column => {
                format!("let {winner} win on top of it")
            }
            (Fault::Allowed, Some(Reason::Four)) => format!("did not block column {column}"),
            (Fault::Allowed, Some(reason)) => {
                let is_fork = matches!(reason, Reason::Trap(Trap::OpenThree | Trap::Fork));
                let verb = if is_fork { "make" } else { "win by" };
                format!("let {winner} {verb} {}", self.reason(win, reason))
            }
            (Fault::Allowed, None) => format!("let {winner} force a win in {moves}"),
        }
    }
}

fn marks(
    Mistake {
        before,
        column,
        win,
        ..
    }: &Mistake,
) -> Vec<CellMark> {
    let mut marks = vec![CellMark::new(before.landing(*column), '?', before.turn())];
    let movers = [win.winner, win.winner.other()].into_iter().cycle();
    for ((symbol, &cell), mover) in ('1'..).zip(win.shown_line()).zip(movers) {
        marks.push(CellMark::new(cell, symbol, mover));
    }
    if win.is_in_sight() || win.reason.is_some() {
        marks.extend(
            win.threats
                .iter()
                .map(|&cell| CellMark::new(cell, '*', win.winner)),
        );
    }
    marks
}

fn advice(mistake: &Mistake) -> String {
    let gain = match mistake.goal {
        Goal::WinWithin(1) => "won at once".into(),
        Goal::WinWithin(moves) => format!("won in {moves} moves"),
        Goal::Keep(fate) => format!("kept the {fate}"),
        Goal::Outlast(_) if mistake.was_lost() => {
            "held out longer, though it too loses to perfect play".into()
        }
        Goal::Outlast(_) => "avoided that".into(),
    };
    format!("Column {} would have {gain}.", either(&mistake.better))
}
