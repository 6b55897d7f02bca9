//! The calls that each function is tried on.

use super::boards;
use super::call::{Answer, Call, Function};
use super::game::Group;
use super::geometry::{Cell, DIAGONAL, Direction, STRAIGHT, WAYS, at, discs};
use crate::board::Color::{Black, White};
use crate::board::{Board, COLUMNS, Outcome, ROWS, initialize, is_game_over};
use crate::grading::item::Item;

#[derive(Clone, Copy)]
pub struct Probe {
    pub call: Call,
    /// The direction of the shape that `check_disc` is shown.
    pub way: Option<Direction>,
    /// Probes of one family are alike. When one of them brings Python down, the rest are left out.
    pub family: usize,
}

impl Probe {
    /// Whether the call is about more than a cell that is empty or off the board.
    pub fn gets_past_guards(&self) -> bool {
        match self.call {
            Call::Initialize | Call::IsGameOver(_) => true,
            Call::DropDisc(..) => self.call.right_answer() != Answer::Nothing,
            Call::CheckDisc(board, ..) => self
                .call
                .cell()
                .is_some_and(|cell| at(&board, cell).is_some()),
        }
    }

    /// Empty cells and cells off the board count under the straight lines only.
    pub fn item(&self) -> Item {
        let is_diagonal = self.way.is_some_and(|way| DIAGONAL.contains(&way));
        self.call.function().items()[usize::from(is_diagonal)]
    }
}

/// The probes of each function, in the order of [`Function`].
pub struct Probes([Vec<Probe>; 4]);

impl Probes {
    /// `games` are the built-in cases, whose boards are those of real games.
    pub fn new(games: &[Group]) -> Probes {
        let played = boards::played(games);
        let starting = vec![(None, vec![Call::Initialize; 2])];
        let families = [starting, dropping(), checking(&played), ending(&played)];
        Probes(families.map(|families| {
            let mut probes = Vec::new();
            for (family, (way, calls)) in families.into_iter().enumerate() {
                probes.extend(calls.into_iter().map(|call| Probe { call, way, family }));
            }
            probes
        }))
    }

    pub fn of(&self, function: Function) -> &[Probe] {
        &self.0[function as usize]
    }
}

type Family = (Option<Direction>, Vec<Call>);

fn dropping() -> Vec<Family> {
    let drops = |heights: &[usize]| {
        let mut calls = Vec::new();
        for &height in heights {
            for column in 1..=COLUMNS {
                for board in boards::stacks(column, height) {
                    calls.extend(
                        [Black, White].map(|it| Call::DropDisc(board, column as isize, it)),
                    );
                }
            }
        }
        (None, calls)
    };
    let off_board = |columns: [isize; 3]| {
        let boards = [initialize(), boards::drawn()];
        let calls = columns.map(|column| boards.map(|it| Call::DropDisc(it, column, Black)));
        (None, calls.concat())
    };
    vec![
        drops(&[0]),
        off_board([8, 9, 14]),
        off_board([0, -1, -7]),
        drops(&[1, 2, 3, 4, 5]),
        drops(&[ROWS]),
    ]
}

fn checking(played: &[Board]) -> Vec<Family> {
    let mut families = Vec::new();
    for way in WAYS {
        let lines = [boards::lines(way), boards::lines_in_games(way, played)].concat();
        let shapes = [
            lines,
            boards::near_misses(way),
            boards::bystanders(way),
            boards::wrapped(way),
        ];
        families.extend(shapes.map(|calls| (Some(way), calls)));
    }
    families.extend([STRAIGHT, DIAGONAL].map(|ways| (Some(ways[0]), boards::crosses(ways))));
    let others = [
        boards::crowds(played),
        boards::empty_cells(),
        boards::off_board(),
    ];
    families.extend(others.map(|calls| (None, calls)));
    families
}

fn ending(played: &[Board]) -> Vec<Family> {
    let (mut unfinished, mut wins, mut draws) = (boards::unfinished(), Vec::new(), Vec::new());
    for board in played {
        match is_game_over(board) {
            None => unfinished.push(*board),
            Some(Outcome::Draw) => draws.push(*board),
            Some(Outcome::Winner(_)) => wins.push(*board),
        }
    }
    unfinished.extend(wins.iter().step_by(5).filter_map(just_short));
    wins.extend(boards::full_with_a_line());
    let calls = |boards: Vec<Board>| (None, boards.into_iter().map(Call::IsGameOver).collect());
    [unfinished, wins, boards::draws(draws[0])]
        .map(calls)
        .into()
}

/// The won board without a disc that it cannot do without.
fn just_short(won: &Board) -> Option<Board> {
    let is_on_top = |&(row, column): &Cell| row == 1 || won[row - 2][column - 1].is_none();
    discs(won).filter(is_on_top).find_map(|(row, column)| {
        let mut board = *won;
        board[row - 1][column - 1] = None;
        is_game_over(&board).is_none().then_some(board)
    })
}
