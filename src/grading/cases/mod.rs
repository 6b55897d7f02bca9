//! What to ask of a submission: calls and games. Their right results all come from the port.

pub mod accepted;
pub mod call;
pub mod calls;
pub mod convention;
pub mod export;
pub mod game;
pub mod games;
pub mod geometry;
pub mod scripts;
pub mod spelling;
pub mod table;
pub mod tags;
