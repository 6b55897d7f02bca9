//! What hints and reviews claim, held against brute force and the solver.

use std::collections::BTreeSet;

use crate::coach::mistakes::{self, Fault, Mistake};
use crate::coach::narrator::Narrator;
use crate::coach::oracle::Oracle;
use crate::coach::puzzle::Puzzle;
use crate::coach::trap::Trap;
use crate::coach::verdict::{Fate, Goal, Outlook, Verdict};
use crate::coach::win::{Reason, Win};
use crate::coach::{hint, levels, proof};
use crate::game::Game;
use crate::game::drawing::{BoardStyle, Look};
use crate::game::grid::Cell;
use crate::game::level::Level;
use crate::game::palette::Palette;
use crate::game::size::Size;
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
    moves > 0 && game.outcome().is_none() && open.any(|it| loses(&game.after(it), moves - 1))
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
        next.outcome().is_none() && open.any(|it| loses_with_passes(&next.after(it), moves - 1))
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
        .fold(start, |it, column| it.after(column));
    (game, part)
}

/// Checks that the loser, who is to move, is in this trap.
fn check_trap(trap: Trap, game: &Game, win: &Win) {
    assert!(loses(game, 1));
    let (threats, marked) = (threats(game), &win.threats);
    match trap {
        Trap::OpenThree | Trap::Fork => {
            assert!(threats.len() >= 2);
            assert!(
                threats
                    .iter()
                    .map(|&it| game.landing(it))
                    .eq(marked.clone())
            );
            let shares_three = |line: &Vec<_>| {
                let others = game.board().fours_through(marked[1], win.winner);
                others
                    .iter()
                    .any(|other| line.iter().filter(|it| other.contains(it)).count() == 3)
            };
            let lines = game.board().fours_through(marked[0], win.winner);
            let is_open = threats == [threats[0], threats[0] + 4] && lines.iter().any(shares_three);
            assert_eq!(trap == Trap::OpenThree, is_open);
        }
        // The loser has to play under a threat, but the stack would win without that.
        Trap::Stack if threats.is_empty() => {
            let [Cell { row, column }, upper] = marked[..] else {
                panic!("{marked:?}");
            };
            assert_eq!(
                upper,
                Cell {
                    row: row - 1,
                    column
                }
            );
            assert!(
                loses_with_passes(game, game.landing(column).row - row + 1),
                "{game:?}"
            );
        }
        Trap::Stack => {
            let Cell { row, column } = game.landing(threats[0]);
            assert_eq!(
                (threats.len(), &marked[..]),
                (
                    1,
                    &[
                        Cell { row, column },
                        Cell {
                            row: row - 1,
                            column
                        }
                    ][..]
                )
            );
        }
        Trap::Zugzwang => {
            assert!(threats.is_empty());
            assert!(
                win.suited_height.is_none() || !loses_with_passes(game, 7),
                "{game:?}"
            );
            let (rows, columns) = (game.board().rows(), game.board().columns());
            let last_disc = (columns - 1) * rows + (rows + 1 - marked[0].row);
            let is_first_player = win.winner == crate::board::Color::Black;
            let suits = is_first_player == (last_disc % 2 == 1);
            assert!(win.suited_height.is_none() || suits);
            assert!(win.suited_height.is_some() || !suits || loses_with_passes(game, 7));
        }
    }
}

fn start_of_win(mistake: &Mistake) -> Game {
    match mistake.fault {
        Fault::Missed => mistake.before.clone(),
        Fault::Allowed => mistake.before.after(mistake.column),
    }
}

