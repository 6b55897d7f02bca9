//! The flags of `connect4 check`.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// Disregard spaces and blank lines; a disc in the wrong column still fails
    #[arg(long)]
    pub ignore_spacing: bool,
    /// Stop the program after this long on one case, up to 3600
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = number_in(0.001..=3600.0))]
    pub timeout: f64,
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
    pub command: Vec<OsString>,
}

fn number_in(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            format!(
                "it must be a number from {} to {}",
                range.start(),
                range.end()
            )
        })
    }
}
