//! The review of a game, laid out to fit a screen: the same in `play` and `analyze`.

use super::hint::describe;
use super::mistakes::{self, Findings, MOST_MOVES, Mistake};
use super::narrator::Narrator;
use super::oracle::Oracle;
use super::verdict::Verdict;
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
    guessed_until: Option<usize>,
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
        let Findings {
            mistakes,
            guessed_until,
        } = mistakes::find(game, person, oracle);
        Review {
            game,
            narrator,
            mistakes,
            guessed_until,
            resignation: None,
        }
    }

    /// Has the game end with a resignation by the player to move.
    pub fn resign(&mut self, oracle: &mut Oracle) {
        let name = self.narrator.name(self.game.turn());
        let game = self.game;
        mistakes::rank(&mut self.mistakes, Some(game.turn().other()));
        let chance = oracle
            .best_column(game)
            .map(|column| match oracle.verdict(game, column) {
                Some(Verdict::Loses(_)) => " in a game that was lost against perfect play".into(),
                _ => format!(
                    ", but had column {column}: {}",
                    describe(game, column, oracle)
                ),
            });
        self.resignation = Some(format!("{name} resigned{}", chance.unwrap_or_default()));
    }

    /// How the game ended, the best lesson on a board, and the other mistakes.
    pub fn in_full(&self, page: &Page) -> String {
        let (mut text, ending) = (self.heading(), self.narrator.ending(self.game));
        if let Some(story) = ending
            .as_ref()
            .map(|it| &it.story)
            .or(self.resignation.as_ref())
        {
            text += &format!("\nHow it ended: {story}.");
        }
        match (ending, self.mistakes.split_first()) {
            (Some(ending), _) if self.is_all_deep() => text += &format!("\n{}", ending.board),
            (_, Some((lead, others))) => {
                text += &format!("\n{}", self.narrator.lesson(lead));
                return self.with_list(text, others, "Other mistakes", page);
            }
            (_, None) => {}
        }
        self.with_list(text, &self.mistakes, self.title(), page)
    }

    /// The mistakes alone, to go with a board that is in play.
    pub fn in_brief(&self, page: &Page) -> String {
        self.with_list(self.heading(), &self.mistakes, self.title(), page)
    }

    fn is_all_deep(&self) -> bool {
        !self.mistakes.iter().any(|it| it.win.is_in_sight())
    }

    fn title(&self) -> &'static str {
        if self.is_all_deep() {
            "Only deep mistakes, which few people would see"
        } else {
            "Mistakes"
        }
    }

    /// What to say when there are no mistakes.
    pub fn all_clear(&self) -> String {
        let by = self.person().map(|name| format!(" by {name}"));
        let harm = if self.guessed_until.is_none() {
            "threw away a win or a draw, missed a quick win, or walked into a trap"
        } else {
            "missed a quick win, or walked into a trap"
        };
        format!(
            "No move{} {harm}, when another column did better.",
            by.unwrap_or_default()
        )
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
        if let Some(number) = self.guessed_until {
            heading +=
                &format!(" up to move {number} it is a guess, from forced moves and traps alone.");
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
                text += &format!("\n{start}: {moves} {numbers}. {}", page.more);
            }
            text
        };
        let mut listings = (1..=mistakes.len()).rev().map(listing);
        listings
            .find(|text| (page.fits)(text))
            .unwrap_or_else(|| listing(0))
    }
}
