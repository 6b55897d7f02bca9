//! A program's output as lines, where a prompt is a line of its own.

use crate::grading::cases::game::{Case, PROMPTS};
use crate::grading::run::facts::{Place, Played};
use crate::repl::MOVE_PROMPT;
use crate::system::sort::sort_by_key;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// With its newline, if it has one.
    pub text: &'a str,
    pub offset: usize,
    /// Whether an answer is asked for at its end.
    pub asks: bool,
}

/// Each line of the responses, with the number of answers that are read before it.
pub fn of_responses(responses: &[String]) -> Vec<(usize, &str)> {
    let mut lines = Vec::new();
    for (answers_read, response) in responses.iter().enumerate() {
        lines.extend(
            response
                .split_inclusive('\n')
                .map(|line| (answers_read, line)),
        );
    }
    lines
}

pub fn of_output<'a>(played: &'a Played, case: &Case) -> Vec<Line<'a>> {
    let output = played.output.as_str();
    let mut asks = Vec::from_iter(played.asks.iter().map(|spot| spot.offset));
    if asks.is_empty() {
        asks = likely_asks(output, case);
    }
    let (mut lines, mut offset) = (Vec::new(), 0);
    for end in asks.into_iter().map(Some).chain([None]) {
        let response = &output[offset..end.unwrap_or(output.len())];
        for text in response.split_inclusive('\n') {
            lines.push(Line {
                text,
                offset,
                asks: false,
            });
            offset += text.len();
        }
        match lines.last_mut() {
            _ if end.is_none() => {}
            Some(prompt) if !prompt.asks && !prompt.text.ends_with('\n') => prompt.asks = true,
            _ => lines.push(Line {
                text: "",
                offset,
                asks: true,
            }),
        }
    }
    lines
}

/// Where a program that we cannot watch seems to have asked: after the port's prompts, and where a
/// line that should follow a prompt starts in the middle of one.
fn likely_asks(output: &str, case: &Case) -> Vec<usize> {
    let responses = case.responses.iter().skip(1);
    let mut starts = Vec::from_iter(responses.filter_map(|it| it.split_inclusive('\n').next()));
    starts.retain(|start| !start.trim().is_empty());
    let (mut asks, mut offset) = (Vec::new(), 0);
    for line in output.split_inclusive('\n') {
        let mut cuts = Vec::from_iter(
            starts
                .iter()
                .find_map(|it| line.strip_suffix(it))
                .map(str::len),
        );
        for prompt in PROMPTS {
            for (start, _) in line.match_indices(prompt) {
                let rest = &line[start + prompt.len()..];
                cuts.push(line.len() - rest.trim_start_matches(' ').len());
                cuts.extend((prompt != MOVE_PROMPT).then_some(start));
            }
        }
        cuts.retain(|&cut| !line[..cut].trim().is_empty());
        sort_by_key(&mut cuts, |&cut| cut);
        cuts.dedup();
        asks.extend(cuts.iter().map(|cut| offset + cut));
        offset += line.len();
    }
    asks
}

/// The student's line that printed this byte of the output.
pub fn printer(played: &Played, offset: usize) -> Place {
    let before = played.prints.partition_point(|spot| spot.offset <= offset);
    played.prints.get(before.checked_sub(1)?)?.place.clone()
}

/// The student's line that first asked for an answer from this byte on.
pub fn asker(played: &Played, offset: usize) -> Place {
    let spot = played.asks.iter().find(|spot| spot.offset >= offset);
    spot.or(played.asks.last())?.place.clone()
}
