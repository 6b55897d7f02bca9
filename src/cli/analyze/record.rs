//! `connect4 analyze` on many games: each person's results, and their commonest kind of mistake.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::ValueEnum;

use crate::board::Outcome;
use crate::cli::stored_games::StoredGame;
use crate::coach::mistakes::{self, Mistake};
use crate::coach::narrator::Narrator;
use crate::coach::oracle::Oracle;
use crate::coach::theme::Theme;
use crate::game::drawing::Look;
use crate::game::level::Level;
use crate::game::players::Players;
use crate::game::size::Size;
use crate::system::english::counted;
use crate::system::progress;
use crate::system::shell::Shell;

#[derive(Default)]
struct Record {
    name: String,
    /// By the computer's level, or none against a person.
    results: BTreeMap<Option<Level>, Standings>,
    mistakes: Vec<Theme>,
}

#[derive(Default)]
struct Standings {
    won: usize,
    lost: usize,
    drawn: usize,
    unfinished: usize,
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
            let level = players.as_ref().and_then(Players::computer_level);
            let results = record.results.entry(level).or_default();
            match game.outcome() {
                Some(Outcome::Winner(winner)) if winner == color => results.won += 1,
                Some(Outcome::Winner(_)) => results.lost += 1,
                Some(Outcome::Draw) => results.drawn += 1,
                None => results.unfinished += 1,
            }
            let mistakes = mistakes::find_in_sight(game, &[color], oracle);
            record
                .mistakes
                .extend(mistakes.iter().filter_map(Mistake::theme));
        }
    }
    let texts: String = records.values().map(Record::text).collect();
    let games = counted(games.len(), "game");
    if records.values().all(|record| record.mistakes.is_empty()) {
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

impl Record {
    fn text(&self) -> String {
        let mut text = format!("\n\n{}", self.name);
        for (level, results) in self.results.iter().rev() {
            let Standings {
                won, lost, drawn, ..
            } = results;
            let opponent = level.map_or("people".into(), |level| level.to_string());
            text += &format!("\n  Against {opponent}: {won} won, {lost} lost, {drawn} drawn");
            if results.unfinished > 0 {
                text += &format!(", {} unfinished", results.unfinished);
            }
        }
        let count = |theme: &&Theme| self.mistakes.iter().filter(|own| own == theme).count();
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
