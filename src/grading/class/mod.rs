//! A whole class: who is in it, its gradebook, and how it did.

pub mod gradebook;
pub mod roster;
pub mod summary;
