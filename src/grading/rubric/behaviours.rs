//! What each function must do, as named behaviours that share its points.

use super::probe::{Behaviour, Demand, Probe};
use crate::board::Color::{Black, White};
use crate::board::{Board, COLUMNS, Color, Outcome, ROWS, initialize, is_game_over};
use crate::grading::cases::Direction;
use crate::grading::cases::boards::{self, COLUMN, DIAGONAL, FALLING, RISING, ROW, STRAIGHT};
use crate::grading::cases::call::Call;
use crate::grading::cases::game::Group;
use crate::grading::item::Item;

/// `games` are the built-in cases, whose boards are those of real games.
pub fn all(games: &[Group]) -> Vec<Behaviour> {
    let played = boards::played(games);
    let mut all = starting();
    all.extend(dropping());
    all.extend(straight_lines(&played));
    all.extend(diagonals(&played));
    all.extend(endings(&played));
    all
}

fn starting() -> Vec<Behaviour> {
    let behaviour = |name, shares, demand| {
        let probes = probes(&[Call::Initialize], demand);
        Behaviour::new(Item::Initialize, name, shares, probes, &[])
    };
    vec![
        behaviour("give six rows of seven zeros", 2, Demand::Value),
        behaviour("make each row a list of its own", 1, Demand::SeparateRows),
        behaviour("make a new board at each call", 1, Demand::NewBoard),
    ]
}

fn dropping() -> Vec<Behaviour> {
    let (mut landing, mut stacking, mut full) = (Vec::new(), Vec::new(), Vec::new());
    for height in 0..=ROWS {
        for column in 1..=COLUMNS {
            let calls = match height {
                0 => &mut landing,
                ROWS => &mut full,
                _ => &mut stacking,
            };
            for board in boards::stacks(column, height) {
                calls.extend([Black, White].map(|it| Call::DropDisc(board, column as isize, it)));
            }
        }
    }
    let off_board = |columns: [isize; 3]| {
        let boards = [initialize(), boards::drawn()];
        let calls = columns.map(|column| boards.map(|it| Call::DropDisc(it, column, Black)));
        probes(calls.as_flattened(), Demand::ValueAndBoard)
    };
    let rows = probes(&[&landing[..], &stacking].concat(), Demand::Value);
    let some_drop = [Call::DropDisc(boards::stacks(4, 3)[0], 4, Black)];
    let works = [
        probes(&some_drop, Demand::Value),
        probes(&some_drop, Demand::Board),
    ]
    .concat();
    let behaviour =
        |name, shares, probes, proofs| Behaviour::new(Item::DropDisc, name, shares, probes, proofs);
    vec![
        behaviour(
            "put the disc at the bottom of an empty column",
            2,
            probes(&landing, Demand::Board),
            &[],
        ),
        behaviour(
            "put the disc on top of those in its column",
            2,
            probes(&stacking, Demand::Board),
            &[],
        ),
        behaviour(
            "return the row where the disc lands, from 1 on top",
            2,
            rows,
            &[],
        ),
        behaviour(
            "return 'full' for a full column",
            1,
            probes(&full, Demand::ValueAndBoard),
            &works,
        ),
        behaviour(
            "return None for a column below 1",
            1,
            off_board([0, -1, -7]),
            &works,
        ),
        behaviour(
            "return None for a column above 7",
            1,
            off_board([8, 9, 14]),
            &works,
        ),
    ]
}

fn straight_lines(played: &[Board]) -> Vec<Behaviour> {
    let item = Item::CheckDiscStraight;
    let mut behaviours = vec![
        finding(
            item,
            "find a row of four from each of its discs",
            2,
            &[ROW],
            boards::fours(ROW, played),
        ),
        finding(
            item,
            "find a column of four from each of its discs",
            2,
            &[COLUMN],
            boards::fours(COLUMN, played),
        ),
    ];
    let mut bystanders = boards::bystanders(&STRAIGHT);
    bystanders.extend(boards::empty_cells());
    behaviours.extend(either_kind(item, &STRAIGHT, bystanders));
    behaviours.push(refusing(
        item,
        "return None off the board",
        &STRAIGHT,
        boards::off_board(),
    ));
    behaviours
}

