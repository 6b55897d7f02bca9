//! The outputs that count as right for a case: the port's, in each form that the course allows.

use super::game::GameCase;
use crate::repl::{BOARD_TITLE, COLOR_PROMPT, DRAW, Echo, FULL_COLUMN};
use crate::system::escape::escape;

/// The course also gave out this wording.
pub const SHORT_DRAW: &str = "This game ends in a draw.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    Exact,
    Ignored,
}

/// Whether the board is drawn again when a column is full, which the handout leaves open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Redraw {
    Never,
    AfterMessage,
    BeforeMessage,
}

/// One way to word and lay out a case's output that counts as right.
pub struct Form {
    /// What comes before the first answer, and then after each.
    pub responses: Vec<String>,
    pub echo: Echo,
    pub redraw: Redraw,
}

/// The form that the output has, if it is right.
pub fn form_of(case: &GameCase, output: &str, spacing: Spacing) -> Option<Form> {
    forms(case).find(|form| {
        let text = form.responses.concat();
        if spacing == Spacing::Exact {
            return output == text || (!case.is_whole && output.starts_with(&text));
        }
        let mut found = significant(output, spacing);
        significant(&text, spacing).all(|wanted| found.next() == Some(wanted))
            && (!case.is_whole || found.next().is_none())
    })
}

/// Whether a program prints its answers, as the first of them shows.
pub fn echo_of(case: &GameCase, output: &str) -> Echo {
    let is_printed = |answer: &String| output.contains(&format!("{COLOR_PROMPT}{answer}\n"));
    match case.answers.first() {
        Some(answer) if is_printed(answer) => Echo::On,
        _ => Echo::Off,
    }
}

/// The plainest come first.
pub fn forms(case: &GameCase) -> impl Iterator<Item = Form> {
    let prints = |text| case.responses.iter().any(|turn| turn.contains(text));
    let redraws = [Redraw::Never, Redraw::AfterMessage, Redraw::BeforeMessage];
    let mut choices = Vec::new();
    for &redraw in &redraws[..if prints(FULL_COLUMN) { 3 } else { 1 }] {
        for &draw in &[DRAW, SHORT_DRAW][..if prints(DRAW) { 2 } else { 1 }] {
            choices.extend([Echo::Off, Echo::On].map(|echo| (echo, draw, redraw)));
        }
    }
    choices.into_iter().map(|choice| form(case, choice))
}

fn form(case: &GameCase, (echo, draw, redraw): (Echo, &str, Redraw)) -> Form {
    let (mut responses, mut board) = (vec![case.responses[0].clone()], "");
    for (answer, response) in case.answers.iter().zip(&case.responses[1..]) {
        if let (Some(start), Some(end)) = (response.find(BOARD_TITLE), response.find("+\n\n")) {
            board = &response[start..end + 3];
        }
        let response = match (response.strip_prefix(FULL_COLUMN), redraw) {
            (Some(rest), Redraw::AfterMessage) => format!("{FULL_COLUMN}\n{board}{}", &rest[1..]),
            (Some(_), Redraw::BeforeMessage) => format!("{board}{response}"),
            _ => response.replace(DRAW, draw),
        };
        responses.push(match echo {
            Echo::On => format!("{}\n{response}", escape(answer)),
            Echo::Off => response,
        });
    }
    Form {
        responses,
        echo,
        redraw,
    }
}

/// The characters that count. Without spaces, the bars of the board still keep each disc in its column.
pub fn significant(text: &str, spacing: Spacing) -> impl Iterator<Item = char> {
    let (mut previous, is_exact) = ('\n', spacing == Spacing::Exact);
    let text = if is_exact { text } else { text.trim_end() };
    text.chars().filter(move |&c| {
        let is_spacing = match c {
            ' ' | '\t' => true,
            // With no echo, a blank line after a prompt shows as the end of the prompt's line.
            '\n' => matches!(previous, '\n' | ':' | '>' | '?'),
            _ => false,
        };
        if !is_spacing {
            previous = c;
        }
        is_exact || !is_spacing
    })
}
