//! Mistakes and endings, in words and as marks on the board.

use super::hint::{describe, either};
use super::mistakes::{Fault, Mistake};
use super::oracle::Oracle;
use super::trap::Trap;
use super::verdict::Goal;
use super::win::{Reason, Win};
use crate::board::Color;
use crate::game::Game;
use crate::game::drawing::{Mark, Theme};
use crate::game::grid::Cell;
use crate::game::players::Players;
use crate::system::english::{counted, listed};

/// How many moves of a deep win are shown.
const OPENING_MOVES: usize = 3;

/// How to speak of a game.
#[derive(Clone, Copy)]
pub struct Narrator<'a> {
    /// Without them, the colours stand for names.
    pub players: Option<&'a Players>,
    pub theme: Theme,
}

/// A board with marks, and the words that go under it.
pub struct Lesson {
    pub board: String,
    pub words: String,
}

impl Narrator<'_> {
    pub fn name(self, color: Color) -> String {
        match self.players {
            Some(players) => players.of(color).name.to_string(),
            None => self.theme.palette.name(color).into(),
        }
    }

    /// As in `It is Ann's (b) turn`, without the first two words.
    pub fn turn(self, game: &Game) -> String {
        let (name, badge) = (self.name(game.turn()), self.theme.badge(game.turn()));
        format!("{name}'s {badge} turn")
    }

    /// How a game that has a winner was won, and the board just before the loser's last move.
    pub fn ending(self, game: &Game) -> Option<Lesson> {
        let win = last_combination(game)?;
        let [winner, loser] = [win.winner, win.winner.other()].map(|color| self.name(color));
        let last = game.moves().len();
        let ((_, reply), (_, column)) = (game.moves()[last - 2], game.moves()[last - 1]);
        let words = match win.reason {
            Some(Reason::Trap(Trap::Zugzwang) | Reason::Waiting(Trap::Zugzwang)) => format!(
                "{loser} ran out of safe columns, and had to play under {winner}'s threat in \
                 column {column} (zugzwang){}",
                self.suited_row(&win, game)
            ),
            Some(Reason::Trap(_) | Reason::ForcedRun(_)) => {
                let first = match win.reason {
                    Some(Reason::Trap(Trap::Stack)) => move_that_made(&win, game),
                    _ => last + 1 - win.line.len(),
                };
                format!(
                    "at move {first}, {winner} {}",
                    self.deed(&win, game, ["made", "began"])
                )
            }
            _ if reply == column => {
                format!("{loser} played under {winner}'s threat in column {column}")
            }
            _ => format!("{loser} did not block column {column}"),
        };
        let threats = win
            .threats
            .iter()
            .map(|&cell| Mark::new(cell, '*', win.winner));
        Some(Lesson {
            board: self
                .theme
                .draw_marked(&game.up_to(last - 2), &Vec::from_iter(threats)),
            words,
        })
    }

    /// A mistake in full, on the board as it was before the move.
    pub fn lesson(self, mistake: &Mistake) -> Lesson {
        let Mistake { before, win, .. } = mistake;
        let mut marks = vec![Mark::new(
            before.landing(mistake.column),
            '?',
            before.turn(),
        )];
        let movers = [win.winner, win.winner.other()].into_iter().cycle();
        for ((symbol, &cell), mover) in ('1'..).zip(shown_line(win)).zip(movers) {
            marks.push(Mark::new(cell, symbol, mover));
        }
        if win.is_in_sight() || win.reason.is_some() {
            marks.extend(
                win.threats
                    .iter()
                    .map(|&cell| Mark::new(cell, '*', win.winner)),
            );
        }
        // A later mark hides an earlier one.
        let shows = |symbol| {
            let on_top =
                |mark: &Mark| Mark::at(&marks, mark.cell).is_some_and(|it| it.symbol == symbol);
            marks.iter().any(on_top)
        };
        let key = [
            ('?', "? is the move".into()),
            ('1', "numbers are the line".into()),
            ('*', format!("* wins for {}", self.name(win.winner))),
        ];
        let key = Vec::from_iter(key.into_iter().filter(|it| shows(it.0)).map(|it| it.1));
        let (badge, number) = (self.theme.badge(before.turn()), mistake.number());
        let words = format!(
            "Move {number}: {} {badge} {}\n{}\nOn the board, {}.",
            self.name(before.turn()),
            self.fault(mistake),
            self.advice(mistake),
            listed(&key, "and")
        );
        Lesson {
            board: self.theme.draw_marked(before, &marks),
            words,
        }
    }

    /// A mistake in one paragraph.
    pub fn brief(self, mistake: &Mistake) -> String {
        let (number, name) = (mistake.number(), self.name(mistake.before.turn()));
        format!(
            "Move {number}: {name} {} {}",
            self.fault(mistake),
            self.advice(mistake)
        )
    }

    /// Sets a mistake as a puzzle, without giving its answer away.
    pub fn challenge(self, mistake: &Mistake) -> String {
        let task = match mistake.goal {
            Goal::WinWithin(moves) => format!("There was a win in {}", counted(moves, "move")),
            _ if mistake.win.is_in_sight() => {
                format!("That let {} win", self.name(mistake.win.winner))
            }
            _ => "This one is hard: only near-perfect play shows what is wrong with it".into(),
        };
        let (number, name) = (mistake.number(), self.name(mistake.before.turn()));
        format!(
            "At move {number}, {name} played column {}. {task}.",
            mistake.column
        )
    }

    /// Whether `column` mends a mistake, and why.
    pub fn second_try(
        self,
        mistake: &Mistake,
        column: usize,
        oracle: &mut Oracle,
    ) -> (bool, String) {
        let (game, is_win) = (&mistake.before, matches!(mistake.goal, Goal::WinWithin(_)));
        if mistake.is_mended_by(column, oracle) {
            let result = match mistake.goal {
                Goal::WinWithin(_) => "wins",
                Goal::Keep(_) => "holds",
                Goal::Outlast(_) => "holds for now",
            };
            return (
                true,
                format!(
                    "Column {column} {result}: {}.",
                    describe(game, column, oracle)
                ),
            );
        }
        let result = if is_win {
            "misses the quick win"
        } else {
            "does not hold"
        };
        // Only the opponent's win is spelled out, as the player's own would give the answer away.
        let punishment = Win::in_sight(&game.after(column), oracle).map(|win| self.line(&win));
        let why = describe(game, column, oracle);
        (
            false,
            format!(
                "Column {column} {result}: {why}.{}",
                punishment.unwrap_or_default()
            ),
        )
    }

    /// Whole sentences, of which the first lacks the player's name.
    fn fault(self, mistake: &Mistake) -> String {
        let Mistake {
            before,
            column,
            win,
            fates,
            ..
        } = mistake;
        let swing = fates.filter(|[was, is]| was != is);
        let swing = swing.map(|[was, is]| format!("turned a {was} into a {is}"));
        if win.is_in_sight() {
            let swing = swing.map(|swing| format!(" That {swing}."));
            let harm = self.harm(mistake);
            return format!(
                "played column {column} and {harm}.{}{}",
                swing.unwrap_or_default(),
                self.line(win)
            );
        }
        let finds = match mistake.fault {
            Fault::Missed => "finds the win",
            Fault::Allowed => "punishes it",
        };
        let reason = win
            .reason
            .map(|_| format!(", by {}", self.reason(win, before)));
        format!(
            "played column {column}, which {}. Only near-perfect play {finds}{}.{}",
            swing.unwrap_or_default(),
            reason.unwrap_or_default(),
            self.line(win)
        )
    }

    /// What a mistake did that a person could have seen.
    fn harm(self, mistake: &Mistake) -> String {
        let Mistake { before, win, .. } = mistake;
        let (winner, (_, column)) = (self.name(win.winner), win.line[0]);
        let moves = counted(win.line.len().div_ceil(2), "move");
        match (mistake.fault, win.reason) {
            (Fault::Missed, Some(Reason::Four)) => format!("missed the win in column {column}"),
            (Fault::Missed, Some(_)) => format!("missed a win by {}", self.reason(win, before)),
            (Fault::Missed, None) => format!("missed a win in {moves}"),
            (Fault::Allowed, Some(Reason::Four)) if column == mistake.column => {
                format!("let {winner} win on top of it")
            }
            (Fault::Allowed, Some(Reason::Four)) => format!("did not block column {column}"),
            (Fault::Allowed, Some(_)) => {
                format!("let {winner} {}", self.deed(win, before, ["make", "begin"]))
            }
            (Fault::Allowed, None) => format!("let {winner} force a win in {moves}"),
        }
    }

    /// The reason, after the verb that suits it: one for a trap, and one for what takes longer.
    fn deed(self, win: &Win, game: &Game, [make, begin]: [&str; 2]) -> String {
        let verb = match win.reason {
            Some(Reason::Trap(Trap::Zugzwang) | Reason::Waiting(_)) => "win by",
            Some(Reason::ForcedRun(_)) => begin,
            _ => make,
        };
        format!("{verb} {}", self.reason(win, game))
    }

    fn reason(self, win: &Win, game: &Game) -> String {
        let column = win.threats[0].1;
        let spelled = |trap| match trap {
            Trap::OpenThree | Trap::Fork => format!("{trap}, with two ways to win"),
            Trap::Stack => format!("{trap} in column {column}"),
            Trap::Zugzwang => format!(
                "{trap}: {} runs out of safe columns, and has to play under the threat in column {column}{}",
                self.name(win.winner.other()),
                self.suited_row(win, game)
            ),
        };
        match win.reason {
            Some(Reason::Trap(trap) | Reason::Waiting(trap)) => spelled(trap),
            Some(run @ Reason::ForcedRun(trap)) => format!("{run} that ends in {}", spelled(trap)),
            Some(Reason::Four) | None => Reason::Four.to_string(),
        }
    }

    fn suited_row(self, win: &Win, game: &Game) -> String {
        if !win.row_suits {
            return String::new();
        }
        let height = game.board().rows() + 1 - win.threats[0].0;
        let parity = if height % 2 == 0 { "even" } else { "odd" };
        format!(
            ". It is on row {height} from the bottom, and {parity} rows suit {}",
            self.name(win.winner)
        )
    }

    /// A sentence with the columns of a win, after a space. A win at once needs none.
    fn line(self, win: &Win) -> String {
        if win.reason == Some(Reason::Four) {
            return String::new();
        }
        let names = [win.winner, win.winner.other()].map(|color| self.name(color));
        let step = |(&(_, column), name): (&Cell, &String)| format!("{name} {column}");
        let steps = Vec::from_iter(shown_line(win).iter().zip(names.iter().cycle()).map(step));
        let end = match win.moves {
            _ if win.is_in_sight() => " wins".into(),
            Some(moves) => format!(", on to a win in {moves} moves"),
            None => ", and so on".into(),
        };
        format!(" The line: {}{end}.", steps.join(", "))
    }

    fn advice(self, mistake: &Mistake) -> String {
        let gain = match mistake.goal {
            Goal::WinWithin(1) => "won at once".into(),
            Goal::WinWithin(moves) => format!("won in {moves} moves"),
            Goal::Keep(fate) => format!("kept the {fate}"),
            Goal::Outlast(_) if mistake.fates.is_some() => {
                "held out longer, though perfect play would still beat it".into()
            }
            Goal::Outlast(_) => "been safe for the moment".into(),
        };
        format!("Column {} would have {gain}.", either(&mistake.better))
    }
}

