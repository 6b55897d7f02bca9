//! A mistake in words: explained, or set for a second try.

use super::hint::{centre_advice, either, is_central};
use super::mistakes::{Fault, Mistake, swing};
use super::narrator::{Narrator, with_glossary};
use super::trap::Trap;
use super::verdict::Goal;
use super::win::{Reason, Win};
use crate::game::Game;
use crate::game::drawing::CellMark;
use crate::game::grid::Cell;
use crate::system::english::{counted, listed};

impl Mistake {
    /// Whether the centre would have done better, in an opening where no win is near.
    fn misses_centre(&self) -> bool {
        let is_central = |column| is_central(&self.before, column);
        !self.win.has_lesson()
            && !is_central(self.column)
            && self.better.iter().copied().any(is_central)
    }
}

impl Narrator<'_> {
    /// A mistake in full, under the board as it was before the move.
    pub fn lesson(self, mistake: &Mistake) -> String {
        with_glossary(&self.bare_lesson(mistake))
    }

    pub(super) fn bare_lesson(self, mistake: &Mistake) -> String {
        let (board, key) = self.marked_board(&mistake.before, Some(mistake.column), &mistake.win);
        format!(
            "{board}\nMove {}: {} {}\n{}\n{key}",
            mistake.number(),
            self.mover(&mistake.before),
            self.fault(mistake),
            advice(mistake),
        )
    }

    /// A board with a move and a win marked on it, and a sentence that says what the marks are.
    pub(super) fn marked_board(
        self,
        game: &Game,
        played: Option<usize>,
        win: &Win,
    ) -> (String, String) {
        let mut marks = Vec::from_iter(played.map(|column| CellMark {
            cell: game.landing(column),
            symbol: '?',
            color: game.turn(),
        }));
        let movers = [win.winner, win.winner.other()].into_iter().cycle();
        for ((symbol, &cell), color) in ('A'..).zip(win.shown_line()).zip(movers) {
            marks.push(CellMark {
                cell,
                symbol,
                color,
            });
        }
        if win.has_lesson() {
            marks.extend(win.threats.iter().map(|&cell| CellMark {
                cell,
                symbol: '*',
                color: win.winner,
            }));
        }
        // A later mark hides an earlier one.
        let on_top = marks
            .iter()
            .filter_map(|mark| CellMark::at(&marks, mark.cell));
        let symbols = String::from_iter(on_top.map(|mark| mark.symbol));
        let mut key = Vec::new();
        if symbols.contains('?') {
            key.push("? is the move".into());
        }
        if symbols.contains(char::is_alphabetic) {
            key.push("capital letters give the line's order".into());
        }
        if symbols.contains('*') {
            key.push(format!("* wins for {}", self.name(win.winner)));
        }
        (
            self.look.draw_marked(game, &marks),
            format!("Above, {}.", listed(&key, "and")),
        )
    }

    /// A mistake in one paragraph. Without a lesson, its line would teach nothing.
    pub(super) fn brief(self, mistake: &Mistake) -> String {
        let fault = match mistake.win.has_lesson() {
            true => self.fault(mistake),
            false => format!("played column {}.", mistake.column),
        };
        format!(
            "{} {fault} {}",
            self.name(mistake.before.turn()),
            advice(mistake)
        )
    }

    /// Sets a mistake for a second try, without giving its answer away.
    pub fn challenge(self, mistake: &Mistake) -> String {
        let winner = self.name(mistake.win.winner);
        let task = match mistake.goal {
            Goal::WinWithin(moves) => format!("There was a win in {}", counted(moves, "move")),
            _ if mistake.was_lost() => format!(
                "Perfect play wins for {winner} anyway, but another column holds out longer"
            ),
            _ if mistake.win.is_short() && mistake.fault == Fault::Missed => {
                "There was a win".into()
            }
            _ if mistake.win.is_short() => format!("That let {winner} force a win"),
            _ if mistake.misses_centre() => "Think where a disc lies in the most fours".into(),
            _ => "This one is hard: only near-perfect play shows what is wrong with it".into(),
        };
        let (number, name) = (mistake.number(), self.name(mistake.before.turn()));
        format!(
            "At move {number}, {name} played column {}. {task}.",
            mistake.column
        )
    }

    /// Whole sentences, of which the first lacks the player's name.
    fn fault(self, mistake: &Mistake) -> String {
        let (column, win, line) = (mistake.column, &mistake.win, self.line(&mistake.win));
        let swing = swing(mistake.fates)
            .map(|[was, is]| format!(" That turned a {was} into a {is}."))
            .unwrap_or_default();
        if mistake.misses_centre() {
            return format!("played column {column}.{swing}{line}");
        }
        if win.is_short() {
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
        let (winner, Cell { column, .. }) = (self.name(win.winner), win.line[0]);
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

fn advice(mistake: &Mistake) -> String {
    let gain = match mistake.goal {
        Goal::WinWithin(1) => "won at once".into(),
        Goal::WinWithin(moves) => format!("won in {moves} moves"),
        Goal::Keep(fate) => format!("kept the {fate}"),
        Goal::Outlast(_) if mistake.was_lost() => match mistake.lost_at {
            Some(number) => {
                format!("held out longer, but the game was really lost at move {number}")
            }
            None => "held out longer, in a game that was lost already".into(),
        },
        Goal::Outlast(_) => "avoided that".into(),
    };
    let why = match mistake.misses_centre() {
        true => format!(": {}", centre_advice(&mistake.before)),
        false => String::new(),
    };
    format!("Column {} would have {gain}{why}.", either(&mistake.better))
}
