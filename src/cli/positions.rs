//! The flags that say how positions are written, and their errors.

use anyhow::anyhow;

use crate::board::DropError;
use crate::solver::{Numbering, ParseError, Shape, ShapeError, Size};

const FORMS: &str = "moves are as in 4453 or [4, 4, 5, 3], and a board's rows are joined by '/'";

#[derive(Clone, Copy, clap::Args)]
pub struct NumberingFlag {
    /// The moves count columns from 0, as OpenSpiel and Kaggle do
    #[arg(long)]
    from_zero: bool,
}

impl NumberingFlag {
    pub fn get(self) -> Numbering {
        if self.from_zero {
            Numbering::FromZero
        } else {
            Numbering::FromOne
        }
    }
}

/// Reads a `--size` that the solver must be able to take.
pub fn parse_shape(text: &str) -> Result<Shape, String> {
    let shape = text.parse().ok().and_then(|size: Size| size.shape().ok());
    shape.ok_or(format!(
        "a size is the rows, then the columns, like 6x7, and {ShapeError}"
    ))
}

/// Adds the flag or the form that would mend an error, if there is one.
pub fn with_advice(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref() {
        Some(ParseError::Illegal {
            column: 0,
            cause: DropError::OutOfRange,
            ..
        }) => {
            anyhow!("{error:#} (if columns count from 0, add --from-zero)")
        }
        Some(ParseError::NotADigit { number: 1, .. }) => anyhow!("{error:#} ({FORMS})"),
        Some(ParseError::Rows(_)) => anyhow!("{error:#} (for another size, add --size)"),
        _ => error,
    }
}
