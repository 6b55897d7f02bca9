//! The review of a game, on one screen or move by move: the same in `play` and `analyze`.

use super::columns;
use super::hint::describe;
use super::mistakes::{self, Findings, MOST_MOVES, Mistake};
use super::narrator::Narrator;
use super::oracle::Oracle;
use super::verdict::{Fate, Verdict};
use crate::board::Outcome;
use crate::game::Game;
use crate::game::players::Players;
use crate::system::english::counted;

const START: &str = "The start. Under each column is what it does for the player to move: W wins and L \
    loses within so many moves, D draws, and ? is not known.";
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
    /// How the game ended, if it has.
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

    /// The best lessons that fit. `how_to_step` is as in `Type step`. Only a game that is over gets a
    /// board, as one that goes on has its own and the verdicts.
    pub fn summary(&self, how_to_step: &str) -> String {
        let mut head = self.heading();
        if let Some(story) = &self.ending {
            head += &format!("\nHow it ended: {story}.");
        }
        let last = format!("{how_to_step} to see each move and each mistake.");
        let lessons = self.lessons();
        let Some((lead, others)) = lessons.split_first() else {
            head.extend(self.where_lost().map(|text| format!("\n{text}")));
            return format!("{head}\n{last}");
        };
        let ([board, mut told], room) = match self.ending {
            Some(_) => (self.narrator.lesson_on_board(lead), LINES_BESIDE_BOARD),
            None => (
                [String::new(), self.narrator.lesson(lead)],
                LINES_BESIDE_VERDICTS,
            ),
        };
        for other in others {
            let more = format!("{told}\n{}", self.narrator.lesson(other));
            if textwrap::wrap(&format!("{head}\n{more}\n{last}"), SCREEN_WIDTH).len() <= room {
                told = more;
            }
        }
        format!("{head}\n{board}{told}\n{last}")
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
            if lessons.len() < MOST_LESSONS && !lessons.iter().any(|told| told.repeats(mistake)) {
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
                "Perfect play wins for {winner} from the start, and {winner} never let that slip."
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
            (Some(mistake), _) => format!(
                "A mistake. {} (b shows that choice)",
                narrator.lesson(mistake)
            ),
            (None, Some(cell)) => {
                let mover = narrator.mover(&game.up_to(moves - 1));
                format!("Move {moves}: {mover} played column {}.", cell.column)
            }
            (None, None) => START.into(),
        };
        let (captions, standing) = match game.outcome() {
            Some(Outcome::Winner(color)) => (
                Vec::new(),
                format!("That wins for {}.", narrator.name(color)),
            ),
            Some(Outcome::Draw) => (Vec::new(), "It is a draw.".into()),
            None => (
                columns::captions(&game, oracle),
                format!("Now it is {}.", narrator.turn(&game)),
            ),
        };
        format!(
            "{}\n{played}\n{standing}",
            narrator.look.draw_captioned(&game, &captions)
        )
    }
}
