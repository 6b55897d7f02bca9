//! A grader's own cases, from a folder of scripts.

use std::path::Path;

use anyhow::{Context, ensure};

use super::accepted::{self, Form, Spacing};
use super::game::GameCase;
use super::games::Games;
use crate::system::escape::escape;
use crate::system::files;
use crate::system::folders::{file_name, has_extension, visible_entries};

const SCRIPT_LIMIT_KIB: u64 = 16;
const ANSWER_LIMIT: usize = 1000;
const OUTPUT_LIMIT_KIB: u64 = 1024;

/// Adds a group for each `*.in` file. Returns what the grader should know about the `*.out` files.
pub fn import(folder: &Path, games: &mut Games) -> anyhow::Result<Vec<String>> {
    let shown = folder.display();
    let paths = visible_entries(folder).context(format!("cannot read the folder {shown}"))?;
    let (built_in, mut notes, mut outputs) = (games.groups.len(), Vec::new(), 0);
    for path in paths.iter().filter(|path| has_extension(path, "in")) {
        let name = escape(&file_name(path));
        let cases = read_cases(path, &name, games.groups.len())
            .with_context(|| format!("cannot use {}", path.display()))?;
        let mut twins = paths
            .iter()
            .filter(|file| file.file_stem() == path.file_stem());
        if let Some(output) = twins.find(|file| has_extension(file, "out")) {
            outputs += 1;
            notes.extend(disagreement(&cases[0], output));
        }
        games.groups.push(name);
        games.cases.extend(cases);
    }
    let has_any = games.groups.len() > built_in;
    ensure!(has_any, "there are no *.in files in {shown}");
    if outputs > 0 {
        let why = "a program must print what the port prints";
        notes.insert(0, format!("the *.out files in {shown} are not used: {why}"));
    }
    Ok(notes)
}

fn read_cases(path: &Path, name: &str, group: usize) -> anyhow::Result<Vec<GameCase>> {
    let text = files::read_text(path, SCRIPT_LIMIT_KIB)?;
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    let fits = lines.len() <= ANSWER_LIMIT;
    ensure!(fits, "it is longer than the limit of {ANSWER_LIMIT} lines");
    while lines.last().is_some_and(|line| line.trim().is_empty()) {
        lines.pop();
    }
    let purpose = format!("the grader's script {name}");
    // The port drops spaces around an answer, but the handout does not ask for that.
    let answers = lines.iter().map(|line| line.trim().to_owned());
    let mut cases = vec![GameCase::new(group, purpose.clone(), answers.collect())];
    // Judging ends where a program goes its own way, so a second case covers the rest.
    if !cases[0].is_settled() {
        let settled = (0..lines.len()).filter_map(|index| cases[0].settled_answer(index));
        let purpose = purpose + ", with only the answers that the handout settles";
        cases.push(GameCase::new(group, purpose, settled.collect()));
    }
    Ok(cases)
}

fn disagreement(case: &GameCase, output: &Path) -> Option<String> {
    let name = output.display();
    let Ok(text) = files::read_text(output, OUTPUT_LIMIT_KIB) else {
        return Some(format!("{name} cannot be read"));
    };
    if accepted::form_of(case, &text, Spacing::Exact).is_some() {
        return None;
    }
    let same_lines = |form: Form| {
        let right = form.responses.concat();
        let pairs = right.lines().zip(text.lines());
        pairs.take_while(|(right, given)| right == given).count()
    };
    let line = 1 + accepted::forms(case).map(same_lines).max()?;
    format!("{name} is not what the port prints, from line {line} on").into()
}
