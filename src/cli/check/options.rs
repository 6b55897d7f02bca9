//! The flags of `connect4 check`.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use crate::grading::compare::Spacing;
use crate::grading::program::Program;

#[derive(clap::Args)]
pub struct Options {
    /// Disregard spaces and blank lines; a disc in the wrong column still fails
    #[arg(long)]
    ignore_spacing: bool,
    /// Stop the program after this long on one case, up to 3600
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = number_in(0.001..=3600.0))]
    timeout: f64,
    /// Also run each *.in script in this folder, as a group of its own
    #[arg(long, value_name = "DIR")]
    pub cases: Option<PathBuf>,
    /// Write every case to this folder as a .in and .out pair; needs no command, and overwrites nothing
    #[arg(long, value_name = "DIR")]
    pub export: Option<PathBuf>,
    /// Write Gradescope's results.json to this file
    #[arg(long, value_name = "FILE", requires = "command")]
    pub gradescope: Option<PathBuf>,
    /// The points that the groups share in Gradescope's results
    #[arg(long, value_name = "N", default_value = "50", requires = "gradescope", value_parser = number_in(0.0..=1e6))]
    pub points: f64,
    /// The program to test, with its arguments
    #[arg(required_unless_present = "export", last = true)]
    command: Vec<OsString>,
}

impl Options {
    pub fn program(&self) -> Option<Program> {
        let (name, arguments) = self.command.split_first()?;
        Some(Program {
            name: name.clone(),
            arguments: arguments.to_vec(),
            timeout: Duration::from_secs_f64(self.timeout),
        })
    }

    pub fn spacing(&self) -> Spacing {
        if self.ignore_spacing {
            Spacing::Ignored
        } else {
            Spacing::Exact
        }
    }
}

fn number_in(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    let (least, most) = (*range.start(), *range.end());
    move |text| match text.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(format!("it must be a number from {least} to {most}")),
    }
}
