//! The review of a game, on one screen or move by move: the same in `play` and `analyze`.

use super::columns::{self, KEY};
use super::hint::describe;
use super::mistakes::{self, Findings, MOST_MOVES, Mistake};
use super::narrator::Narrator;
use super::oracle::Oracle;
use super::verdict::{Fate, Verdict};
use crate::board::Outcome;
use crate::game::Game;
use crate::game::players::Players;
use crate::system::english::counted;

const MOST_LESSONS: usize = 3;
const SCREEN_WIDTH: usize = 80;
/// The lines of a screen of 24 that are left beside a framed board of six rows and a prompt.
const LINES_BESIDE_BOARD: usize = 12;
/// And beside the verdicts too.
const LINES_BESIDE_VERDICTS: usize = 5;

pub struct Review<'a> {
    pub game: &'a Game,
    pub narrator: Narrator<'a>,
    /// Against the computer, only the person's.
    pub mistakes: Vec<Mistake>,
    guessed_until: Option<usize>,
    /// How the game ended, if it was won.
    ending: Option<String>,
}

impl<'a> Review<'a> {
    pub fn new(game: &'a Game, narrator: Narrator<'a>, oracle: &mut Oracle) -> Review<'a> {
        let person = narrator.players.and_then(Players::lone_person);
        let Findings {
            mistakes,
            guessed_until,
        } = mistakes::find(game, person, oracle);
        Review {
            game,
            narrator,
            mistakes,
            guessed_until,
            ending: narrator.ending(game),
        }
    }

    /// Has the game end with a resignation by the player to move.
    pub fn resign(&mut self, oracle: &mut Oracle) {
        let game = self.game;
        let chance = match oracle.best_column(game) {
            Some(column) if !matches!(oracle.verdict(game, column), Verdict::Loses(_)) => {
                format!(
                    ", but had column {column}: {}",
                    describe(game, column, oracle)
                )
            }
            _ => String::new(),
        };
        self.ending = Some(format!(
            "{} resigned{chance}",
            self.narrator.name(game.turn())
        ));
    }

    /// The best lessons that fit. `step` says how to see the rest, as in `Type step`. Only a game
    /// that is over gets a board, as one that goes on has its own and the verdicts.
    pub fn summary(&self, step: &str) -> String {
        let is_over = self.ending.is_some() || self.game.outcome().is_some();
        let mut head = self.heading();
        head.extend(
            self.ending
                .iter()
                .map(|story| format!("\nHow it ended: {story}.")),
        );
        let last = match self.mistakes.len() {
            0 => format!("{step} to go through the game."),
            _ => format!("{step} to go through the game, with each mistake."),
        };
        let mut lessons = self.lessons();
        if lessons.is_empty() {
            head.extend(self.where_lost().map(|text| format!("\n{text}")));
            return format!("{head}\n{last}");
        }
        let (mut board, mut lead) = (String::new(), self.narrator.lesson(lessons[0]));
        let mut room = LINES_BESIDE_VERDICTS;
        if is_over {
            let (marked, key) =
                (self.narrator).marked_board(&lessons[0].puzzle, Some(lessons[0].column));
            (board, lead, room) = (marked + "\n", format!("{lead}\n{key}"), LINES_BESIDE_BOARD);
        }
        let mut lines = [&head, &lead, &last]
            .map(|text| height(text))
            .iter()
            .sum::<usize>();
        let mut others = lessons.split_off(1);
        others.retain(|other| {
            lines += height(&self.narrator.lesson(other));
            lines <= room
        });
        others.sort_by_key(|other| other.number());
        let others: String = others
            .iter()
            .map(|other| self.narrator.lesson(other) + "\n")
            .collect();
        format!("{head}\n{board}{lead}\n{others}{last}")
    }

    fn heading(&self) -> String {
        let moves = match self.game.moves().len() {
            count @ ..=MOST_MOVES => counted(count, "move"),
            count => format!("the last {MOST_MOVES} of {count} moves"),
        };
        let person = self.narrator.players.and_then(Players::lone_person);
        let whose = person.map(|color| format!(", for {}", self.narrator.name(color)));
        let guess = |number| {
            format!(" Up to move {number} it is a guess, from forced moves and traps alone.")
        };
        format!(
            "Review of {moves}{}: {}.{}",
            whose.unwrap_or_default(),
            counted(self.mistakes.len(), "mistake"),
            self.guessed_until.map(guess).unwrap_or_default()
        )
    }

    /// The best first, and none that repeats another.
    fn lessons(&self) -> Vec<&Mistake> {
        let mut lessons = Vec::<&Mistake>::new();
        for mistake in self.mistakes.iter().filter(|mistake| mistake.has_lesson()) {
            if lessons.len() < MOST_LESSONS && !lessons.iter().any(|told| told.is_like(mistake)) {
                lessons.push(mistake);
            }
        }
        lessons
    }

    /// The loser's last move into a lost game, unless the winner's review is all that was made.
    fn where_lost(&self) -> Option<String> {
        let loser = self.game.winner()?.other();
        let person = self.narrator.players.and_then(Players::lone_person);
        let is_fatal = |mistake: &&Mistake| {
            mistake.player() == loser && matches!(mistake.swing, Some([_, Fate::Loss]))
        };
        let winner = self.narrator.name(loser.other());
        match self.mistakes.iter().find(is_fatal).map(Mistake::number) {
            Some(number) => Some(format!(
                "It was lost at move {number}, for no simple reason."
            )),
            None if self.guessed_until.is_some() || person == Some(loser.other()) => None,
            None => Some(format!(
                "It was lost from the start, as {winner} never let the win slip."
            )),
        }
    }

    /// The game after so many moves, with each column's verdict under it, and any lesson of the last move.
    pub fn position(&self, moves: usize, oracle: &mut Oracle) -> String {
        let (game, narrator) = (self.game.up_to(moves), self.narrator);
        let mistake = self
            .mistakes
            .iter()
            .find(|mistake| mistake.number() == moves);
        let played = match (mistake, game.moves().last()) {
            (Some(mistake), _) => format!("A mistake. {}", narrator.lesson(mistake)),
            (None, Some(cell)) => {
                let mover = narrator.mover(&game.up_to(moves - 1));
                format!("Move {moves}: {mover} played column {}.", cell.column)
            }
            (None, None) => "The start.".into(),
        };
        let (captions, standing) = match game.outcome() {
            Some(Outcome::Winner(color)) => (
                Vec::new(),
                format!("That wins for {}.", narrator.name(color)),
            ),
            Some(Outcome::Draw) => (Vec::new(), "It is a draw.".into()),
            None => (
                columns::captions(&game, oracle),
                format!("It is {}. {KEY}.", narrator.turn(&game)),
            ),
        };
        format!(
            "{}\n{played}\n{standing}",
            narrator.look.draw_over(&game, &captions)
        )
    }
}

fn height(text: &str) -> usize {
    textwrap::wrap(text, SCREEN_WIDTH).len()
}
