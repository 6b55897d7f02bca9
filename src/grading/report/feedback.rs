//! A report as text: the scores, then each mistake, remarks and the result.

use std::cmp::Reverse;
use std::fmt;

use super::contents::{Report, Tool};
use super::{evidence, lines};
use crate::grading::judge::cause::Cause;
use crate::grading::judge::mistake::{Due, Loss, Mistake};
use crate::grading::points::Points;
use crate::grading::rubric::{Mark, Score};
use crate::system::english::listed;
use crate::system::escape::escape;
use crate::system::terminal;

/// How three lines begin. Feedback that is handed back goes without them.
pub const TOTAL: &str = "Total: ";
pub const NOT_GRADED: &str = "Not graded: ";
pub const NEEDS_A_PERSON: &str = "This grade needs a person: ";

/// A heading tells more of its mistakes for as long as it stays within this many lines.
const MOST_LINES: usize = 24;

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bold = || terminal::style().bold();
        for Score {
            name,
            mark,
            earned,
            most,
            tally,
        } in &self.scores
        {
            let word = match mark {
                Mark::Pass => bold().green().apply_to("pass"),
                Mark::Fail => bold().red().apply_to("FAIL"),
                Mark::Unfinished => bold().yellow().apply_to("n/a "),
                Mark::WorthNothing => continue,
            };
            match (&self.tool, mark) {
                (Tool::Check, _) => writeln!(f, "{word}  {name} ({tally})")?,
                (_, Mark::Unfinished) => writeln!(f, "{word}  {name:20}    ? of {most}")?,
                _ => writeln!(f, "{word}  {name:20}{earned:>5} of {most}")?,
            }
        }
        for mistake in &self.mistakes {
            let heading = self.heading(mistake, None);
            let style = if heading.starts_with("remark") {
                bold().yellow()
            } else {
                bold().red()
            };
            write!(f, "\n{}\n{}", style.apply_to(heading), self.body(mistake))?;
        }
        if !self.remarks.is_empty() {
            writeln!(f, "\nRemarks")?;
        }
        for remark in &self.remarks {
            writeln!(f, "    {}", escape(remark))?;
        }
        writeln!(f, "\n{}", self.ending().join("\n"))
    }
}

impl Report {
    pub(super) fn ending(&self) -> Vec<String> {
        let Tool::Grade { provenance } = &self.tool else {
            let passed = self.scores.iter().filter(|score| score.mark == Mark::Pass);
            return vec![format!(
                "{} of {} groups passed.",
                passed.count(),
                self.scores.len()
            )];
        };
        let earned: Points = self.scores.iter().map(|score| score.earned).sum();
        let most: Points = self.scores.iter().map(|score| score.most).sum();
        let total = match self.points() {
            Some(_) => format!("{TOTAL}{earned} of {most}. Style is graded apart, by a person."),
            None => format!(
                "{NOT_GRADED}there is no total yet. It has earned {earned} of {most} so far."
            ),
        };
        let doubt = self.note().map(|note| format!("{NEEDS_A_PERSON}{note}."));
        doubt
            .into_iter()
            .chain([total, provenance.clone()])
            .collect()
    }

    /// With what it costs, in one score or in all.
    pub(super) fn heading(&self, mistake: &Mistake, score: Option<usize>) -> String {
        let label = match (&self.tool, mistake.cost(score)) {
            (Tool::Check, _) => String::new(),
            (_, Points::ZERO) => "remark  ".into(),
            (_, cost) => format!("-{cost}  "),
        };
        match mistake.cause {
            Cause::Unexplained => label + &mistake.claim,
            Cause::Stub if !mistake.alike.is_empty() => {
                label + "These functions are still to write  [stub]"
            }
            cause => format!("{label}{}  [{cause}]", mistake.claim),
        }
    }

    pub(super) fn body(&self, mistake: &Mistake) -> String {
        let (mut body, mut untold) = (evidence::in_full(mistake, &self.command), 0);
        if mistake.cause == Cause::Stub && !mistake.alike.is_empty() {
            let mut places: Vec<_> = mistake
                .alike
                .iter()
                .chain([mistake])
                .flat_map(|stub| &stub.place)
                .collect();
            places.sort_by_key(|line| line.number);
            body = places.into_iter().map(lines::quoted).collect();
        } else {
            for other in &mistake.alike {
                let also = if other.claim == mistake.claim {
                    "Also:".into()
                } else {
                    format!("Also: {}.", other.claim)
                };
                let full = evidence::in_full(other, &self.command);
                if body.len() + full.len() < MOST_LINES {
                    body.extend([also].into_iter().chain(full));
                } else if other.function().is_some() {
                    body.extend([also].into_iter().chain(lines::before(other)));
                } else {
                    untold += 1;
                }
            }
        }
        if untold > 0 {
            body.push(format!(
                "Mend these, and run this again to see {untold} more."
            ));
        }
        body.extend(self.price(mistake));
        body.iter().map(|line| format!("    {line}\n")).collect()
    }

    /// Where its points are lost, as far as its heading does not say.
    fn price(&self, mistake: &Mistake) -> Vec<String> {
        let mut losses = mistake.losses.clone();
        losses.sort_by_key(|loss| (loss.score, loss.due == Due::Later, Reverse(loss.points)));
        let names = |losses: &[Loss]| {
            let mut names: Vec<_> = losses
                .iter()
                .map(|loss| &self.scores[loss.score].name)
                .collect();
            names.dedup();
            (names.len(), listed(&names, "and"))
        };
        if let Tool::Check = self.tool {
            return vec![match names(&losses) {
                (count, _) if count == self.scores.len() => "This fails every group.".into(),
                (count @ 5.., _) => format!("This fails {count} groups."),
                (_, names) => format!("This fails {names}."),
            }];
        }
        // What is to come is told once for each score, and not where something is lost already.
        losses.dedup_by(|next, first| next.score == first.score && next.due == Due::Later);
        let mut dues: Vec<_> = losses.iter().map(|loss| loss.due).collect();
        dues.sort();
        dues.dedup();
        let sentence = |due| {
            let chosen: Vec<_> = losses
                .iter()
                .copied()
                .filter(|loss| loss.due == due)
                .collect();
            let amount = |same: &[Loss]| {
                format!(
                    "{} in {}",
                    same.iter().map(|loss| loss.points).sum::<Points>(),
                    self.scores[same[0].score].name
                )
            };
            let amounts = listed(
                &chosen
                    .chunk_by(|a, b| a.score == b.score)
                    .map(amount)
                    .collect::<Vec<_>>(),
                "and",
            );
            match due {
                Due::Now if mistake.function().is_some() && mistake.alike.is_empty() => None,
                Due::Now => Some(format!("This costs points in {}.", names(&chosen).1)),
                Due::Through(_) if mistake.cause == Cause::Stub && !mistake.alike.is_empty() => {
                    None
                }
                Due::Through(function) => Some(format!(
                    "Because of {function}, the game goes wrong too. That costs {amounts}."
                )),
                Due::Later => Some(format!(
                    "Once the other mistakes are mended, this will cost {amounts}."
                )),
            }
        };
        dues.into_iter().filter_map(sentence).collect()
    }
}
