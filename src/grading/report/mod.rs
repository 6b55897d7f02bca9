//! Putting findings and points into words and files.

mod evidence;
pub mod feedback;
pub mod gradescope;
pub mod groups;
mod lines;
mod pictures;
mod pipeline;
mod scenes;
mod sections;

use std::fmt;

use console::Style;

use crate::system::escape::escape;
use crate::system::terminal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Pass,
    Fail,
    Remark,
}

impl Mark {
    fn of(passed: bool) -> Mark {
        if passed { Mark::Pass } else { Mark::Fail }
    }

    fn word(self) -> &'static str {
        match self {
            Mark::Pass => "pass",
            Mark::Fail => "FAIL",
            Mark::Remark => "n/a",
        }
    }

    fn style(self) -> Style {
        let bold = terminal::style().bold();
        match self {
            Mark::Pass => bold.green(),
            Mark::Fail => bold.red(),
            Mark::Remark => bold.yellow(),
        }
    }
}

/// How the program was run, so that a report can say how to repeat that.
pub struct Context {
    /// The command that runs it.
    pub command: Vec<String>,
    /// The last line of `grade`'s feedback: what it was graded with.
    pub provenance: String,
}

/// What `check` and `grade` print: a table, each cause once, remarks and the result.
pub struct Report {
    pub rows: Vec<(Mark, String)>,
    blocks: Vec<Block>,
    remarks: Vec<String>,
    ending: Vec<String>,
}

#[derive(Clone)]
struct Block {
    mark: Mark,
    heading: String,
    body: Vec<String>,
}

impl Block {
    fn indented_body(&self) -> String {
        self.body
            .iter()
            .flat_map(|line| ["    ", line, "\n"])
            .collect()
    }

    fn plain(&self) -> String {
        format!("{}\n{}", self.heading, self.indented_body())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (mark, row) in &self.rows {
            writeln!(f, "{:4}  {row}", mark.style().apply_to(mark.word()))?;
        }
        for block in &self.blocks {
            let heading = block.mark.style().apply_to(&block.heading);
            write!(f, "\n{heading}\n{}", block.indented_body())?;
        }
        if !self.remarks.is_empty() {
            writeln!(f, "\nRemarks")?;
        }
        for remark in &self.remarks {
            writeln!(f, "    {}", escape(remark))?;
        }
        writeln!(f, "\n{}", self.ending.join("\n"))
    }
}