/// Plays a win's line, and checks every word of its reason on the way.
pub fn check_win(win: &Win, start: &Game, solver: &mut Solver) {
    let mut faced = Vec::new();
    let mut game = start.clone();
    for &cell in &win.line {
        assert_eq!(game.landing(cell.column), cell);
        game = game.after(cell.column);
        if game.turn() != win.winner && !is_won(&game) {
            assert!(game.position().is_none_or(|it| solver.score(it) < 0));
            faced.push(game.clone());
        }
    }
    assert_eq!(start.turn(), win.winner);
    assert_eq!(win.moves, game.winner().map(|_| faced.len() + 1));
    let is_forced = |game: &Game| {
        threats(game).len() == 1 && columns(game, &|it| !wins(it, 1)) == threats(game)
    };
    let trap = match win.reason {
        None => {
            return assert!(
                start.position().is_some(),
                "only the solver proves quiet moves"
            );
        }
        Some(Reason::Four) => return assert!(faced.is_empty() && is_won(&game)),
        Some(Reason::Trap(trap)) => {
            assert_eq!(faced.len(), 1);
            trap
        }
        Some(Reason::ForcedRun(trap)) => {
            assert!(faced.len() > 1 && faced[..faced.len() - 1].iter().all(is_forced));
            trap
        }
        Some(Reason::Waiting(trap)) => {
            let stands = |&cell: &_| faced[0].board().makes_four(cell, win.winner);
            assert!(
                win.threats.iter().all(stands)
                    && (trap == Trap::Stack || win.suited_height.is_some())
            );
            trap
        }
    };
    assert!(win.threats.contains(game.moves().last().unwrap()) || trap == Trap::Fork);
    check_trap(trap, faced.last().unwrap(), win);
}

/// Checks that each better column is better, in the way that the review says.
fn check_advice(mistake: &Mistake, oracle: &mut Oracle, solver: &mut Solver) {
    let Mistake {
        before,
        column,
        better,
        goal,
        ..
    } = mistake;
    assert!(!better.is_empty());
    for &other in better {
        let next = before.after(other);
        match *goal {
            Goal::WinWithin(moves @ ..=2) => assert!(loses(&next, moves - 1)),
            Goal::Outlast(moves) => assert!(!wins(&next, moves.min(2))),
            _ => {}
        }
    }
    let Some(position) = before.position() else {
        return;
    };
    let scores = solver.all_column_scores(position);
    let fate = |score: i32| [Fate::Loss, Fate::Draw, Fate::Win][(score.signum() + 1) as usize];
    let (played, best) = (
        scores[column - 1].unwrap(),
        scores.iter().max().unwrap().unwrap(),
    );
    assert_eq!(mistake.fates, Some([fate(best), fate(played)]));
    // Winning at once scores this, and each move of delay one less.
    let left = before.board().empty_cells() as i32;
    let (quickest_win, quickest_loss) = ((left + 1) / 2, -(left / 2));
    for (other, score) in (1..)
        .zip(scores)
        .filter_map(|(other, score)| Some((other, score?)))
    {
        let is_good = match *goal {
            Goal::WinWithin(moves) => score > 0 && quickest_win - score < moves as i32,
            Goal::Keep(kept) => fate(score) == kept,
            Goal::Outlast(moves) => score >= 0 || score - quickest_loss >= moves as i32,
        };
        assert!(better.contains(&other) == is_good && (!is_good || score > played));
        assert_eq!(
            Puzzle::of_mistake(mistake).is_solved_by(other, oracle),
            Some(is_good)
        );
    }
}

fn check_none_is_overlooked(mistakes: &[Mistake], game: &Game, solver: &mut Solver) {
    for (index, column) in game.played_columns().enumerate() {
        let before = game.up_to(index);
        let next = before.after(column);
        let missed_win = wins(&before, 1) && !is_won(&next);
        let gave_win = wins(&next, 1) && !loses(&before, 1);
        let threw_away = before.position().is_some_and(|position| {
            let played = solver.all_column_scores(position)[column - 1].unwrap();
            played.signum() < solver.score(position).signum()
        });
        let is_found = mistakes.iter().any(|it| it.number() == index + 1);
        assert!(
            is_found || !(missed_win || gave_win || threw_away),
            "{next:?}"
        );
    }
}

