//! `connect4 analyze` on many games: each person's results, and their commonest kind of mistake.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

use clap::ValueEnum;

use crate::board::{Color, Outcome};
use crate::cli::stored_games::StoredGame;
use crate::coach::mistakes;
use crate::coach::narrator::Narrator;
use crate::coach::oracle::Oracle;
use crate::coach::theme::Theme;
use crate::game::drawing::Look;
use crate::game::level::Level;
use crate::game::size::Size;
use crate::system::english::counted;
use crate::system::progress;
use crate::system::shell::Shell;

#[derive(Default)]
struct Record {
    name: String,
    /// Each with the computer's level, or none against a person.
    results: Vec<(Option<Level>, GameResult)>,
    mistakes: Vec<Theme>,
}

#[derive(Clone, Copy, PartialEq)]
enum GameResult {
    Won,
    Lost,
    Drawn,
    Unfinished,
}

pub fn of_games(games: &[StoredGame], paths: &[PathBuf]) -> String {
    let mut records = BTreeMap::<String, Record>::new();
    let mut usual_oracle = Oracle::new(Size::STANDARD, 0);
    let progress = progress::bar(games.len(), "games");
    for stored in progress.wrap_iter(games.iter()) {
        let StoredGame { game, players } = stored;
        let oracle = match game.board().size() {
            Size::STANDARD => &mut usual_oracle,
            size => &mut Oracle::new(size, 0),
        };
        let narrator = Narrator {
            players: players.as_ref(),
            look: Look::of_play(true),
        };
        for color in stored.people() {
            let name = narrator.name(color);
            let record = records.entry(name.to_lowercase()).or_default();
            record.name = name;
            let level = players.as_ref().and_then(|it| it.of(color.other()).level);
            record
                .results
                .push((level, GameResult::of(game.outcome(), color)));
            let mistakes = mistakes::find_in_sight(game, &[color], oracle);
            record
                .mistakes
                .extend(mistakes.iter().filter_map(|it| it.theme()));
        }
    }
    let texts = String::from_iter(records.values().map(Record::text));
    let games = counted(games.len(), "game");
    if records.values().all(|it| it.mistakes.is_empty()) {
        return format!("The record of {games}:{texts}");
    }
    let again = match paths {
        [only] => Shell::of_user().quote(&only.to_string_lossy()),
        _ => "with these files".into(),
    };
    format!(
        "The record of {games}:{texts}\n\nTo try these mistakes again: connect4 puzzles {again}"
    )
}

impl GameResult {
    fn of(outcome: Option<Outcome>, player: Color) -> GameResult {
        match outcome {
            Some(Outcome::Winner(winner)) if winner == player => GameResult::Won,
            Some(Outcome::Winner(_)) => GameResult::Lost,
            Some(Outcome::Draw) => GameResult::Drawn,
            None => GameResult::Unfinished,
        }
    }
}

impl Record {
    fn text(&self) -> String {
        let mut text = format!("\n\n{}", self.name);
        for level in Level::value_variants()
            .iter()
            .copied()
            .map(Some)
            .chain([None])
        {
            let count = |result| {
                self.results
                    .iter()
                    .filter(|&&it| it == (level, result))
                    .count()
            };
            let counts = [
                GameResult::Won,
                GameResult::Lost,
                GameResult::Drawn,
                GameResult::Unfinished,
            ]
            .map(count);
            let [won, lost, drawn, unfinished] = counts;
            if counts != [0; 4] {
                let opponent = level.map_or("people".into(), |it| it.to_string());
                let _ = write!(
                    text,
                    "\n  Against {opponent}: {won} won, {lost} lost, {drawn} drawn"
                );
            }
            if unfinished > 0 {
                let _ = write!(text, ", {unfinished} unfinished");
            }
        }
        let count = |theme: &&Theme| self.mistakes.iter().filter(|it| it == theme).count();
        // Of two kinds that are as common, the simpler is the one to practise.
        match Theme::value_variants().iter().rev().max_by_key(count) {
            Some(theme) if !self.mistakes.is_empty() => format!(
                "{text}\n  Commonest mistake, {} of {}: overlooking {}\n  To practise: connect4 puzzles --theme {theme}",
                count(&theme),
                self.mistakes.len(),
                theme.in_words()
            ),
            _ => text + "\n  No mistake that has a theme. To practise: connect4 puzzles",
        }
    }
}
