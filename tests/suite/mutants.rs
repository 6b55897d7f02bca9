//! `grade` on one-token mutants, held against what `fixtures/mutants.py` finds true of each.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::causes::{ITEMS, grade, submission};
use crate::common::{PYTHON, fixture, stdout};

const CONVENTIONS: &str =
    "counts-from-0 colour-letter string-answer no-return empty-cell wrong-row other-spelling";
/// These claim no variation of the rule.
const VAGUE: [&str; 6] = [
    "one-line",
    "other-spelling",
    "unexplained",
    "crashes",
    "hangs",
    "stub",
];

#[test]
#[ignore = "needs Python"]
fn no_cause_is_named_falsely_and_fewer_wrong_answers_never_score_lower() {
    let (mut mutants, mut students) = (Vec::<Value>::new(), Vec::new());
    for style in ["walks", "windows"] {
        let mut files = submission(style);
        let mut oracle = assert_cmd::Command::new(PYTHON);
        oracle.arg(fixture("mutants.py")).arg("10");
        let run = oracle.write_stdin(&*files["proj07.py"]).assert().success();
        for mutant in serde_json::from_str::<Vec<Value>>(&stdout(&run)).unwrap() {
            files.insert("proj07.py", mutant["source"].as_str().unwrap().into());
            students.push((format!("{style}-{}", mutants.len()), files.clone()));
            mutants.push(mutant);
        }
    }

    let (mut faults, mut named, mut ranked) = (Vec::new(), 0, Vec::new());
    for (mutant, mark) in mutants.iter().zip(grade(&students)) {
        let [function, edit] = ["function", "edit"].map(|key| mutant[key].as_str().unwrap());
        let [truths, wrong] = ["truths", "wrong"].map(|key| mutant[key].as_array().unwrap());
        let causes = mark.causes();
        let items = ITEMS.iter().filter(|(item, _)| item.starts_with(function));
        let lost: f64 = items.map(|(item, most)| most - mark.points(item)).sum();
        assert!(wrong.is_empty() || lost > 0.0, "`{edit}` lost {lost}");
        for cause in causes.iter().filter(|cause| !VAGUE.contains(cause)) {
            named += 1;
            if !truths.iter().any(|truth| truth == cause) {
                println!("===== {edit}\n{}", mark.feedback);
                faults.push(format!("{function}: `{edit}` is not {cause}"));
            }
        }
        if !CONVENTIONS.split(' ').any(|name| causes.contains(&name)) {
            let wrong = BTreeSet::from_iter(wrong.iter().map(Value::as_u64));
            ranked.push((function, wrong, -lost, format!("`{edit}` {causes:?}")));
        }
    }

    let mut compared = 0;
    for (function, few, points, better) in &ranked {
        let rivals = ranked
            .iter()
            .filter(|(own, many, ..)| own == function && few.is_subset(many));
        for (_, many, more, worse) in rivals {
            compared += usize::from(!few.is_empty() && few != many);
            if points < more {
                faults.push(format!(
                    "{function}: {better} gets {points}, but {worse} gets {more}"
                ));
            }
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
    assert!(
        named >= 3 && compared >= 4,
        "{named} named, {compared} compared"
    );
}