/// Checks what is said of how the game was won, and returns the key words.
fn check_story(game: &Game) -> Vec<String> {
    let Some(ending) = NARRATOR.ending(game) else {
        assert!(!is_won(game));
        return Vec::new();
    };
    let last = game.moves().len();
    let (faced, earlier) = (game.up_to(last - 2), game.up_to(last - 4));
    let (blocks, is_trapped) = (threats(&faced).len(), loses(&faced, 1));
    let was_stuck = threats(&earlier).is_empty() && loses(&earlier, 2);
    let is_on_top = game.moves()[last - 2].column == game.moves()[last - 1].column;
    let stories = [
        ("did not block", !is_trapped && blocks > 0),
        ("played under", !is_trapped && is_on_top),
        ("two ways to win", is_trapped && blocks > 1),
        ("on top of each other", is_trapped && blocks <= 1),
        ("zugzwang", is_trapped && blocks == 0),
        ("ran out", is_trapped && (blocks == 0 || was_stuck)),
        ("forced moves", is_trapped && threats(&earlier).len() == 1),
    ];
    let told = Vec::from_iter(stories.iter().filter(|it| ending.story.contains(it.0)));
    assert!(
        !told.is_empty() && told.iter().all(|it| it.1),
        "{}",
        ending.story
    );
    if let Some(rest) = ending.story.strip_prefix("at move ") {
        let number: usize = rest.split(',').next().unwrap().parse().unwrap();
        let [before, after] = [number - 1, number].map(|count| game.up_to(count));
        let has_stack = |game: &Game| {
            let column: usize = rest.rsplit(' ').next().unwrap().parse().unwrap();
            let winner = faced.turn().other();
            let is_stack = |game: &Game, cell| {
                game.board().makes_four(cell, winner) && game.board().wins_on_top(cell, winner)
            };
            let mut upward = (1..=faced.landing(column).row)
                .rev()
                .map(|row| Cell { row, column });
            is_stack(game, upward.find(|&cell| is_stack(&faced, cell)).unwrap())
        };
        let is_right = match told[0].0 {
            _ if rest.contains("ran out") => threats(&before).is_empty() && loses(&before, 2),
            _ if rest.contains("forced") => number < last - 2 && threats(&after).len() == 1,
            "two ways to win" => threats(&after).len() > 1,
            _ => has_stack(&after) && !has_stack(&before),
        };
        assert!(is_right, "{rest}");
    }
    told.iter().map(|it| it.0.into()).collect()
}

/// Returns how many kinds of reason and of story came up.
fn check_reviews(games: u64) -> usize {
    let mut seen = BTreeSet::new();
    for seed in 0..games {
        println!("seed {seed}");
        let (whole, part) = seeded_game(seed);
        seen.extend(check_story(&whole));
        let (oracle, solver) = (&mut Oracle::for_reply(&whole), &mut Solver::new());
        let mistakes = mistakes::find(&part, None, oracle).mistakes;
        check_none_is_overlooked(&mistakes, &part, solver);
        for mistake in mistakes {
            check_win(&mistake.win, &start_of_win(&mistake), solver);
            check_advice(&mistake, oracle, solver);
            let words = NARRATOR.lesson(&mistake);
            let moves = mistake.win.moves.unwrap_or(99);
            assert!(
                (words.contains("near-perfect") || words.contains("centre")) == (moves > 5),
                "{words}"
            );
            seen.insert(format!("{:?}", mistake.win.reason));
        }
    }
    seen.len()
}

#[test]
#[ignore = "slow"]
fn every_reason_story_and_piece_of_advice_is_true() {
    assert!(check_reviews(200) >= 15);
}

#[test]
#[ignore = "takes a quarter of a minute"]
fn thousands_of_reviews_are_true() {
    // Seven stories. No reason, a four, each trap at once and after forced moves, and two that wait.
    assert_eq!(check_reviews(2000), 7 + 12);
}

