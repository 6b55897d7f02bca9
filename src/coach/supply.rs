//! Puzzles from seeded games between the levels, each as long as the player is ready for.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use clap::ValueEnum;

use super::levels;
use super::oracle::Oracle;
use super::puzzle::Puzzle;
use super::reason::Theme;
use super::trap::forced_block;
use super::verdict::{Fate, Goal, SIGHT};
use super::win::Win;
use crate::game::Game;
use crate::game::level::Level;
use crate::solver::{Position, Size};
use crate::system::dice::Dice;

/// The length for each step of a round. A solved puzzle is a step on, and a missed one a step back.
const ROUND: [usize; 10] = [1, 2, 2, 2, 3, 3, 3, 4, 4, 5];
/// They miss enough to leave wins on the board, and block enough to reach full boards.
const PLAYERS: [Level; 3] = [Level::Casual, Level::Medium, Level::Medium];
/// After this many more games, a puzzle of another length will do.
const PATIENCE: u64 = 150;
/// With fewer discs, it is slow to prove that a block saves the game.
const FEWEST_DISCS_TO_BLOCK: usize = 16;
/// Of one theme and length. More would only wait.
const MOST_IN_STOCK: usize = 8;

pub struct Supply {
    seed: u64,
    only: Option<Theme>,
    step: usize,
    games: u64,
    dice: Dice,
    /// Each with the number of its game.
    stock: Vec<(u64, Puzzle)>,
    seen: HashSet<Position>,
}

impl Supply {
    pub fn new(seed: u64, only: Option<Theme>) -> Supply {
        Supply {
            seed,
            only,
            step: 0,
            games: 0,
            dice: Dice::new(seed, 0),
            stock: Vec::new(),
            seen: HashSet::new(),
        }
    }

    pub fn adapt(&mut self, was_solved: bool) {
        if was_solved {
            self.step = (self.step + 1) % ROUND.len();
        } else {
            self.step = self.step.saturating_sub(1);
        }
    }

    pub fn next(&mut self, oracle: &mut Oracle) -> Puzzle {
        let length = ROUND[self.step];
        let mut themes = Theme::value_variants().to_vec();
        themes.retain(|&theme| lengths(theme).contains(&length));
        let theme = self
            .only
            .or(self.dice.pick(&themes))
            .expect("each length has a theme");
        let length = length.clamp(*lengths(theme).start(), *lengths(theme).end());
        let last_game = self.games + PATIENCE;
        loop {
            let fitting = self
                .stock
                .iter()
                .filter(|(_, puzzle)| puzzle.theme() == Some(theme));
            match fitting
                .min_by_key(|(_, puzzle)| puzzle.length().abs_diff(length))
                .cloned()
            {
                Some((game, puzzle)) if puzzle.length() == length || self.games >= last_game => {
                    // Another puzzle from its game would be much the same.
                    self.stock.retain(|(other, _)| *other != game);
                    return puzzle;
                }
                _ => self.play_a_game(oracle),
            }
        }
    }

    fn play_a_game(&mut self, oracle: &mut Oracle) {
        self.games += 1;
        let dice = &mut Dice::new(self.seed, self.games);
        let mut game = Game::of_size(Size::STANDARD);
        while let Some(position) = game.position() {
            if let Some(puzzle) = self.puzzle_in(&game, oracle) {
                if self.seen.insert(position) {
                    self.stock.push((self.games, puzzle));
                }
            }
            let choice = dice
                .pick(&PLAYERS)
                .and_then(|level| levels::choose(level, &game, dice));
            game = game.after(choice.expect("the game goes on").column);
        }
    }

    fn puzzle_in(&self, game: &Game, oracle: &mut Oracle) -> Option<Puzzle> {
        let is_wanted = |theme, length| {
            let is_alike =
                |(_, own): &&(u64, Puzzle)| own.theme() == Some(theme) && own.length() == length;
            self.only.is_none_or(|only| only == theme)
                && self.stock.iter().filter(is_alike).count() < MOST_IN_STOCK
        };
        // With two columns open, a guess would do.
        if game.board().open_columns().len() < 3 {
            return None;
        }
        match Win::in_sight(game, oracle) {
            Some(win) if is_wanted(win.reason?.theme(), win.moves()) => {
                Puzzle::to_win(game, win, oracle).filter(|puzzle| puzzle.answers.len() == 1)
            }
            None if game.moves().len() >= FEWEST_DISCS_TO_BLOCK && is_wanted(Theme::Block, 1) => {
                let threat = Win::along(&game.passed(), &[forced_block(game)?]);
                Puzzle::new(game, Goal::Keep(Fate::Draw), threat, oracle)
            }
            _ => None,
        }
    }
}

/// How many of the player's moves a theme's puzzles take.
fn lengths(theme: Theme) -> RangeInclusive<usize> {
    match theme {
        Theme::Win | Theme::Block => 1..=1,
        Theme::Fork => 2..=2,
        Theme::Stack | Theme::Zugzwang => 2..=SIGHT,
        Theme::Forced => 3..=SIGHT,
    }
}
