//! A whole class: who is in it, its gradebook, and how it did.

pub mod upload;
