//! What is written reads back as the same game, and no text makes a reader panic.

use std::{fs, io};

use super::Game;
use super::files::read_history::History;
use super::files::read_position::{self, Content};
use super::files::write_history::HistoryWriter;
use super::files::{Stored, save};
use super::level::Level;
use super::palette::Palette;
use super::players::{Player, Players};
use super::sitting::Sitting;
use crate::board::Color;
use crate::repl::{self, Echo};
use crate::solver::{Notation, Numbering, Size, Written};
use crate::system::dice::Dice;

/// Random moves, until the game ends or has `length` of them.
pub fn random_game(size: &str, length: usize, dice: &mut Dice) -> Game {
    let mut game = Game::of_size(size.parse().unwrap());
    while game.outcome().is_none() && game.moves().len() < length {
        game.play(dice.pick(&game.board().open_columns()).unwrap())
            .unwrap();
    }
    game
}

fn for_each_seed(test: impl Fn(&mut Dice)) {
    for seed in 0..30 {
        println!("seed {seed}");
        test(&mut Dice::new(seed, 0));
    }
}

fn random_sitting(dice: &mut Dice) -> Sitting {
    let names = [
        "Ann",
        "Computer (hard)",
        "李 \"\\ é",
        "\u{200b}",
        "Move 1: column 2",
        "Size: 1x1",
    ];
    let [black, red] = ["", "!"].map(|end| {
        let name = dice.pick(&names).unwrap().to_owned() + end;
        Player::person(name.try_into().unwrap())
    });
    let mut players = Players::new(black, red);
    if let Some(color) = dice
        .pick(&[None, Some(Color::Black), Some(Color::White)])
        .unwrap()
    {
        // A save can give the computer any name.
        players.of_mut(color).level = dice.pick(&[Level::Casual, Level::Hard]);
    }
    players.set_score([0, 1, 2].map(|_| dice.below(12) as u32));
    let size = format!("{}x{}", 1 + dice.below(7), 1 + dice.below(13));
    let (game, seed) = (
        random_game(&size, 0, dice),
        u64::MAX - dice.below(99) as u64,
    );
    Sitting::new(players, game, seed)
}

/// Plays on with some undos. Returns the history file, and each state that the game was in.
fn play_on(sitting: &mut Sitting, dice: &mut Dice) -> (String, Vec<Game>) {
    let folder = tempfile::tempdir().unwrap();
    let (mut history, mut states) = (HistoryWriter::new(Some(folder.path().into())), Vec::new());
    for turns_left in (0..=dice.below(40)).rev() {
        history.follow(sitting).unwrap();
        states.push(sitting.game.clone());
        if turns_left == 0 {
            history.close().unwrap();
        } else if dice.below(10) == 0 {
            sitting.next_starter = sitting.next_starter.other();
            sitting
                .players
                .set_level(dice.pick(&[Level::Easy, Level::Hard]).unwrap());
        } else if sitting.game.outcome().is_some() || dice.below(8) == 0 {
            sitting.undo();
        } else {
            sitting
                .play(dice.pick(&sitting.game.board().open_columns()).unwrap())
                .unwrap();
        }
    }
    (fs::read_to_string(history.path().unwrap()).unwrap(), states)
}

fn read_moves(text: &str, size: Size) -> anyhow::Result<Game> {
    match Notation::new(size, Numbering::FromOne).read(text)? {
        Written::Moves(moves) => Ok(Game::of_moves(&moves, size, Numbering::FromOne)?),
        Written::Board(_) => anyhow::bail!("not read as moves"),
    }
}

fn read_history(text: &str) -> History {
    super::files::read_history::decode(text).unwrap().unwrap()
}

fn read_content(text: &str) -> anyhow::Result<Content> {
    let notation = Notation::new(Size::STANDARD, Numbering::FromOne);
    Ok(read_position::decode(text, notation)?.content)
}

fn columns(game: &Game, separator: &str) -> String {
    let columns = game.played_columns();
    columns
        .map(|column| column.to_string() + separator)
        .collect()
}

fn transcript(script: &str, echo: Echo) -> String {
    let mut output = Vec::new();
    repl::run(script.as_bytes(), &mut output, io::sink(), echo).unwrap();
    String::from_utf8(output).unwrap()
}

#[test]
fn a_save_reads_back() {
    for_each_seed(|dice| {
        let mut sitting = random_sitting(dice);
        play_on(&mut sitting, dice);
        let saved = Stored::decode(&save::encode(&sitting));
        assert!(matches!(saved, Ok(Some(Stored::Save(saved))) if saved == sitting));
    });
}

