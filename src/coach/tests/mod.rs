mod levels;
mod reasons;
