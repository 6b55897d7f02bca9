mod levels;
mod puzzles;
mod reasons;