#[test]
fn a_history_reads_back() {
    for_each_seed(|dice| {
        let mut sitting = random_sitting(dice);
        let (text, states) = play_on(&mut sitting, dice);
        let history = read_history(&text);
        let mut read_players = history.players.unwrap();
        read_players.set_score(history.score.unwrap());
        if let Some(level) = history.next_level {
            read_players.set_level(level);
        }
        let mut read_sitting = Sitting::new(read_players, history.game, history.seed.unwrap());
        read_sitting.next_starter = history.next_starter;
        read_sitting.add_result();
        assert_eq!((read_sitting, history.maybe_computers), (sitting, vec![]));

        // Cut off anywhere after its header, it gives the states that the game went through, in order.
        let mut state = 0;
        for length in (text.find("\n\n").unwrap()..text.len()).step_by(7 + dice.below(30)) {
            let game = read_history(&String::from_utf8_lossy(&text.as_bytes()[..length])).game;
            state += states[state..]
                .iter()
                .position(|state| *state == game)
                .unwrap();
        }
    });
}

#[test]
fn a_transcript_reads_back() {
    for_each_seed(|dice| {
        let (earlier, last) = (
            random_game("6x7", 42, dice),
            random_game("6x7", 1 + dice.below(42), dice),
        );
        let first = dice.pick(&Color::BOTH).unwrap();
        let (earlier, moves) = (columns(&earlier, "\n"), columns(&last, "\n"));
        let script = format!("black\n{earlier}yes\n{first}\n9\nOOObOOO\n{moves}");
        for echo in [Echo::On, Echo::Off] {
            let Ok(Content::Game(game)) = read_content(&transcript(&script, echo)) else {
                panic!("not read as a game");
            };
            assert_eq!(game.moves(), last.moves());
            assert_eq!(game.board().get(game.moves()[0]), Some(first));
        }
    });
}

#[test]
fn a_board_reads_back() {
    for_each_seed(|dice| {
        let game = random_game("6x7", dice.below(42), dice);
        let framed = transcript(&format!("black\n{}", columns(&game, "\n")), Echo::On);
        let letters = game.board().letters(Palette::BLACK_AND_RED);
        for text in [
            framed.rsplit(repl::BOARD_TITLE).next().unwrap(),
            &letters.join("\n"),
            &letters.join("/"),
        ] {
            let Ok(Content::Position(Written::Board(board), turn)) = read_content(text) else {
                panic!("not read as a board");
            };
            assert_eq!(game.board(), &(&board).into());
            assert!(turn.is_none_or(|turn| turn == game.turn()));
        }
    });
}

#[test]
fn moves_read_back() {
    for_each_seed(|dice| {
        let (narrow, wide) = (
            random_game("6x7", 42, dice),
            random_game("4x30", 2 + dice.below(60), dice),
        );
        assert_eq!(
            read_moves(&columns(&narrow, ""), Size::STANDARD).unwrap(),
            narrow
        );
        for separator in [" ", ",", ", ", "\t"] {
            assert_eq!(
                read_moves(&columns(&wide, separator), wide.board().size()).unwrap(),
                wide
            );
        }
    });
}

/// Whatever a damaged text is read as, it is a game that the rules allow.
#[test]
#[ignore = "slow"]
fn damage_is_survived() {
    for_each_seed(|dice| {
        let (mut sitting, game) = (random_sitting(dice), random_game("6x7", 9, dice));
        let texts = [
            play_on(&mut sitting, dice).0,
            save::encode(&sitting),
            transcript(&format!("black\n{}", columns(&game, "\n")), Echo::Off),
            game.board().letters(Palette::BLACK_AND_RED).join("\n"),
            columns(&game, ", "),
        ];
        for mut bytes in texts.map(String::into_bytes) {
            for _ in 0..12 {
                let (at, from) = (dice.below(bytes.len()), dice.below(bytes.len()));
                match dice.below(3) {
                    0 => bytes[at] = dice.below(256) as u8,
                    1 => bytes.insert(at, bytes[from]),
                    _ => bytes.swap(at, from),
                }
                let text = String::from_utf8_lossy(&bytes).into_owned();
                let _ = (Stored::decode(&text), read_content(&text));
                if let Err(error) = read_moves(&text, Size::STANDARD) {
                    assert!(!error.to_string().contains(char::is_control));
                }
            }
        }
    });
}
