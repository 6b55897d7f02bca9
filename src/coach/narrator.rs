//! The words for players and wins, which reviews and puzzles share.

use super::puzzle::Puzzle;
use super::win::Win;
use crate::board::Color;
use crate::game::Game;
use crate::game::drawing::{CellMark, Look};
use crate::game::grid::Cell;
use crate::game::players::Players;
use crate::system::english::listed;

/// How to speak of a game.
#[derive(Clone, Copy)]
pub struct Narrator<'a> {
    /// Without them, the colours stand for names.
    pub players: Option<&'a Players>,
    pub look: Look,
}

impl Narrator<'_> {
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

    /// The columns of a win, as in `black 3, red 2, black 6`.
    pub(super) fn line(self, win: &Win) -> String {
        let names = [win.winner, win.winner.other()].map(|color| self.name(color));
        let step = |(cell, name): (&Cell, &String)| format!("{name} {}", cell.column);
        let steps: Vec<_> = win
            .line
            .iter()
            .zip(names.iter().cycle())
            .map(step)
            .collect();
        steps.join(", ")
    }

    /// The board with any move that was `played` and the win marked, and a sentence on the marks.
    pub(super) fn marked_board(self, puzzle: &Puzzle, played: Option<usize>) -> (String, String) {
        let (game, mut marks, mut key) = (&puzzle.game, Vec::new(), Vec::new());
        let mark = |cell, symbol, color| CellMark {
            cell,
            symbol,
            color,
        };
        let line = puzzle.win.as_ref().map_or(&[][..], |win| &win.line);
        let played = played.map(|column| game.landing(column));
        // A win that was missed may pass through the cell.
        if let Some(cell) = played.filter(|cell| !line.contains(cell)) {
            marks.push(mark(cell, '?', game.turn()));
            key.push("? is the move".into());
        }
        if let (Some(win), [before @ .., four]) = (&puzzle.win, line) {
            let movers = [win.winner, win.winner.other()].into_iter().cycle();
            for ((&cell, letter), color) in before.iter().zip('A'..).zip(movers) {
                marks.push(mark(cell, letter, color));
            }
            marks.push(mark(*four, '*', win.winner));
            key.extend((!before.is_empty()).then(|| "the letters are the moves to come".into()));
            key.push(format!("* wins for {}", self.name(win.winner)));
        }
        let key = format!("Above, {}.", listed(&key, "and"));
        (self.look.draw_marked(game, &marks), key)
    }
}
