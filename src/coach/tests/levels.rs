use crate::board::{Color, Outcome};
use crate::coach::levels;
use crate::game::Game;
use crate::game::grid::Cell;
use crate::game::level::Level;
use crate::solver::{Size, Solver};
use crate::system::dice::Dice;

const LEVELS: [Level; 5] = [
    Level::Easy,
    Level::Casual,
    Level::Medium,
    Level::Hard,
    Level::Perfect,
];

fn choose(level: Level, game: &Game, dice: &mut Dice) -> Option<usize> {
    levels::choose(level, game, dice).map(|choice| choice.column)
}

#[derive(Clone, Copy, Debug)]
enum Entrant {
    Random,
    Beginner,
    Computer(Level),
}

impl Entrant {
    fn play(self, game: &mut Game, dice: &mut Dice) {
        let column = match self {
            Entrant::Random => dice.pick(&game.board().playable()).map(|cell| cell.column),
            Entrant::Beginner => careful_beginner(game, dice),
            Entrant::Computer(level) => choose(level, game, dice),
        };
        game.play(column.unwrap()).unwrap();
    }
}

/// Takes a win, blocks a threat, stays out from under the opponent's winning cells, and otherwise
/// picks at random with a lean to the centre.
fn careful_beginner(game: &Game, dice: &mut Dice) -> Option<usize> {
    let rival = game.turn().other();
    let (mut safe, mut any) = (Vec::new(), Vec::new());
    for Cell { row, column } in game.board().playable() {
        let is_gift = game.board().wins_on_top(Cell { row, column }, rival);
        let tickets = vec![column; 4 - column.abs_diff(4)];
        if is_gift { &mut any } else { &mut safe }.extend(tickets);
    }
    let forced = game
        .winning_column(game.turn())
        .or(game.winning_column(rival));
    forced.or(dice.pick(&safe)).or(dice.pick(&any))
}

/// The share of the points that `player` takes in seeded 6x7 games with sides alternating.
fn share(player: Entrant, rival: Entrant, games: u32) -> f64 {
    let points = (0..games).map(|seed| {
        let color = if seed % 2 == 0 {
            Color::Black
        } else {
            Color::White
        };
        let (mut game, mut dice) = (Game::of_size(Size::STANDARD), Dice::new(seed.into(), 0));
        while game.outcome().is_none() {
            if game.turn() == color { player } else { rival }.play(&mut game, &mut dice);
        }
        match game.outcome() {
            Some(Outcome::Winner(winner)) => f64::from(winner == color),
            _ => 0.5,
        }
    });
    points.sum::<f64>() / f64::from(games)
}

/// The cheap rungs always play all their games.
fn climb_ladder(slow_games: u32) {
    let [easy, casual, medium, hard, perfect] = LEVELS.map(Entrant::Computer);
    let rungs = [
        (easy, Entrant::Random, 200, 0.8),
        (casual, easy, 200, 0.7),
        (medium, casual, 400, 0.7),
        (hard, medium, slow_games, 0.8),
        (perfect, hard, slow_games, 0.7),
    ];
    for (player, rival, games, least) in rungs {
        let share = share(player, rival, games);
        println!(
            "{player:?} takes {:.1}% from {rival:?} in {games} games",
            100.0 * share
        );
        assert!(share >= least);
    }
}

#[test]
fn a_careful_beginner_is_a_match_for_casual_and_has_a_chance_against_medium() {
    for (level, fair) in [(Level::Casual, 0.4..=0.6), (Level::Medium, 0.2..=0.3)] {
        let share = share(Entrant::Beginner, Entrant::Computer(level), 400);
        println!("The beginner takes {:.1}% from {level}", 100.0 * share);
        assert!(fair.contains(&share));
    }
}

#[test]
#[ignore = "slow"]
fn each_level_beats_the_one_below() {
    climb_ladder(2);
}

#[test]
#[ignore = "takes about two minutes"]
fn full_ladder() {
    climb_ladder(200);
}

#[test]
fn on_any_size_every_level_takes_a_win_and_all_but_easy_block_one() {
    let (mut wins, mut blocks) = (0, 0);
    for (seed, size) in (0..60).zip(
        ["6x7", "1x12", "12x1", "4x4", "5x30", "20x20"]
            .iter()
            .cycle(),
    ) {
        let (mut game, mut dice) = (Game::of_size(size.parse().unwrap()), Dice::new(seed, 0));
        while game.outcome().is_none() {
            let (me, rival) = (game.turn(), game.turn().other());
            let would_win = |color, column| game.board().winning_columns(color).contains(&column);
            if game.winning_column(me).is_some() {
                wins += 1;
                assert!(
                    LEVELS
                        .iter()
                        .all(|&level| would_win(me, choose(level, &game, &mut dice).unwrap()))
                );
            } else if game.winning_column(rival).is_some() {
                blocks += 1;
                assert!(
                    LEVELS[1..]
                        .iter()
                        .all(|&level| would_win(rival, choose(level, &game, &mut dice).unwrap()))
                );
            }
            Entrant::Random.play(&mut game, &mut dice);
        }
    }
    assert!(
        wins > 50 && blocks > 50,
        "{wins} wins and {blocks} blocks were tried"
    );
}

#[test]
fn medium_and_hard_see_a_double_threat_coming() {
    for (size, left) in [("6x7", 3), ("6x60", 50)] {
        let mut game = Game::of_size(size.parse().unwrap());
        for column in [left, left, left + 1] {
            game.play(column).unwrap();
        }
        for (seed, &level) in (0..).zip([Level::Medium; 5].iter().chain(&[Level::Hard])) {
            let column = choose(level, &game, &mut Dice::new(seed, 0)).unwrap();
            let defences = [left - 2, left - 1, left + 2, left + 3];
            assert!(defences.contains(&column), "{level} played {column}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn perfect_never_lets_its_score_slip() {
    let mut solver = Solver::new();
    for (seed, size) in (0..).zip(["6x7", "6x7", "4x5", "4x5", "5x5", "5x5", "7x4", "4x6"]) {
        let (mut game, mut dice) = (Game::of_size(size.parse().unwrap()), Dice::new(seed, 0));
        while let Some(position) = game.position() {
            if game.moves().len() as u64 % 2 == seed % 2 {
                let column = choose(Level::Perfect, &game, &mut dice).unwrap();
                assert_eq!(
                    solver.all_column_scores(position)[column - 1],
                    Some(solver.score(position))
                );
                game.play(column).unwrap();
            } else {
                Entrant::Computer(Level::Medium).play(&mut game, &mut dice);
            }
        }
    }
}
