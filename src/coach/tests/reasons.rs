//! What hints and reviews claim, held against brute force and the solver.

use std::collections::BTreeSet;

use crate::coach::mistakes::{self, Mistake};
use crate::coach::narrator::Narrator;
use crate::coach::oracle::Oracle;
use crate::coach::puzzle::Puzzle;
use crate::coach::reason::Reason;
use crate::coach::verdict::{Fate, Goal, SIGHT, Verdict};
use crate::coach::win::Win;
use crate::coach::{hint, levels};
use crate::game::Game;
use crate::game::drawing::{BoardStyle, Look};
use crate::game::grid::Cell;
use crate::game::level::Level;
use crate::game::palette::Palette;
use crate::game::tests::random_game;
use crate::solver::Solver;
use crate::system::dice::Dice;

const SIZES: [&str; 8] = ["4x4", "4x5", "5x4", "7x9", "1x12", "2x11", "5x11", "3x3"];

const NARRATOR: Narrator = Narrator {
    players: None,
    look: Look {
        style: BoardStyle::Plain,
        palette: Palette::BLACK_AND_RED,
    },
};

/// The columns after which `test` holds.
fn columns(game: &Game, test: &dyn Fn(&Game) -> bool) -> Vec<usize> {
    let is_live = game.outcome().is_none();
    game.board()
        .columns_where(|Cell { column, .. }| is_live && test(&game.after(column)))
}

fn is_won(game: &Game) -> bool {
    game.winner().is_some()
}

/// Whether the player to move wins within `moves` of their own.
pub fn wins(game: &Game, moves: usize) -> bool {
    let mut open = game.board().open_columns().into_iter();
    moves > 0
        && game.outcome().is_none()
        && open.any(|column| loses(&game.after(column), moves - 1))
}

/// Whether the player to move has lost, or does within `moves` of the opponent's.
pub fn loses(game: &Game, moves: usize) -> bool {
    if moves == 0 || game.outcome().is_some() {
        return is_won(game);
    }
    let mut open = game.board().open_columns().into_iter();
    open.all(|column| wins(&game.after(column), moves))
}

/// The same as [`loses`], for a player who may pass. Whoever loses even so is in no need of zugzwang.
pub fn loses_with_passes(game: &Game, moves: usize) -> bool {
    if moves == 0 || game.outcome().is_some() {
        return is_won(game);
    }
    let is_lost = |next: Game| {
        let mut open = next.board().open_columns().into_iter();
        next.outcome().is_none() && open.any(|own| loses_with_passes(&next.after(own), moves - 1))
    };
    let mut open = game.board().open_columns().into_iter();
    is_lost(game.passed()) && open.all(|column| is_lost(game.after(column)))
}

/// The columns in which the player who has just moved threatens to win.
pub fn threats(game: &Game) -> Vec<usize> {
    columns(&game.passed(), &is_won)
}

/// A game that is not over, with no win on the next move.
fn quiet_game(size: &str, length: usize, dice: &mut Dice) -> Game {
    let mut game = random_game(size, length, dice);
    while game.outcome().is_some() || wins(&game, 1) {
        game.rewind(game.moves().len().saturating_sub(1 + dice.below(3)));
    }
    game
}

/// Plays on to the end, well enough for all kinds of trap to come up.
fn played_out(mut game: Game, dice: &mut Dice) -> Game {
    while game.outcome().is_none() {
        let level = dice.pick(&[Level::Easy, Level::Casual, Level::Medium, Level::Medium]);
        game = game.after(levels::choose(level.unwrap(), &game, dice).unwrap().column);
    }
    game
}

/// A whole game, and the part of it to review. The openings of 6x7 are too slow to solve in bulk.
fn seeded_game(seed: u64) -> (Game, Game) {
    let dice = &mut Dice::new(seed, 0);
    let size = SIZES.get(seed as usize % 16).unwrap_or(&"6x7");
    let game = played_out(Game::of_size(size.parse().unwrap()), dice);
    let skipped = match *size {
        "6x7" if seed % 200 != 15 => 20.min(game.moves().len() - 1),
        _ => 0,
    };
    let start = game.up_to(skipped);
    let start = Game::starting_from(start.board().clone(), start.turn());
    let part = game
        .played_columns()
        .skip(skipped)
        .fold(start, |game, column| game.after(column));
    (game, part)
}