/// Empty cells and cells off the board count only under the straight lines, so that one slip
/// costs one item.
fn diagonals(played: &[Board]) -> Vec<Behaviour> {
    let item = Item::CheckDiscDiagonal;
    let mut behaviours = vec![
        finding(
            item,
            "find a rising diagonal from each of its discs",
            3,
            &[RISING],
            boards::fours(RISING, played),
        ),
        finding(
            item,
            "find a falling diagonal from each of its discs",
            3,
            &[FALLING],
            boards::fours(FALLING, played),
        ),
    ];
    behaviours.extend(either_kind(item, &DIAGONAL, boards::bystanders(&DIAGONAL)));
    behaviours
}

fn either_kind(item: Item, ways: &[Direction; 2], bystanders: Vec<Call>) -> [Behaviour; 4] {
    [
        finding(
            item,
            "find five or more in a line",
            2,
            ways,
            boards::long_lines(ways),
        ),
        refusing(
            item,
            "return False for a near miss",
            ways,
            boards::near_misses(ways),
        ),
        refusing(
            item,
            "return False for a cell that is not itself in a line",
            ways,
            bystanders,
        ),
        refusing(
            item,
            "not let a line wrap around the edge",
            ways,
            boards::wrapped(ways),
        ),
    ]
}

/// Saying `True` counts only from a function that does not say it of a disc that stands alone.
fn finding(
    item: Item,
    name: &'static str,
    shares: usize,
    ways: &[Direction],
    calls: Vec<Call>,
) -> Behaviour {
    let proofs = probes(&boards::samples("x", ways), Demand::Falsy);
    Behaviour::new(item, name, shares, probes(&calls, Demand::Value), &proofs)
}

/// Saying `False` or `None` counts only from a function that finds some line of this kind.
fn refusing(item: Item, name: &'static str, ways: &[Direction], calls: Vec<Call>) -> Behaviour {
    let proofs = probes(&boards::samples("xxxx", ways), Demand::Truthy);
    Behaviour::new(item, name, 2, probes(&calls, Demand::Value), &proofs)
}

fn endings(played: &[Board]) -> Vec<Behaviour> {
    let over = |boards: &[Board], demand| {
        probes(
            &Vec::from_iter(boards.iter().map(|&it| Call::IsGameOver(it))),
            demand,
        )
    };
    let (with_room, full): (Vec<Board>, _) = played.iter().partition(|it| it[0].contains(&None));
    let ending_in = |outcome: Option<Outcome>| {
        Vec::from_iter(
            with_room
                .iter()
                .copied()
                .filter(|it| is_game_over(it) == outcome),
        )
    };
    let wins = |color: Color| ending_in(Some(Outcome::Winner(color)));
    let unfinished = [ending_in(None), boards::unfinished()].concat();
    let (mut full_wins, mut draws): (Vec<Board>, Vec<Board>) = full
        .iter()
        .partition(|it| is_game_over(it) != Some(Outcome::Draw));
    draws.extend(boards::draws(draws[0]));
    full_wins.extend(boards::full_with_a_line());

    let goes_on = over(&unfinished[..4], Demand::Falsy);
    let ends = over(
        &[wins(Black)[0], wins(White)[0], draws[0], full_wins[0]],
        Demand::Value,
    );
    let behaviour = |name, boards: &[Board], proofs| {
        Behaviour::new(
            Item::IsGameOver,
            name,
            1,
            over(boards, Demand::Value),
            proofs,
        )
    };
    vec![
        behaviour("return None while the game goes on", &unfinished, &ends),
        behaviour(
            "return 'black' when black has a line",
            &wins(Black),
            &goes_on,
        ),
        behaviour(
            "return 'white' when white has a line",
            &wins(White),
            &goes_on,
        ),
        behaviour(
            "return 'draw' for a full board with no line",
            &draws,
            &goes_on,
        ),
        behaviour(
            "return the winner when a full board has a line",
            &full_wins,
            &goes_on,
        ),
    ]
}

fn probes(calls: &[Call], demand: Demand) -> Vec<Probe> {
    calls.iter().map(|&call| Probe { call, demand }).collect()
}