fn shown_line(win: &Win) -> &[Cell] {
    if win.is_in_sight() {
        &win.line
    } else {
        &win.line[..win.line.len().min(OPENING_MOVES)]
    }
}

/// The end of a game that was won: its trap, and the forced moves that led straight to that.
fn last_combination(game: &Game) -> Option<Win> {
    game.winner()?;
    let columns = Vec::from_iter(game.played_columns());
    let last_moves = |count: usize| {
        let first = columns.len().checked_sub(count)?;
        Some(Win::along(&game.up_to(first), &columns[first..]))
    };
    let mut win = last_moves(3)?;
    while let Some(longer) = last_moves(win.line.len() + 2) {
        match (win.reason, longer.reason) {
            // Zugzwang comes of the whole game, whatever was forced just before it.
            (Some(Reason::Trap(Trap::Zugzwang) | Reason::Waiting(_)), _) => break,
            (
                _,
                Some(
                    Reason::ForcedRun(Trap::OpenThree | Trap::Fork | Trap::Stack)
                    | Reason::Waiting(Trap::Zugzwang),
                ),
            ) => win = longer,
            _ => break,
        }
    }
    Some(win)
}

/// The number of the move after which all of a win's threats stood.
fn move_that_made(win: &Win, game: &Game) -> usize {
    let mut earlier = game.up_to(game.moves().len() - 2);
    while win
        .threats
        .iter()
        .all(|&cell| earlier.board().makes_four(cell, win.winner))
    {
        earlier.rewind(earlier.moves().len() - 1);
    }
    earlier.moves().len() + 1
}
