//! Every cause is named, charged once and traced to its line, in four styles of submission.
//!
//! Each style has a table in `fixtures/submissions`, of paragraphs like this one:
//!
//! ```text
//! exactly-four in rows             the cause's name, then words to tell it from others of that name
//! costs drop_disc 1, test2 7       the points lost; every other item keeps its own
//! at for sign ... count == 4       the line to show: the first `count == 4` from `for sign` on
//! - count >= 4                     text that the submission has just once
//! + count == 4                     what takes its place, if anything
//! ```
//!
//! With several `at` lines any one will do, and with none no line may be shown. After `# Pairs` come
//! the pairs of faults to put in together.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::common::{Home, fixture};

pub const STYLES: [&str; 4] = ["walks", "windows", "lists", "table"];
pub const ITEMS: [(&str, f64); 7] = [
    ("initialize", 4.0),
    ("drop_disc", 9.0),
    ("check_disc_straight", 7.0),
    ("check_disc_diagonal", 7.0),
    ("is_game_over", 5.0),
    ("test1", 6.0),
    ("test2", 7.0),
];
const FILE_CAUSES: &str = "syntax-error missing-function no-main crashes hangs wording \
    extra-output extra-input turn-lost plays-on";
const LONGEST_FEEDBACK: usize = 50;

/// A student's files: the text of each, by name.
pub type Files = BTreeMap<&'static str, String>;

/// The correct submission in this style.
pub fn submission(style: &str) -> Files {
    let read = |path: &str| fs::read_to_string(fixture(path)).unwrap();
    let walks = read("proj07.py");
    if style == "walks" {
        return Files::from([("proj07.py", walks)]);
    }
    let start = |function| walks.find(&format!("def {function}")).unwrap();
    let texts = &walks[..start("initialize")];
    let display = &walks[start("board_display")..start("choose_color")];
    let mut files = Files::from([("starter.py", [texts, display].concat())]);
    for name in ["proj07.py", "rules.py"] {
        let path = format!("submissions/{style}/{name}");
        if fixture(&path).exists() {
            files.insert(name, read(&path));
        }
    }
    files
}

/// What one student got.
pub struct Mark {
    row: BTreeMap<String, String>,
    pub feedback: String,
}

impl Mark {
    pub fn points(&self, item: &str) -> f64 {
        self.row[item].parse().unwrap_or(f64::NAN)
    }

    /// As the gradebook names them.
    pub fn causes(&self) -> Vec<&str> {
        let names = self.row["causes"].split_whitespace();
        names.map(|name| name.trim_matches(['[', ']'])).collect()
    }

    pub fn headings(&self) -> usize {
        let is_heading = |line: &&str| line.starts_with('-') || line.starts_with("remark");
        self.feedback.lines().filter(is_heading).count()
    }

    /// Whether the feedback marks the line that it cites like this, or a gap beside it.
    pub fn pins(&self, citation: &str) -> bool {
        let parts: Vec<_> = self.feedback.split(citation).map(str::trim).collect();
        let is_marked =
            |pair: &[&str]| pair[1].starts_with('^') || pair[0].ends_with("after this line");
        parts.windows(2).any(is_marked)
    }
}

/// Grades the students as one class, and returns their marks in the same order.
pub fn grade(students: &[(String, Files)]) -> Vec<Mark> {
    let home = Home::new();
    for (student, files) in students {
        for (name, text) in files {
            home.write(&format!("class/{student}/{name}"), text);
        }
    }
    home.command("grade class --timeout 1")
        .timeout(std::time::Duration::from_secs(900))
        .assert()
        .success();
    let mut gradebook = csv::Reader::from_path(home.path("graded/gradebook.csv")).unwrap();
    let header = gradebook.headers().unwrap().clone();
    let rows: Vec<_> = gradebook.records().map(Result::unwrap).collect();
    let mark = |(student, _): &(String, Files)| {
        let row = rows.iter().find(|row| &row[0] == student).unwrap();
        let cells = header.iter().zip(row);
        Mark {
            row: cells.map(|(key, cell)| (key.into(), cell.into())).collect(),
            feedback: home.read(&format!("graded/{student}.txt")),
        }
    };
    students.iter().map(mark).collect()
}

/// One paragraph of a table.
#[derive(Default)]
pub struct Fault {
    pub title: &'static str,
    costs: BTreeMap<&'static str, f64>,
    places: Vec<&'static str>,
    /// The lines to take out, and the lines to put in.
    edits: Vec<[Vec<&'static str>; 2]>,
}

impl Fault {
    pub fn all(table: &'static str) -> Vec<Fault> {
        let lines: Vec<_> = table
            .lines()
            .filter(|line| !line.starts_with('#'))
            .collect();
        let paragraphs = lines.split(|line| line.is_empty());
        paragraphs
            .filter(|lines| !lines.is_empty())
            .map(Fault::new)
            .collect()
    }

    fn new(paragraph: &[&'static str]) -> Fault {
        let mut fault = Fault {
            title: paragraph[0],
            ..Fault::default()
        };
        let mut previous = "";
        for line in &paragraph[1..] {
            let (key, text) = line.split_once(' ').unwrap_or((line, ""));
            match key {
                "costs" => fault.costs.extend(text.split(", ").map(|cost| {
                    let (item, points) = cost.split_once(' ').unwrap();
                    assert!(ITEMS.iter().any(|known| known.0 == item), "{line}");
                    (item, points.parse::<f64>().unwrap())
                })),
                "at" => fault.places.push(text),
                "-" if previous != "-" => fault.edits.push([vec![text], vec![]]),
                "-" => fault.edits.last_mut().unwrap()[0].push(text),
                "+" => fault.edits.last_mut().unwrap()[1].push(text),
                _ => panic!("{}: cannot read {line:?}", fault.title),
            }
            previous = key;
        }
        fault
    }

    fn cause(&self) -> &'static str {
        self.title.split(' ').next().unwrap()
    }

