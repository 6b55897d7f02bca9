//! The review of a game, laid out to fit a screen: the same in `play` and `analyze`.

use super::hint::describe;
use super::mistakes::{self, Findings, MOST_MOVES, Mistake};
use super::narrator::{Narrator, with_glossary};
use super::oracle::Oracle;
use super::swings::Swings;
use super::verdict::Verdict;
use crate::game::Game;
use crate::game::players::Players;
use crate::system::english::{counted, first_few, listed};

/// How many mistakes are named by their numbers, when there is no room to explain them.
const MOST_NAMED: usize = 6;

pub struct Review<'a> {
    game: &'a Game,
    narrator: Narrator<'a>,
    /// Against the computer, only the person's. The best lesson comes first.
    pub mistakes: Vec<Mistake>,
    swings: Swings,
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
            swings,
            guessed_until,
        } = mistakes::find(game, person, oracle);
        Review {
            game,
            narrator,
            mistakes,
            swings,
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

    /// Who was winning, how the game ended, the best lesson on a board, and the other lessons.
    pub fn in_full(&self, page: &Page) -> String {
        let mut text = self.overview();
        let ending = self.narrator.ending(self.game);
        if let Some(story) = ending
            .as_ref()
            .map(|it| &it.story)
            .or(self.resignation.as_ref())
        {
            text += &format!("\nHow it ended: {story}.");
        }
        let lessons = self.lessons();
        match (lessons.split_first(), ending) {
            (Some((lead, others)), ending) if lead.win.is_short() || ending.is_none() => {
                text += &format!("\n{}", self.narrator.bare_lesson(lead));
                return self.with_list(text, others, "Other mistakes", page);
            }
            (_, Some(ending)) => text += &format!("\n{}", ending.board),
            (_, None) => {}
        }
        self.with_list(text, &lessons, "Mistakes", page)
    }

    /// The same without boards, to go with one that is in play.
    pub fn in_brief(&self, page: &Page) -> String {
        self.with_list(self.overview(), &self.lessons(), "Mistakes", page)
    }

    /// The mistakes that get a paragraph, the best first. The others show in the strip.
    fn lessons(&self) -> Vec<&Mistake> {
        let mut lessons = Vec::from_iter(self.mistakes.iter().filter(|it| it.win.has_lesson()));
        lessons.sort_by_key(|it| !it.win.is_short());
        lessons
    }

    /// The heading, the strip, and the move that decided the game.
    fn overview(&self) -> String {
        let mut text = self.heading();
        if let Some(strip) = self.narrator.strip(&self.swings) {
            text += &format!("\n{strip}");
        }
        let Some(number) = self.swings.last_swing(self.game.moves().len()) else {
            return text;
        };
        let what = match self.mistakes.iter().find(|it| it.number() == number) {
            Some(mistake) if !mistake.win.has_lesson() => self.narrator.brief(mistake),
            _ => {
                let name = self.narrator.name(self.game.up_to(number - 1).turn());
                format!(
                    "{name} played column {}.",
                    self.game.moves()[number - 1].column
                )
            }
        };
        format!("{text}\nIt turned for the last time at move {number}: {what}")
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
    fn with_list(&self, text: String, mistakes: &[&Mistake], title: &str, page: &Page) -> String {
        if self.mistakes.is_empty() {
            return with_glossary(&format!("{text}\n{}", self.all_clear()));
        }
        let listing = |count: usize| {
            let [told, named] = [&mistakes[..count], &mistakes[count..]].map(|mistakes| {
                let mut in_order = Vec::from_iter(mistakes);
                in_order.sort_by_key(|mistake| mistake.number());
                in_order
            });
            let mut text = text.clone();
            if !told.is_empty() {
                text += &format!("\n\n{title}:");
            }
            for mistake in &told {
                text += &format!(
                    "\n  Move {}: {}",
                    mistake.number(),
                    self.narrator.brief(mistake)
                );
            }
            if !named.is_empty() {
                let numbers = named.iter().map(|it| it.number().to_string()).collect();
                let numbers = listed(&first_few(numbers, MOST_NAMED), "and");
                let moves = if named.len() == 1 { "move" } else { "moves" };
                let start = if told.is_empty() { title } else { "  Also" };
                text += &format!("\n{start}: {moves} {numbers}. {}", page.more);
            }
            with_glossary(&text)
        };
        let mut listings = (1..=mistakes.len()).rev().map(listing);
        listings
            .find(|text| (page.fits)(text))
            .unwrap_or_else(|| listing(0))
    }
}
