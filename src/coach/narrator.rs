//! The words for players and wins, which endings and lessons share.

use super::trap::Trap;
use super::win::{Reason, Win};
use crate::board::Color;
use crate::game::Game;
use crate::game::drawing::Look;
use crate::game::grid::Cell;
use crate::game::players::Players;
use crate::game::sitting::Sitting;

/// How to speak of a game.
#[derive(Clone, Copy)]
pub struct Narrator<'a> {
    /// Without them, the colours stand for names.
    pub players: Option<&'a Players>,
    pub look: Look,
}

impl Narrator<'_> {
    pub fn of(sitting: &Sitting, look: Look) -> Narrator<'_> {
        let players = Some(&sitting.players);
        Narrator { players, look }
    }

    pub fn name(self, color: Color) -> String {
        match self.players {
            Some(players) => players.of(color).name.to_string(),
            None => self.look.palette.name(color).into(),
        }
    }

    /// The player to move, as in `Ann (b)`.
    pub fn mover(self, game: &Game) -> String {
        format!(
            "{} {}",
            self.name(game.turn()),
            self.look.badge(game.turn())
        )
    }

    /// As in `Ann's (b) turn`.
    pub fn turn(self, game: &Game) -> String {
        let (name, badge) = (self.name(game.turn()), self.look.badge(game.turn()));
        format!("{name}'s {badge} turn")
    }

    /// A win's reason, with what a player needs to find it on the board.
    pub(super) fn reason(self, win: &Win, reason: Reason) -> String {
        let column = win.threats[0].column;
        match reason {
            Reason::Four => reason.to_string(),
            Reason::ForcedRun(trap) => format!(
                "{reason} that ends in {}",
                self.reason(win, Reason::Trap(trap))
            ),
            Reason::Trap(trap) | Reason::Waiting(trap) => match trap {
                Trap::OpenThree | Trap::Fork => format!("{trap}, with two ways to win"),
                Trap::Stack => format!("{trap} in column {column}"),
                Trap::Zugzwang => format!(
                    "{trap}: {} runs out of safe columns, and has to play under the threat in column {column}{}",
                    self.name(win.winner.other()),
                    self.suited_row(win)
                ),
            },
        }
    }

    /// A second sentence about a zugzwang, if the row of its threat is the cause.
    pub(super) fn suited_row(self, win: &Win) -> String {
        let Some(height) = win.suited_height else {
            return String::new();
        };
        let (parity, name) = (["even", "odd"][height % 2], self.name(win.winner));
        format!(". It is on row {height} from the bottom, and {parity} rows suit {name}")
    }

    /// A sentence with the columns of a win, after a space. A win at once needs none.
    pub(super) fn line(self, win: &Win) -> String {
        if win.reason == Some(Reason::Four) {
            return String::new();
        }
        let names = [win.winner, win.winner.other()].map(|color| self.name(color));
        let step = |(&Cell { column, .. }, name): (&Cell, &String)| format!("{name} {column}");
        let steps = Vec::from_iter(win.shown_line().iter().zip(names.iter().cycle()).map(step));
        let end = match win.moves {
            _ if win.is_short() => " wins".into(),
            Some(moves) => format!(", on to {}'s win in {moves} moves", names[0]),
            None => ", and more".into(),
        };
        format!(" A winning line, by column: {}{end}.", steps.join(", "))
    }
}

/// Says what zugzwang is, at the end of the first line that has the word.
pub fn with_glossary(text: &str) -> String {
    let mut text = text.to_owned();
    if let Some(word) = text.find("zugzwang") {
        let end = text[word..].find('\n').map_or(text.len(), |at| word + at);
        text.insert_str(
            end,
            " Zugzwang means that a player must move, and every move loses.",
        );
    }
    text
}
