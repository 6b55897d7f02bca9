//! From a course system's download, or a plain folder, to students and their files.
//!
#![doc = include_str!("README.md")]

pub mod identity;
pub mod layouts;
pub mod roster;
mod submitters;
pub mod upload;

use std::path::{Path, PathBuf};

use super::run::scratch::Limit;

/// Unpacks a zip into a new scratch folder, and returns that.
pub type Unzip<'a> = &'a dyn Fn(&Path, Limit) -> anyhow::Result<PathBuf>;