/// Plays a win's line, and checks every word of its reason on the way.
pub fn check_win(win: &Win, start: &Game, solver: &mut Solver) {
    let (mut game, mut faced) = (start.clone(), Vec::new());
    for &cell in &win.line {
        assert_eq!(game.landing(cell.column), cell);
        game = game.after(cell.column);
        if game.turn() != win.winner && !is_won(&game) {
            assert!(game.position().is_none_or(|own| solver.score(own) < 0));
            faced.push(game.clone());
        }
    }
    assert_eq!(
        (start.turn(), game.winner()),
        (win.winner, Some(win.winner))
    );
    let Some((last, earlier)) = faced.split_last() else {
        return assert_eq!(win.reason, Some(Reason::Four));
    };
    let (blocks, four) = (threats(last), win.line[win.line.len() - 1]);
    let stands = |row| {
        faced[0]
            .board()
            .makes_four(Cell { row, ..four }, win.winner)
    };
    let is_forced = |game: &Game| {
        threats(game).len() == 1 && columns(game, &|next| !wins(next, 1)) == threats(game)
    };
    let is_open = || {
        let lines = |column| last.board().fours_through(last.landing(column), win.winner);
        let shared =
            |one: &[Cell], other: &[Cell]| one.iter().filter(|cell| other.contains(cell)).count();
        let has_twin =
            |one: &Vec<Cell>| lines(blocks[1]).iter().any(|other| shared(one, other) == 3);
        blocks == [blocks[0], blocks[0] + 4] && lines(blocks[0]).iter().any(has_twin)
    };
    let is_true = match win.reason {
        // Only the solver proves quiet moves.
        None => start.position().is_some(),
        Some(Reason::Four) => false,
        Some(Reason::OpenThree) => earlier.is_empty() && is_open(),
        Some(Reason::Fork) => earlier.is_empty() && blocks.len() > 1 && !is_open(),
        Some(Reason::Stack) if blocks.is_empty() => stands(four.row) && stands(four.row - 1),
        Some(Reason::Stack) => blocks == [four.column] && stands(four.row) && stands(four.row + 1),
        Some(Reason::ForcedRun) => !earlier.is_empty() && earlier.iter().all(is_forced),
        Some(Reason::Zugzwang) => blocks.is_empty() && !loses_with_passes(&faced[0], faced.len()),
    };
    assert!(is_true && loses(last, 1), "{win:?} in {start:?}");
}

fn check_win_of(mistake: &Mistake, solver: &mut Solver) {
    let Puzzle { game, win, .. } = &mistake.puzzle;
    match win {
        Some(win) if win.winner == game.turn() => check_win(win, game, solver),
        Some(win) => check_win(win, &game.after(mistake.column), solver),
        None => assert!(mistake.swing.is_some()),
    }
}

/// Holds what was found for this move, or that nothing was, against the definition of a mistake.
fn check_move(game: &Game, column: usize, found: Option<&Mistake>, solver: &mut Solver) {
    let Some(position) = game.position() else {
        let (next, is_safe) = (game.after(column), |next: &Game| !wins(next, 2));
        let answers = found.iter().flat_map(|mistake| &mistake.puzzle.answers);
        assert!(
            answers
                .map(|&other| game.after(other))
                .all(|next| is_safe(&next))
        );
        return assert!(found.is_some() || !wins(game, 1) || wins(&next.passed(), 1));
    };
    let scores = solver.all_column_scores(position);
    let fate = |score: i32| [Fate::Loss, Fate::Draw, Fate::Win][(score.signum() + 1) as usize];
    let (played, best) = (scores[column - 1].unwrap(), solver.score(position));
    // Winning at once scores this, and each move of delay one less.
    let left = game.board().empty_cells() as i32;
    let (quickest_win, quickest_loss) = ((left + 1) / 2, -(left / 2));
    let meets = |goal, score: i32| match goal {
        Goal::WinWithin(moves) => score > 0 && quickest_win - score < moves as i32,
        Goal::Keep(kept) => fate(score) == kept,
        Goal::Escape => score >= 0 || score - quickest_loss >= SIGHT as i32,
    };
    let swing = Some([fate(best), fate(played)]).filter(|[was, is]| was != is);
    let Some(mistake) = found else {
        // A loss in one or two moves always has a reason.
        let could_escape = wins(&game.after(column), 2) && meets(Goal::Escape, best);
        return assert!(swing.is_none() && !could_escape, "{column} in {game:?}");
    };
    let Puzzle {
        goal, answers, win, ..
    } = &mistake.puzzle;
    let is_good = |cell: Cell| meets(*goal, scores[cell.column - 1].unwrap());
    assert_eq!(
        (mistake.swing, answers),
        (swing, &game.board().columns_where(is_good))
    );
    assert!(!answers.contains(&column));
    assert!(swing.is_some() || win.as_ref().is_some_and(|win| win.reason.is_some()));
}

