//! Cases as files: reading a grader's own, and exporting ours.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, ensure};

use super::case::{self, Case, Group};
use crate::repl::Echo;
use crate::system::escape::escape;
use crate::system::files;

const SCRIPT_LIMIT_KIB: u64 = 16;
const ANSWER_LIMIT: usize = 1000;

/// A group for each `*.in` file, in order of name.
pub fn import(folder: &Path) -> anyhow::Result<Vec<Group>> {
    let entries =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> =
        entries.with_context(|| format!("cannot read the folder {}", folder.display()))?;
    paths.retain(|path: &std::path::PathBuf| {
        path.extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("in"))
    });
    paths.sort();
    ensure!(
        !paths.is_empty(),
        "there are no *.in files in {}",
        folder.display()
    );
    paths
        .iter()
        .map(|path| read_group(path).with_context(|| format!("cannot use {}", path.display())))
        .collect()
}

fn read_group(path: &Path) -> anyhow::Result<Group> {
    let answers = files::read_lines(path, SCRIPT_LIMIT_KIB)?;
    ensure!(
        answers.len() <= ANSWER_LIMIT,
        "it is longer than the limit of {ANSWER_LIMIT} lines"
    );
    let name = escape(&path.file_name().unwrap_or_default().to_string_lossy());
    Ok(Group::new(
        &name,
        vec![Case {
            purpose: format!("the grader's script {name}"),
            answers,
        }],
    ))
}

/// Writes a `.in` and a `.out` for each case, and returns how many pairs that is.
pub fn export(groups: &[Group], folder: &Path) -> anyhow::Result<usize> {
    let mut pairs = Vec::new();
    for (group_number, group) in (1..).zip(groups) {
        let words = group
            .name
            .trim_end_matches(".in")
            .split(|c: char| !c.is_alphanumeric());
        let slug = Vec::from_iter(words.filter(|word| !word.is_empty()))
            .join("-")
            .to_lowercase();
        for (number, case) in (1..).zip(&group.cases) {
            let paths = ["in", "out"].map(|extension| {
                folder.join(format!("{group_number:02}-{slug}-{number:02}.{extension}"))
            });
            for path in &paths {
                ensure!(
                    path.symlink_metadata().is_err(),
                    "{} exists, so nothing was exported",
                    path.display()
                );
            }
            pairs.push((paths, case));
        }
    }

    let write = |path: &Path, text: String| -> io::Result<()> {
        File::create_new(path)?.write_all(text.as_bytes())
    };
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    for ([input_path, output_path], case) in &pairs {
        let input = case.input();
        write(input_path, case::script(&input))
            .and_then(|()| write(output_path, case::transcript(&input, Echo::On).text))
            .with_context(|| format!("cannot write in {}", folder.display()))?;
    }
    Ok(pairs.len())
}
