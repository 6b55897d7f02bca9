//! What a column does and where it leads, for the player to move.

use super::columns::{either, with_reason};
use super::oracle::Oracle;
use super::reason::Reason;
use super::verdict::{SIGHT, Verdict};
use super::win::Win;
use super::{forcing, levels};
use crate::game::Game;
use crate::game::level::Level;
use crate::system::dice::Dice;

/// While a board has fewer discs, the centre is the best advice that has words.
const OPENING_DISCS: usize = 6;

/// The best column, and why, unless the board is full.
pub fn hint(game: &Game, dice: &mut Dice, oracle: &mut Oracle) -> Option<String> {
    let solved = oracle.best_column(game);
    let column = match solved.or_else(|| Some(forcing::win(game, SIGHT)?[0])) {
        Some(column) => column,
        None => levels::choose(Level::Hard, game, dice)?.column,
    };
    let verdict = oracle.verdict(game, column);
    let end = match verdict {
        Verdict::Loses(_) if solved.is_some() => ", and no column does better",
        Verdict::Unknown => ", so it is only a guess",
        _ => "",
    };
    let mut why = explain(verdict, game, column, oracle);
    if is_central(game, column) && effects(game, column).is_none() {
        why = format!("the centre column lies in the most fours; {why}");
    }
    Some(format!("Try column {column}: {why}{end}."))
}

/// Whether the game has only begun, and more lines of four cross this middle column than any other.
fn is_central(game: &Game, column: usize) -> bool {
    let board = game.board();
    let discs = board.rows() * board.columns() - board.empty_cells();
    // On other boards, many columns lie in as many fours.
    let has_centre = (6..=8).contains(&board.columns()) && board.rows() >= 4;
    discs < OPENING_DISCS && has_centre && (2 * column).abs_diff(board.columns() + 1) <= 1
}

/// What playing in `column` does, and where it leads.
pub(super) fn describe(game: &Game, column: usize, oracle: &mut Oracle) -> String {
    explain(oracle.verdict(game, column), game, column, oracle)
}

/// Only where it leads.
pub(super) fn where_it_leads(game: &Game, column: usize, oracle: &mut Oracle) -> String {
    future(oracle.verdict(game, column), game, column, oracle)
}

fn explain(verdict: Verdict, game: &Game, column: usize, oracle: &mut Oracle) -> String {
    if game.after(column).winner().is_some() {
        return "it wins the game now".into();
    }
    let future = future(verdict, game, column, oracle);
    match effects(game, column) {
        Some(effects) => format!("{effects}; {future}"),
        None => future,
    }
}

fn future(verdict: Verdict, game: &Game, column: usize, oracle: &mut Oracle) -> String {
    match verdict {
        Verdict::Unknown => "I cannot tell who wins from here".into(),
        _ => format!(
            "with perfect play it {}",
            with_reason(verdict, game, column, oracle)
        ),
    }
}

/// The threats that a move meets and makes, if any, as in `it blocks four in a row vertically`.
pub(super) fn effects(game: &Game, column: usize) -> Option<String> {
    let next = game.after(column);
    let effects = [block, prevention, threat].map(|effect| effect(game, &next));
    let effects: Vec<_> = effects.into_iter().flatten().collect();
    (!effects.is_empty()).then(|| format!("it {}", effects.join(", and it ")))
}

fn block(game: &Game, next: &Game) -> Option<String> {
    let lines = game
        .board()
        .fours_through(*next.moves().last()?, next.turn());
    let direction = match lines.first()?[..] {
        [first, second, ..] if first.row == second.row => "horizontally",
        [first, second, ..] if first.column == second.column => "vertically",
        _ => "diagonally",
    };
    Some(format!("blocks four in a row {direction}"))
}

fn prevention(game: &Game, next: &Game) -> Option<String> {
    let passed = game.passed();
    let plan = Win::along(&passed, &forcing::win(&passed, SIGHT)?)?;
    let reason = plan.reason.filter(|&reason| reason != Reason::Four)?;
    // Zugzwang turns on who is to move, so after a pass it says nothing about this game.
    let to_the_trap = plan.line[..plan.line.len() - 2].iter();
    let trapped = to_the_trap.fold(passed, |game, cell| game.after(cell.column));
    trapped.winning_column(plan.winner)?;
    // A threat of one's own may only put the plan off.
    let is_stopped =
        next.winning_column(game.turn()).is_none() && forcing::win(next, SIGHT).is_none();
    let start = plan.line[0].column;
    is_stopped.then(|| format!("stops {reason} (your opponent would play column {start})"))
}

fn threat(game: &Game, next: &Game) -> Option<String> {
    let (before, after, me) = (game.board(), next.board(), game.turn());
    let wins = after.winning_columns(me);
    if !wins.is_empty() {
        return Some(format!("threatens to win in column {}", either(&wins)));
    }
    let old = before.threats(me);
    let new = after
        .threats(me)
        .into_iter()
        .filter(|cell| !old.contains(cell));
    let mut later: Vec<_> = new.map(|cell| cell.column).collect();
    later.dedup();
    (!later.is_empty()).then(|| format!("sets up a threat higher in column {}", either(&later)))
}
