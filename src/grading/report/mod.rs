//! All that is told of one program, and its rendering as feedback and as Gradescope's results.

mod contents;
mod evidence;
pub mod feedback;
pub mod gradescope;
mod lines;
mod pictures;
mod pipeline;

pub use contents::{Report, Tool};
