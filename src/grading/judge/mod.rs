//! From outcomes to mistakes. Nothing here runs a program or reads a clock.

mod catalogue;
pub mod cause;
pub mod conventions;
pub mod fault;
pub mod functions;
pub mod games;
mod initialize;
pub mod judgement;
pub mod mistake;
pub mod reading;
mod slips;
#[cfg(test)]
mod tests;
pub mod text;
pub mod turns;
