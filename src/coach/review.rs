//! The review of a game, laid out to fit a screen: the same in `play` and `analyze`.

use super::hint::describe;
use super::mistakes::{self, MOST_MOVES, Mistake};
use super::narrator::Narrator;
use super::oracle::Oracle;
use crate::game::Game;
use crate::game::players::Players;
use crate::system::english::{counted, first_few, listed};
use crate::system::sort::sort_by_key;

/// How many mistakes are named by their numbers, when there is no room to explain them.
const MOST_NAMED: usize = 6;

pub struct Review<'a> {
    game: &'a Game,
    narrator: Narrator<'a>,
    /// Against the computer, only the person's. The best lesson comes first.
    pub mistakes: Vec<Mistake>,
    /// What the player to move gave up, if they resigned.
    resignation: Option<String>,
}

/// Where a review is to be shown.
pub struct Page<'a> {
    pub fits: &'a dyn Fn(&str) -> bool,
    /// How to see the mistakes that do not fit, as a sentence.
    pub more: &'a str,
}

impl<'a> Review<'a> {
    pub fn new(game: &'a Game, narrator: Narrator<'a>, oracle: &mut Oracle) -> Review<'a> {
        let person = narrator.players.and_then(Players::lone_person);
        Review {
            game,
            narrator,
            mistakes: mistakes::find(game, person, oracle),
            resignation: None,
        }
    }

    /// Has the game end with a resignation by the player to move.
    pub fn resign(&mut self, oracle: &mut Oracle) {
        let name = self.narrator.name(self.game.turn());
        let best = oracle.best_column(self.game).map(|column| {
            let why = describe(self.game, column, oracle);
            format!(". The best move was column {column}: {why}")
        });
        self.resignation = Some(format!("{name} resigned{}", best.unwrap_or_default()));
    }

    /// How the game ended, the best lesson on a board, and the other mistakes.
    pub fn in_full(&self, page: &Page) -> String {
        let (mut text, ending) = (self.heading(), self.narrator.ending(self.game));
        if let Some(words) = ending
            .as_ref()
            .map(|it| &it.words)
            .or(self.resignation.as_ref())
        {
            text += &format!("\nHow it ended: {words}.");
        }
        let lead = self.mistakes.first();
        let is_in_sight = lead.is_some_and(|lead| lead.win.is_in_sight());
        match (ending, lead) {
            (Some(ending), _) if !is_in_sight => {
                let winner = self.narrator.name(self.game.turn().other());
                text += &format!("\n{}\nOn the board, * wins for {winner}.", ending.board);
                self.with_list(text, &self.mistakes, "Mistakes", page)
            }
            (_, Some(lead)) => {
                let lesson = self.narrator.lesson(lead);
                text += &format!("\n{}\n{}", lesson.board, lesson.words);
                self.with_list(text, &self.mistakes[1..], "Other mistakes", page)
            }
            (_, None) => self.with_list(text, &[], "Mistakes", page),
        }
    }

    /// The mistakes alone, to go under a board that is in play.
    pub fn in_brief(&self, page: &Page) -> String {
        self.with_list(self.heading(), &self.mistakes, "Mistakes", page)
    }

    /// What to say when there are no mistakes.
    pub fn all_clear(&self) -> String {
        let by = self.person().map(|name| format!(" by {name}"));
        let harm = if Oracle::solves(self.game.board().size()) {
            "threw away a win or a draw, missed a quick win, or walked into a trap"
        } else {
            "missed a quick win, or walked into a trap"
        };
        format!("No move{} {harm}.", by.unwrap_or_default())
    }

    fn person(&self) -> Option<String> {
        Some(self.narrator.name(self.narrator.players?.lone_person()?))
    }

    fn heading(&self) -> String {
        let moves = match self.game.moves().len() {
            count @ ..=MOST_MOVES => counted(count, "move"),
            count => format!("the last {MOST_MOVES} of {count} moves"),
        };
        let whose = self.person().map(|name| format!(", for {name}"));
        let mut heading = format!("Review of {moves}{}:", whose.unwrap_or_default());
        if !Oracle::solves(self.game.board().size()) {
            heading += " on this board I see only forced moves and traps.";
        }
        heading
    }

    /// Adds as many of the first `mistakes` as fit, in the order of play.
    fn with_list(&self, text: String, mistakes: &[Mistake], title: &str, page: &Page) -> String {
        if self.mistakes.is_empty() {
            return format!("{text}\n{}", self.all_clear());
        }
        let listing = |count: usize| {
            let [told, named] = [&mistakes[..count], &mistakes[count..]].map(|mistakes| {
                let mut in_order = Vec::from_iter(mistakes);
                sort_by_key(&mut in_order, |mistake| mistake.number());
                in_order
            });
            let mut text = text.clone();
            if !told.is_empty() {
                text += &format!("\n\n{title}:");
            }
            for mistake in &told {
                text += &format!("\n  {}", self.narrator.brief(mistake));
            }
            if !named.is_empty() {
                let numbers = named.iter().map(|it| it.number().to_string()).collect();
                let numbers = listed(&first_few(numbers, MOST_NAMED), "and");
                let moves = if named.len() == 1 { "move" } else { "moves" };
                let start = if told.is_empty() { title } else { "  Also" };
                text += &format!("\n{start} at {moves} {numbers}. {}", page.more);
            }
            text
        };
        let mut listings = (1..=mistakes.len()).rev().map(listing);
        listings
            .find(|text| (page.fits)(text))
            .unwrap_or_else(|| listing(0))
    }
}
