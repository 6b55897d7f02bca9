//! The README's samples are what the commands print.

use std::fs;
use std::path::MAIN_SEPARATOR;

use crate::common::{Home, fixture, stdout};
use crate::grade::{Edit, submission};

/// Each command in a `console` block, with the lines under it.
fn samples() -> Vec<(String, String)> {
    let readme = fs::read_to_string(fixture("../README.md"))
        .unwrap()
        .replace('\r', "");
    let blocks = readme.split("```console").skip(1);
    let samples = blocks.flat_map(|block| block.split("```").next().unwrap().split("\n$ ").skip(1));
    let parts = samples.map(|sample| sample.split_once('\n').unwrap_or((sample, "")));
    parts
        .map(|(command, output)| (command.into(), output.into()))
        .collect()
}

fn run(home: &Home, line: &str) -> String {
    let (input, command) = match (line.split_once(" | "), line.split_once(" < fixtures/")) {
        (Some((echo, command)), _) => (echo["echo ".len()..].trim_matches('\'').into(), command),
        (_, Some((command, file))) => (fs::read_to_string(fixture(file)).unwrap(), command),
        _ => (String::new(), line),
    };
    let arguments = command.strip_prefix("connect4").unwrap();
    stdout(&home.command(arguments).write_stdin(input).assert())
}

/// Returns how many samples it checked. In one, `...` is a gap, and lines may break anywhere.
fn check_samples(home: &Home, is_wanted: &dyn Fn(&str) -> bool) -> usize {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut wanted = samples();
    wanted.retain(|(command, _)| is_wanted(command));
    for (command, sample) in &wanted {
        let output = words(&run(home, command)).replace(MAIN_SEPARATOR, "/");
        // With both ends marked, nothing may be left out there either.
        let mut rest = &*format!("^{output}$");
        for part in format!("^{}$", words(sample)).split("...").map(str::trim) {
            let found = rest.split_once(part);
            rest = found
                .unwrap_or_else(|| panic!("{command}: {part:?} is not in {rest:?}"))
                .1;
        }
    }
    wanted.len()
}

fn needs_python(command: &str) -> bool {
    command.contains(" grade ") || command.contains(" hand-back ")
}

#[test]
fn the_samples_of_playing_and_solving_are_real() {
    assert_eq!(check_samples(&Home::new(), &|line| !needs_python(line)), 5);
}

#[test]
#[ignore = "needs Python"]
fn the_samples_of_grading_are_real() {
    let home = Home::new();
    let slip = Edit::Replace("count >= 4", "count == 4");
    home.write("proj07.py", submission(&[slip]));
    home.write("submissions/abelann_1001_501_proj07.py", submission(&[]));
    home.write(
        "submissions/bakerbo_1002_502_proj07.py",
        submission(&[slip]),
    );
    let export = "Student,ID,Section,Project 07 (9)\nPoints Possible,,,45\n\
        Ann Abel,1001,A,\nBo Baker,1002,A,\n";
    home.write("export.csv", export);
    assert_eq!(check_samples(&home, &needs_python), 3);
}
