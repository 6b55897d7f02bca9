//! Points, kept in hundredths so that they add up exactly.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Sub};
use std::str::FromStr;

const MOST: f64 = 1e6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(u64);

impl Points {
    pub const ZERO: Points = Points(0);

    pub const fn whole(points: u64) -> Points {
        Points(100 * points)
    }

    /// These points of an item that was worth `old`, now that it is worth `new`.
    pub fn rescaled(self, old: Points, new: Points) -> Points {
        new.share(self.0 as usize, old.0 as usize)
    }

    /// The fraction `part / all` of these points, to the nearest hundredth.
    pub fn share(self, part: usize, all: usize) -> Points {
        let (part, all) = (part as u64, all.max(1) as u64);
        Points((2 * self.0 * part + all) / (2 * all))
    }
}

impl From<Points> for f64 {
    fn from(points: Points) -> f64 {
        points.0 as f64 / 100.0
    }
}

impl Add for Points {
    type Output = Points;

    fn add(self, other: Points) -> Points {
        Points(self.0 + other.0)
    }
}

impl Sub for Points {
    type Output = Points;

    fn sub(self, other: Points) -> Points {
        Points(self.0 - other.0)
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Points>>(points: I) -> Points {
        Points(points.map(|points| points.0).sum())
    }
}

impl FromStr for Points {
    type Err = String;

    fn from_str(text: &str) -> Result<Points, String> {
        match text.parse::<f64>() {
            Ok(points @ 0.0..=MOST) => Ok(Points((100.0 * points).round() as u64)),
            _ => Err(format!("it must be a number from 0 to {MOST}")),
        }
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}
