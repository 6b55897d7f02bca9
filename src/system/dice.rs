//! Seeded chance that is the same on every machine.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

pub struct Dice(Pcg32);

impl Dice {
    /// Dice for one `occasion` under a seed. No state need be saved to roll them again.
    pub fn new(seed: u64, occasion: u64) -> Dice {
        Dice(Pcg32::seed_from_u64(
            seed ^ occasion.wrapping_mul(0x9E37_79B9_7F4A_7C15),
        ))
    }

    /// A number from 0 up to `sides`, not included.
    pub fn below(&mut self, sides: usize) -> usize {
        ((u64::from(self.0.next_u32()) * sides as u64) >> 32) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.below(choices.len())).copied()
    }
}
