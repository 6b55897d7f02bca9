//! `connect4 analyze` on many games: each person's results, and their commonest kind of mistake.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::ValueEnum;

use crate::board::{Color, Outcome};
use crate::cli::stored_games::StoredGame;
use crate::coach::narrator::Narrator;
use crate::coach::oracle::Oracle;
use crate::coach::reason::Theme;
use crate::game::drawing::Look;
use crate::game::level::Level;
use crate::game::players::Players;
use crate::solver::Size;
use crate::system::english::counted;
use crate::system::progress;
use crate::system::shell::Shell;

#[derive(Default)]
struct Person {
    name: String,
    /// By the computer's level, or none against a person.
    results: BTreeMap<Option<Level>, Standings>,
    /// The theme of each, if it has one.
    mistakes: Vec<Option<Theme>>,
}

#[derive(Default)]
struct Standings {
    won: usize,
    lost: usize,
    drawn: usize,
    unfinished: usize,
}

pub fn of_games(games: &[StoredGame], paths: &[PathBuf]) -> String {
    let mut records = BTreeMap::<String, Person>::new();
    let (mut usual_oracle, mut has_puzzles) = (Oracle::for_analysis(Size::STANDARD), false);
    let progress = progress::bar(games.len(), "games");
    for stored in progress.wrap_iter(games.iter()) {
        let (game, players) = (&stored.game, stored.players.as_ref());
        let mistakes = match game.board().size() {
            Size::STANDARD => stored.mistakes(&mut usual_oracle),
            size => stored.mistakes(&mut Oracle::for_analysis(size)),
        };
        has_puzzles |= game.board().size() == Size::STANDARD && !mistakes.is_empty();
        let (look, person) = (Look::of_play(true), players.and_then(Players::lone_person));
        for color in person.map_or(Color::BOTH.into(), |color| vec![color]) {
            let name = Narrator { players, look }.name(color);
            let record = records.entry(name.to_lowercase()).or_default();
            record.name = name;
            let level = players.and_then(Players::computer_level);
            let results = record.results.entry(level).or_default();
            match game.outcome() {
                Some(Outcome::Winner(winner)) if winner == color => results.won += 1,
                Some(Outcome::Winner(_)) => results.lost += 1,
                Some(Outcome::Draw) => results.drawn += 1,
                None => results.unfinished += 1,
            }
            let own = mistakes.iter().filter(|mistake| mistake.player() == color);
            (record.mistakes).extend(own.map(|mistake| mistake.puzzle.theme()));
        }
    }
    let texts: String = records.values().map(Person::text).collect();
    let games = counted(games.len(), "game");
    if !has_puzzles {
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

impl Person {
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
        text += &format!("\n  {}.", counted(self.mistakes.len(), "mistake"));
        let count = |&&theme: &&Theme| {
            self.mistakes
                .iter()
                .filter(|&&own| own == Some(theme))
                .count()
        };
        // Of two kinds that are as common, the simpler is the one to practise.
        match Theme::value_variants().iter().rev().max_by_key(count) {
            Some(theme) if count(&theme) > 0 => format!(
                "{text} The commonest kind, with {}: overlooking {}\n  To practise: connect4 puzzles --theme {theme}",
                count(&theme),
                theme.in_words()
            ),
            _ => text + "\n  To practise: connect4 puzzles",
        }
    }
}
