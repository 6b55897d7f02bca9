//! The review of a game, in words: the same in `play` and `analyze`.

use super::mistakes::{self, Mistake, Swing};
use super::{MOST_COLUMNS, either};
use crate::board::{Color, Outcome};
use crate::game::Game;
use crate::game::drawing::Theme;
use crate::game::players::Players;
use crate::game::size::Size;
use crate::solver::Solver;
use crate::system::english::{counted, listed};
use crate::system::sort::sort_by;

/// A game on a large board can have thousands of mistakes.
const MOST_LISTED: usize = 100;

const NOT_SOLVED: &str = "Only the 6x7 board is solved, so this review looks one move ahead.";

/// A game, and how to speak of it.
pub struct Review<'a> {
    pub game: &'a Game,
    /// Without them, the colours stand for names.
    pub players: Option<&'a Players>,
    pub theme: Theme,
}

impl Review<'_> {
    pub fn write(&self, solver: &mut Solver) -> String {
        let mut mistakes = mistakes::find(self.game, solver);
        let decisive = self.decisive_move(&mistakes);
        let person = self.players.and_then(Players::lone_person);
        mistakes.retain(|mistake| person.is_none_or(|person| mistake.player == person));

        let moves = counted(self.game.moves().len(), "move");
        let whose = person.map(|person| format!(", for {}", self.name(person)));
        let mut lines = vec![format!("Review of {moves}{}:", whose.unwrap_or_default())];
        if !self.is_solved() {
            lines.push(NOT_SOLVED.into());
        }
        if mistakes.is_empty() {
            let by = person.map(|person| format!(" by {}", self.name(person)));
            let harm = if self.is_solved() {
                "threw away a win or a draw, "
            } else {
                ""
            };
            lines.push(format!(
                "No move{} {harm}missed a win or a block, or let the opponent win on top of it.",
                by.unwrap_or_default()
            ));
            return lines.join("\n");
        }

        let mut heading = "Mistakes:";
        if let Some(index) = self.lead(&mistakes, decisive) {
            let lead = mistakes.remove(index);
            lines.push(self.show(&lead, decisive));
            heading = "Other mistakes:";
        }
        let left_out = mistakes.len().saturating_sub(MOST_LISTED);
        if left_out > 0 {
            lines.push(format!(
                "\nThe last {MOST_LISTED} of {} more mistakes:",
                mistakes.len()
            ));
        } else if !mistakes.is_empty() {
            lines.push(format!("\n{heading}"));
        }
        for mistake in &mistakes[left_out..] {
            lines.push(format!(
                "  {}\n    {}",
                self.fault(mistake),
                self.advice(mistake)
            ));
        }
        lines.join("\n")
    }

    /// The move that the result followed from: the last to change who wins with perfect play, or
    /// else a loser's last move that could have been better.
    fn decisive_move(&self, mistakes: &[Mistake]) -> Option<usize> {
        let outcome = self.game.outcome()?;
        let gave_the_win = |mistake: &&Mistake| {
            let is_last = mistake.number + 1 == self.game.moves().len();
            outcome != Outcome::Draw && is_last && mistake.was_avoidable()
        };
        let last_swing = mistakes.iter().rfind(|mistake| mistake.swing.is_some());
        Some(last_swing.or(mistakes.iter().find(gave_the_win))?.number)
    }

    /// The mistake to show first. Failing a decisive one, it is the last of the most costly kind.
    fn lead(&self, mistakes: &[Mistake], decisive: Option<usize>) -> Option<usize> {
        let outcome = self.game.outcome();
        let avoidable = (0..mistakes.len()).filter(|&index| mistakes[index].was_avoidable());
        avoidable.max_by_key(|&index| {
            let Mistake {
                number,
                player,
                slips,
                swing,
                ..
            } = &mistakes[index];
            let did_not_win = outcome != Some(Outcome::Winner(*player));
            let was_costly = swing.is_some() || !slips.missed_wins.is_empty();
            (Some(*number) == decisive, did_not_win, was_costly)
        })
    }

    fn show(&self, lead: &Mistake, decisive: Option<usize>) -> String {
        let title = if Some(lead.number) == decisive {
            "The mistake that decided the game"
        } else {
            "A mistake to learn from"
        };
        let mut before = self.game.clone();
        before.rewind(lead.number - 1);
        format!(
            "\n{title}:\n  {}\n\nThe board before it, with {} {} to move:\n{}\n{}",
            self.fault(lead),
            self.name(lead.player),
            self.theme.badge(lead.player),
            self.theme.draw(&before),
            self.advice(lead)
        )
    }

    fn fault(&self, mistake: &Mistake) -> String {
        let Mistake {
            number,
            player,
            column,
            slips,
            swing,
        } = mistake;
        let mut deeds = vec![format!("played column {column}")];
        if !slips.missed_wins.is_empty() {
            deeds.push(format!(
                "missed the win in column {}",
                either(&slips.missed_wins)
            ));
        }
        if !slips.missed_blocks.is_empty() {
            deeds.push(format!(
                "did not block column {}",
                either(&slips.missed_blocks)
            ));
        }
        if slips.let_win_on_top {
            deeds.push(format!(
                "let {} win on top of it",
                self.name(player.other())
            ));
        }
        let mut fault = format!(
            "Move {number}: {} {}",
            self.name(*player),
            listed(&deeds, "and")
        );
        if let Some(Swing { before, after, .. }) = swing {
            fault += &format!(", which turned a {before} into a {after}");
        }
        fault + "."
    }

    /// What to play instead.
    fn advice(&self, Mistake { slips, swing, .. }: &Mistake) -> String {
        let (columns, gain) = match swing {
            _ if !slips.missed_wins.is_empty() => (&slips.missed_wins, "won at once".into()),
            Some(swing) => (&swing.better, format!("kept the {}", swing.before)),
            None if slips.safe.is_empty() => {
                return "By then, every column allowed a win at once.".into();
            }
            None if self.is_solved() => (
                &slips.safe,
                "held out longer, though perfect play would still beat it".into(),
            ),
            None => (&slips.safe, "been safe for the moment".into()),
        };
        let mut columns = columns[..columns.len().min(MOST_COLUMNS)].to_vec();
        sort_by(&mut columns, &Ord::cmp);
        format!("Column {} would have {gain}.", either(&columns))
    }

    fn is_solved(&self) -> bool {
        self.game.board().size() == Size::STANDARD
    }

    pub fn name(&self, color: Color) -> String {
        match self.players {
            Some(players) => players.of(color).name.to_string(),
            None => self.theme.palette.name(color).into(),
        }
    }
}
