//! A report as text: the scores, then each mistake, remarks and the result.

use std::fmt;

use super::contents::{Report, Tool};
use super::{evidence, lines};
use crate::grading::distinct::distinct;
use crate::grading::judge::cause::Cause;
use crate::grading::judge::mistake::{Mistake, When};
use crate::grading::points::Points;
use crate::grading::rubric::Status;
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
        for score in &self.scores {
            let (name, status, earned, most) =
                (&score.name, score.status, score.earned, score.most);
            let word = match status {
                Status::Pass => bold().green().apply_to("pass"),
                Status::Fail => bold().red().apply_to("FAIL"),
                Status::Unfinished => bold().yellow().apply_to("n/a "),
                Status::WorthNothing => continue,
            };
            match (&self.tool, status) {
                (Tool::Check, _) => writeln!(f, "{word}  {name} ({})", score.tally)?,
                (_, Status::Unfinished) => writeln!(f, "{word}  {name:20}    ? of {most}")?,
                _ => writeln!(f, "{word}  {name:20}{earned:>5} of {most}")?,
            }
        }
        for mistake in &self.mistakes {
            let mut heading = bold().red().apply_to(self.heading(mistake, None));
            if matches!(self.tool, Tool::Grade(_)) && mistake.cost(None) == Points::ZERO {
                heading = heading.yellow();
            }
            write!(f, "\n{heading}\n{}", self.body(mistake))?;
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
        let Tool::Grade(provenance) = &self.tool else {
            let passed = self.scores.iter().filter(|score| score.is_full()).count();
            return vec![format!("{passed} of {} groups passed.", self.scores.len())];
        };
        let earned: Points = self.scores.iter().map(|score| score.earned).sum();
        let most: Points = self.scores.iter().map(|score| score.most).sum();
        let total = match self.points() {
            Some(_) => format!("{TOTAL}{earned} of {most}. Style is graded apart, by a person."),
            None => format!("{NOT_GRADED}there is no total yet, but {earned} of {most} so far."),
        };
        let doubt = self.note().map(|note| format!("{NEEDS_A_PERSON}{note}."));
        let lines = [doubt, Some(total), Some(provenance.clone())];
        lines.into_iter().flatten().collect()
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
            _ if are_stubs(mistake) => label + "These functions are still to write  [stub]",
            cause => format!("{label}{}  [{cause}]", mistake.claim),
        }
    }

    pub(super) fn body(&self, mistake: &Mistake) -> String {
        let (mut body, mut untold) = (evidence::in_full(mistake, &self.command), 0);
        for other in &mistake.alike {
            let full = evidence::in_full(other, &self.command);
            let claim = (other.claim != mistake.claim).then(|| format!(" {}.", other.claim));
            let also = vec![format!("Also:{}", claim.unwrap_or_default())];
            if body.len() + full.len() < MOST_LINES {
                body.extend([also, full].concat());
            } else if other.function.is_some() {
                body.extend([also, lines::before(other)].concat());
            } else {
                untold += 1;
            }
        }
        if are_stubs(mistake) {
            let stubs = mistake.alike.iter().chain([mistake]);
            let mut places: Vec<_> = stubs.flat_map(|stub| &stub.place).collect();
            places.sort_by_key(|line| line.number);
            body = places.into_iter().map(lines::quoted).collect();
        } else if untold > 0 {
            body.push(format!("Mend these, and run again to see {untold} more."));
        }
        let dues = distinct(mistake.losses.keys().map(|&(due, _)| due));
        body.extend(dues.into_iter().filter_map(|due| self.price(mistake, due)));
        body.iter().map(|line| format!("    {line}\n")).collect()
    }

    /// Where its points are lost, as far as its heading does not say.
    fn price(&self, mistake: &Mistake, due: When) -> Option<String> {
        let (mut names, mut amounts) = (Vec::new(), Vec::new());
        for (&(own, score), points) in &mistake.losses {
            if own == due && (due != When::Later || mistake.cost(Some(score)) == Points::ZERO) {
                names.push(&self.scores[score].name);
                amounts.push(format!("{points} in {}", self.scores[score].name));
            }
        }
        let (count, names, amounts) = (names.len(), listed(&names, "and"), listed(&amounts, "and"));
        Some(match (&self.tool, due) {
            _ if count == 0 => return None,
            (Tool::Check, _) if count == self.scores.len() => "This fails every group.".into(),
            (Tool::Check, _) if count > 4 => format!("This fails {count} groups."),
            (Tool::Check, _) => format!("This fails {names}."),
            (_, When::Now) if mistake.function.is_some() && mistake.alike.is_empty() => {
                return None;
            }
            (_, When::Now) => format!("This costs points in {names}."),
            (_, When::Through(_)) if are_stubs(mistake) => return None,
            (_, When::Through(function)) => {
                format!("Because of {function}, the game goes wrong too. That costs {amounts}.")
            }
            _ => format!("Once the other mistakes are mended, this will cost {amounts}."),
        })
    }
}

fn are_stubs(mistake: &Mistake) -> bool {
    mistake.cause == Cause::Stub && !mistake.alike.is_empty()
}