    pub fn put_into(&self, files: &mut Files) {
        for edit in &self.edits {
            let [from, to] = edit.each_ref().map(|lines| lines.join("\n"));
            let name = self.file_with(&from, files);
            files.insert(name, files[name].replace(&from, &to));
        }
    }

    /// Each line that may be blamed, as feedback cites it.
    pub fn citations(&self, files: &Files) -> Vec<String> {
        let cite = |place: &&str| {
            let (start, piece) = place.split_once(" ... ").unwrap_or((place, place));
            let name = self.file_with(start, files);
            let (number, line) = (1..)
                .zip(files[name].lines())
                .skip_while(|(_, line)| !line.contains(start))
                .find(|(_, line)| line.contains(piece))
                .unwrap();
            format!("{name}, line {number}:  {}", line.trim())
        };
        self.places.iter().map(cite).collect()
    }

    /// The file with the only copy of `text`.
    fn file_with(&self, text: &str, files: &Files) -> &'static str {
        let copies = files
            .iter()
            .flat_map(|(name, source)| source.matches(text).map(|_| *name));
        let names: Vec<_> = copies.collect();
        assert_eq!(names.len(), 1, "{}: copies of {text:?}", self.title);
        names[0]
    }
}

/// Each style, with its faults and its pairs of faults.
fn tables() -> [(&'static str, Vec<Fault>, Vec<&'static str>); 4] {
    STYLES.map(|style| {
        let (faults, pairs) = table(style, "causes").split_once("# Pairs").unwrap();
        (style, Fault::all(faults), pairs.trim().lines().collect())
    })
}

/// It is read at run time, as the package has no solutions and must still compile.
pub fn table(style: &str, name: &str) -> &'static str {
    let path = fixture(&format!("submissions/{style}/{name}.txt"));
    fs::read_to_string(path).unwrap().leak()
}

/// How the mark differs from the one that these faults deserve.
fn mismatches(faults: &[&Fault], files: &Files, mark: &Mark) -> Vec<String> {
    let mut found = Vec::new();
    let causes: BTreeSet<_> = faults.iter().map(|fault| fault.cause()).collect();
    let mut named = mark.causes();
    named.sort_unstable();
    if !named.iter().eq(&causes) {
        found.push(format!("names {named:?}, not {causes:?}"));
    }
    // The tables do not say which transcripts a function's fault happens to spoil.
    let whole_file = |cause: &&str| FILE_CAUSES.split(' ').any(|own| own == *cause);
    let known = if causes.iter().all(whole_file) { 7 } else { 5 };
    for (item, full) in &ITEMS[..known] {
        let lost: f64 = faults.iter().filter_map(|own| own.costs.get(item)).sum();
        let (given, due) = (mark.points(item), (full - lost).max(0.0));
        if given != due {
            found.push(format!("gives {item} {given}, not {due}"));
        }
    }
    if let [fault] = faults {
        let citations = fault.citations(files);
        let cites = |text: &str| mark.feedback.contains(text);
        if citations.is_empty() && cites(".py, line ") {
            found.push("blames a line".into());
        } else if !citations.is_empty() && !citations.iter().any(|line| cites(line)) {
            found.push(format!("cites none of {citations:?}"));
        }
        if mark.feedback.lines().count() > LONGEST_FEEDBACK {
            found.push(format!("is over {LONGEST_FEEDBACK} lines"));
        }
    }
    found
}

/// Grades one student for each set of faults, and tells what is wrong with each wrong mark.
fn wrong_marks(style: &str, sets: &[Vec<&Fault>]) -> Vec<String> {
    let students = Vec::from_iter(sets.iter().map(|faults| {
        let (mut name, mut files) = (style.to_owned(), submission(style));
        for fault in faults {
            name = format!("{name} + {}", fault.title);
            fault.put_into(&mut files);
        }
        (name, files)
    }));
    let mut wrong = Vec::new();
    for ((faults, (name, files)), mark) in sets.iter().zip(&students).zip(grade(&students)) {
        let found = mismatches(faults, files, &mark);
        if !found.is_empty() {
            println!("===== {name}\n{}", mark.feedback);
            wrong.push(format!("{name}: {}", found.join("; ")));
        }
    }
    wrong
}

/// Grades each style's right file, and the faults and pairs that are chosen by their style and causes.
fn assert_marks(mut is_chosen: impl FnMut(usize, &[&Fault]) -> bool) {
    let mut wrong = Vec::new();
    for (number, (style, faults, pairs)) in tables().into_iter().enumerate() {
        let mut sets: Vec<_> = faults.iter().map(|fault| vec![fault]).collect();
        let fault = |title| faults.iter().find(|own| own.title == title).expect(title);
        sets.extend(
            pairs
                .iter()
                .map(|pair| pair.split(" + ").map(fault).collect()),
        );
        sets.retain(|set| is_chosen(number, set));
        sets.push(Vec::new());
        wrong.extend(wrong_marks(style, &sets));
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs Python"]
fn each_cause_gets_its_name_its_price_and_its_line() {
    let mut tried = BTreeSet::new();
    assert_marks(|style, set| match set {
        [fault] => style == 0 && tried.insert(fault.cause()),
        _ => tried.insert(STYLES[style]),
    });
    // `other-spelling` has a test of its own.
    assert_eq!(tried.len(), 33 + STYLES.len());
}

#[test]
#[ignore = "takes minutes"]
fn full_table_of_causes() {
    assert_marks(|_, _| true);
}