#[test]
fn a_review_that_runs_out_of_nodes_says_so_and_stays_true() {
    for seed in 0..12 {
        let game = played_out(
            Game::of_size("5x6".parse().unwrap()),
            &mut Dice::new(seed, 0),
        );
        let oracle = &mut Oracle::new(game.board().size(), 2_000);
        let (found, solver) = (mistakes::find(&game, None, oracle), &mut Solver::new());
        let guessed_until = found.guessed_until.unwrap();
        for mistake in &found.mistakes {
            assert!(mistake.fates.is_some() || mistake.number() <= guessed_until);
            check_win(&mistake.win, &start_of_win(mistake), solver);
            if mistake.fates.is_some() {
                let scores = solver.all_column_scores(mistake.before.position().unwrap());
                assert!(
                    mistake
                        .better
                        .iter()
                        .all(|it| scores[it - 1] > scores[mistake.column - 1])
                );
            }
        }
    }
}

#[test]
fn proofs_agree_with_brute_force() {
    let mut checked = [0; 3];
    for (seed, size) in (0..160).zip(SIZES.iter().cycle()) {
        let game = quiet_game(size, 99, &mut Dice::new(seed, 0));
        let (column, outlook) = proof::prove(&game, game.board().playable()[0].column, 3_000);
        let next = game.after(column);
        let (kind, holds) = match outlook {
            Outlook::Forced(Verdict::Wins(moves @ ..=3)) => (0, loses(&next, moves - 1)),
            Outlook::Forced(Verdict::Loses(moves @ ..=3)) => {
                (1, loses(&game, moves) && !wins(&next, moves - 1))
            }
            Outlook::Exact(Verdict::Draws) if game.board().empty_cells() <= 9 => {
                (2, !wins(&game, 9) && !wins(&next, 9))
            }
            Outlook::Unknown => (0, !wins(&game, 2) && !loses(&game, 1)),
            _ => continue,
        };
        assert!(holds, "{outlook:?} by column {column} in {game:?}");
        checked[kind] += usize::from(outlook != Outlook::Unknown);
    }
    assert!(checked.iter().all(|&count| count >= 5), "{checked:?}");
}

#[test]
fn a_hints_proof_and_reason_agree_with_the_solver() {
    let (oracle, solver, mut proved) = (&mut Oracle::new(Size::STANDARD, 0), &mut Solver::new(), 0);
    for seed in 0..200 {
        let game = quiet_game("6x7", 99, &mut Dice::new(seed, 0));
        let (column, outlook) = proof::prove(&game, game.board().playable()[0].column, 5_000);
        let (Outlook::Exact(claim) | Outlook::Forced(claim)) = outlook else {
            continue;
        };
        let position = game.position().unwrap();
        assert_eq!(oracle.verdict(&game, column), Some(claim), "{game:?}");
        assert_eq!(
            solver.all_column_scores(position)[column - 1],
            Some(solver.score(position))
        );
        if let Some(win) = Win::behind(outlook, &game, column, oracle) {
            let is_own = win.winner == game.turn();
            check_win(
                &win,
                &if is_own { game } else { game.after(column) },
                solver,
            );
            let moves = win.moves.unwrap();
            assert_eq!(
                claim,
                if is_own {
                    Verdict::Wins(moves)
                } else {
                    Verdict::Loses(moves)
                }
            );
        }
        proved += 1;
    }
    assert!(proved > 40, "{proved}");
}

#[test]
fn a_hint_names_a_threat_only_when_there_is_one() {
    let mut stops = 0;
    for (seed, size) in (0..200).zip(SIZES.iter().cycle()) {
        let game = quiet_game(size, 99, &mut Dice::new(seed, 1));
        for column in game.board().open_columns() {
            let (said, next) = (hint::effects(&game, column).concat(), game.after(column));
            assert_eq!(said.contains("blocks"), threats(&game).contains(&column));
            assert_eq!(said.contains("threatens"), !threats(&next).is_empty());
            if said.contains("stops") {
                assert_eq!(said.contains("forced"), !wins(&game.passed(), 2), "{said}");
                assert!(!wins(&next, 2) && !said.contains("zugzwang"), "{said}");
                stops += 1;
            }
        }
    }
    assert!(stops > 10, "{stops}");
}
