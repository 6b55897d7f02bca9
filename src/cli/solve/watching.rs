//! What a terminal shows while a line takes long: the time, the nodes, and what is known of the score.

use std::time::Duration;

use crate::solver::{Engine, Numbering, Position, Range, Shape, Successor};
use crate::system::progress::Task;

const PATIENCE: Duration = Duration::from_secs(5);
const OUT_OF_REACH: &str =
    "Openings on boards larger than 6x7 are out of reach, but late positions are not.";

/// Has the engine report on its work on the line with this `number`.
pub fn start(
    engine: &mut Engine,
    task: Task,
    number: u64,
    position: Position,
    numbering: Numbering,
) {
    let nodes_before = engine.nodes();
    let cells = |shape: Shape| shape.rows() * shape.columns();
    engine.watch(Box::new(move |nodes, range| {
        let seconds = task.elapsed().as_secs();
        let millions = (nodes - nodes_before) / 1_000_000;
        let known = range
            .and_then(|it| known(position, it, numbering))
            .unwrap_or_default();
        task.relabel(format!(
            "Thinking about line {number}: {seconds} s, {millions} million nodes{known}"
        ));
        if task.elapsed() > PATIENCE && cells(position.shape()) > cells(Shape::STANDARD) {
            task.advise_once(OUT_OF_REACH);
        }
    }));
}

/// Nothing, if the range is that of a position further down a best line.
fn known(
    asked: Position,
    Range {
        position,
        low,
        high,
    }: Range,
    numbering: Numbering,
) -> Option<String> {
    let between = |low, high| match low == high {
        true => format!("is {low}"),
        false => format!("from {low} to {high}"),
    };
    if position == asked {
        return Some(format!(", score {}", between(low, high)));
    }
    let column =
        (1..=asked.shape().columns()).find(|&it| asked.play(it) == Successor::To(position))?;
    Some(format!(
        ", column {}'s score {}",
        numbering.name(column),
        between(-high, -low)
    ))
}