/// Checks what is said of how the game was won, and returns the key words.
fn check_story(game: &Game) -> Option<&'static str> {
    let (story, last) = (NARRATOR.ending(game)?, game.moves().len());
    let faced = game.up_to(last - 2);
    let (blocks, is_trapped) = (threats(&faced).len(), loses(&faced, 1));
    let is_on_top = game.moves()[last - 2].column == game.moves()[last - 1].column;
    let first = story.split(' ').find_map(|word| word.parse().ok());
    let is_threatened = |moves| !threats(&game.up_to(moves)).is_empty();
    let is_run = |first| first < last - 2 && (first..last - 2).step_by(2).all(is_threatened);
    let stories = [
        ("a draw", !is_won(game)),
        ("missed a win", wins(&faced, 1)),
        ("did not block", !is_trapped && blocks > 0),
        ("won on top", !is_trapped && is_on_top),
        (
            "open three",
            is_trapped && blocks == 2 && first == Some(last - 2),
        ),
        ("fork", is_trapped && blocks > 1 && first == Some(last - 2)),
        ("on top of each other", is_trapped && blocks <= 1),
        ("zugzwang", is_trapped && blocks == 0),
        ("forced moves", is_trapped && first.is_some_and(is_run)),
    ];
    let told = stories.into_iter().find(|(words, _)| story.contains(words));
    assert!(told.is_some_and(|(_, is_true)| is_true), "{story}");
    Some(told?.0)
}

#[test]
#[ignore = "slow"]
fn every_mistake_reason_and_story_is_true() {
    let (mut stories, mut reasons) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..1000 {
        let (whole, part) = seeded_game(seed);
        stories.extend(check_story(&whole));
        let (oracle, solver) = (&mut Oracle::for_reply(&whole), &mut Solver::new());
        let mistakes = mistakes::find(&part, None, oracle).mistakes;
        for (index, column) in part.played_columns().enumerate() {
            let found = mistakes.iter().find(|own| own.number() == index + 1);
            if !is_won(&part.up_to(index + 1)) {
                check_move(&part.up_to(index), column, found, solver);
            }
        }
        for mistake in mistakes {
            check_win_of(&mistake, solver);
            reasons.extend(mistake.puzzle.win.map(|win| format!("{:?}", win.reason)));
        }
    }
    // No level misses a win, and a win in sight may have no reason.
    assert_eq!((stories.len(), reasons.len()), (8, 7));
}

#[test]
fn a_review_that_runs_out_of_nodes_says_so_and_stays_true() {
    for seed in 0..12 {
        let dice = &mut Dice::new(seed, 0);
        let game = played_out(Game::of_size("5x6".parse().unwrap()), dice);
        let oracle = &mut Oracle::new(game.board().size(), 2_000);
        let (found, solver) = (mistakes::find(&game, None, oracle), &mut Solver::new());
        for mistake in &found.mistakes {
            check_win_of(mistake, solver);
            if mistake.number() > found.guessed_until.unwrap() {
                check_move(&mistake.puzzle.game, mistake.column, Some(mistake), solver);
            }
        }
    }
}

#[test]
fn a_columns_verdict_reason_and_threats_agree_with_brute_force() {
    let (mut stops, mut proved, solver) = (0, 0, &mut Solver::new());
    for (seed, size) in (0..160).zip(SIZES.iter().cycle()) {
        let game = quiet_game(size, 99, &mut Dice::new(seed, 1));
        let oracle = &mut Oracle::for_reply(&game);
        for column in game.board().open_columns() {
            let (verdict, next) = (oracle.verdict(&game, column), game.after(column));
            let short = match verdict {
                Verdict::Wins(moves) | Verdict::WinsWithin(moves) => (moves <= 2, false),
                Verdict::Loses(moves) | Verdict::LosesWithin(moves) => (false, moves <= 2),
                Verdict::Draws | Verdict::Unknown => (false, false),
            };
            assert_eq!(short, (loses(&next, 1), wins(&next, 2)), "{next:?}");
            if let Some(win) = Win::behind(verdict, &game, column, oracle) {
                let start = if win.winner == game.turn() {
                    &game
                } else {
                    &next
                };
                check_win(&win, start, solver);
                assert!(verdict.to_string().contains(&format!(" {} ", win.moves())));
                proved += 1;
            }
            let said = hint::effects(&game, column).unwrap_or_default();
            assert_eq!(said.contains("blocks"), threats(&game).contains(&column));
            assert_eq!(said.contains("threatens"), !threats(&next).is_empty());
            if said.contains("stops") {
                assert_eq!(said.contains("forced"), !wins(&game.passed(), 2), "{said}");
                assert!(!wins(&next, 2) && !said.contains("zugzwang"), "{said}");
                stops += 1;
            }
        }
    }
    assert!(stops > 10 && proved > 100, "{stops} and {proved}");
}
