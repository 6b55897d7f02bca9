//! The calls that each function is tried on, as `calls.txt` lists them.

use std::sync::{LazyLock, OnceLock};

use super::call::{Answer, Call, Function};
use super::convention::DISCS;
use super::geometry::{Cell, Way, letter};
use super::table::paragraphs;
use super::tags::Tags;
use crate::board::{Board, Color};
use crate::grading::item::Item;

pub struct CallCase {
    pub call: Call,
    pub right: Answer,
    pub item: Item,
    /// Cases of one family are alike. When one of them has to be stopped, the rest fail with it.
    pub family: usize,
    /// A correct file never needs them.
    tags: OnceLock<Tags>,
}

impl CallCase {
    pub fn tags(&self) -> Tags {
        *self.tags.get_or_init(|| Tags::of(&self.call))
    }
}

pub fn of(function: Function) -> &'static [CallCase] {
    static ALL: LazyLock<[Vec<CallCase>; 4]> = LazyLock::new(|| Function::ALL.map(read));
    &ALL[function as usize]
}

fn read(function: Function) -> Vec<CallCase> {
    let mut cases = Vec::new();
    for (family, (head, lines)) in paragraphs(include_str!("calls.txt")).iter().enumerate() {
        let Some(&item) = function.items().iter().find(|item| item.name() == *head) else {
            continue;
        };
        let calls = lines.iter().flat_map(|line| read_line(function, line));
        cases.extend(calls.map(|call| CallCase {
            call,
            right: call.right_answer(),
            item,
            family,
            tags: OnceLock::new(),
        }));
    }
    cases
}

fn read_line(function: Function, line: &str) -> Vec<Call> {
    let words: Vec<_> = line.split(' ').collect();
    if let [fit @ ("inside" | "around"), way, ref shapes @ ..] = words[..] {
        let is_meant = |known: &Way| format!("{known:?}").eq_ignore_ascii_case(way);
        let way = Way::ALL.into_iter().find(is_meant);
        return slide(shapes, way.expect("the table is fixed"), fit == "inside");
    }
    let mut board = Board::default();
    for (cell, written) in Cell::all().zip(words[0].rsplit('/').flat_map(str::chars)) {
        let disc = DISCS.into_iter().find(|disc| letter(disc) == written);
        cell.set(&mut board, disc.flatten());
    }
    let numbers = words[1..].iter().flat_map(|word| word.split(','));
    let numbers: Vec<isize> = numbers.flat_map(str::parse).collect();
    let drops = |&column| Color::BOTH.map(|color| Call::DropDisc(board, column, color));
    let check = |pair: &[isize]| Call::CheckDisc(board, Cell::at(pair[0], pair[1]));
    match function {
        Function::Initialize => vec![Call::Initialize],
        Function::DropDisc => numbers.iter().flat_map(drops).collect(),
        Function::CheckDisc => numbers.chunks(2).map(check).collect(),
        Function::IsGameOver => vec![Call::IsGameOver(board)],
    }
}

fn slide(shapes: &[&str], way: Way, is_inside: bool) -> Vec<Call> {
    let (mut calls, mut color) = (Vec::new(), Color::Black);
    for shape in shapes {
        let last = shape.len() as isize - 1;
        for start in Cell::all().filter(|start| start.step(way, last).is_on_board() == is_inside) {
            let (mut board, mut asked) = (Board::default(), Vec::new());
            for (steps, letter) in (0..).zip(shape.chars()) {
                let cell = start.step(way, steps).wrapped();
                match letter {
                    'x' | 'X' => cell.set(&mut board, Some(color)),
                    'o' | 'O' => cell.set(&mut board, Some(color.other())),
                    _ => {}
                }
                asked.extend(matches!(letter, 'x' | '_').then_some(cell));
            }
            if shape.contains(['o', '.']) {
                asked = vec![asked[(start.row + start.column) as usize % asked.len()]];
            }
            calls.extend(asked.into_iter().map(|cell| Call::CheckDisc(board, cell)));
            color = color.other();
        }
    }
    calls
}

#[cfg(test)]
mod tests {
    use super::super::geometry::{Run, discs};
    use super::*;
    use crate::board::Outcome;

    #[test]
    fn the_boards_keep_the_items_apart_and_no_answer_is_a_matter_of_taste() {
        let counts = Function::ALL.map(|function| of(function).len());
        assert_eq!(counts, [1, 220, 2890, 269]);
        for case in Function::ALL.into_iter().flat_map(of) {
            let board = case.call.board();
            for line in Run::all(&board).into_iter().filter(Run::is_line) {
                let is_diagonal = matches!(line.way, Way::Rising | Way::Falling);
                match (case.item, case.right) {
                    (Item::CheckDiscStraight, _) => assert!(!is_diagonal),
                    (Item::CheckDiscDiagonal, _) => assert!(is_diagonal),
                    (_, Answer::Over(Outcome::Winner(winner))) => {
                        assert_eq!(line.cells[0].get(&board), Some(winner));
                    }
                    _ => {}
                }
            }
            let mut below = discs(&board).map(|cell| cell.step(Way::Column, -1));
            let floats = below.any(|cell| cell.is_on_board() && cell.get(&board).is_none());
            assert!(!floats || matches!(case.call, Call::CheckDisc(..)));
        }
    }
}
