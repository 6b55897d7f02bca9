//! `grade` points to the line to change, and says only what is true.

use crate::causes::{Fault, Files, Mark, STYLES, grade, submission, table};
use crate::common::assert_has;
use crate::grade::Edit::{self, Replace};

/// Of a table's mistakes: how many have each of their lines marked, and shown, and any other marked.
fn count_places(name: &str) -> [usize; 3] {
    let (mut students, mut lines) = (Vec::new(), Vec::new());
    for style in STYLES {
        for mistake in Fault::all(table(style, name)) {
            let mut files = submission(style);
            mistake.put_into(&mut files);
            lines.push((mistake.citations(&files), mistake.title.starts_with("two")));
            students.push((format!("{style} {}", mistake.title), files));
        }
    }
    let [mut marked, mut shown, mut elsewhere] = [0; 3];
    for (mark, (lines, are_two)) in grade(&students).iter().zip(&lines) {
        let pinned = lines.iter().filter(|line| mark.pins(line)).count();
        let cited = lines.iter().filter(|line| mark.feedback.contains(*line));
        marked += usize::from(pinned > usize::from(*are_two));
        shown += usize::from(cited.count() > usize::from(*are_two));
        elsewhere += usize::from(pinned == 0 && mark.feedback.contains("mends this"));
    }
    println!(
        "{name}: {marked} are marked, {shown} are shown, and {elsewhere} are marked elsewhere."
    );
    [marked, shown, elsewhere]
}

#[test]
#[ignore = "takes minutes"]
fn full_tables_of_ordinary_mistakes_get_most_places() {
    for (name, least) in [("mistakes", [73, 76]), ("statements", [48, 53])] {
        let [marked, shown, elsewhere] = count_places(name);
        assert!(marked >= least[0] && shown >= least[1] && elsewhere <= 3);
    }
}

fn marks<const N: usize>(students: [&[Edit]; N]) -> [Mark; N] {
    let student = |(number, edits): (usize, &[Edit])| {
        let source = crate::grade::submission(edits);
        (
            format!("student {number}"),
            Files::from([("proj07.py", source)]),
        )
    };
    let students: Vec<_> = students.into_iter().enumerate().map(student).collect();
    grade(&students).try_into().ok().unwrap()
}

#[test]
#[ignore = "needs Python"]
fn one_mistake_gets_one_heading_and_the_line_that_an_edit_proves() {
    let mistakes = [
        (
            "color in (\"black\", \"white\")",
            "color == \"black\" or \"white\"",
            104,
        ),
        ("continue", "break", 123),
        ("again? \") !=", "again? \").lower !=", 148),
        ("int(answer),", "int(answer) - 1,", 124),
        ("count += 1", "x += 1", 70),
        (
            "check_disc(board, row, column)",
            "check_disc(board, row - 1, column - 1)",
            80,
        ),
        ("option\")", "option\")\n            print()", 122),
        ("    rule =", "    board = initialize()\n    rule =", 88),
    ];
    let edits = mistakes.map(|(from, to, _)| [Replace(from, to)]);
    let marks = marks(edits.each_ref().map(|edit| &edit[..]));
    for (mark, (.., line)) in marks.iter().zip(mistakes) {
        let feedback = &mark.feedback;
        let (_, after) = feedback.split_once(".py, line ").unwrap();
        let citation = after.lines().next().unwrap();
        assert!(
            citation.starts_with(&format!("{line}:")) && mark.pins(citation),
            "{feedback}"
        );
        assert_eq!(mark.headings(), 1, "{feedback}");
    }
}

#[test]
#[ignore = "needs Python"]
fn where_no_edit_works_the_feedback_tells_what_was_seen() {
    let [plays_on, parameters, name, crash] = marks([
        &[Replace("answer == \"pass\"", "len(answer) > 9")],
        &[Replace(
            "is_game_over(board: Board)",
            "is_game_over(board, connected, turn)",
        )],
        &[
            Replace("def is_game_over", "def game_over"),
            Replace("= is_game_over", "= game_over"),
        ],
        &[Replace("print(BANNER)", "print(BANNER); str.newer_method")],
    ]);
    for part in [
        "say that black gave up, but it asks black for a move",
        "a path, not a culprit:\n      proj07.py, line 115:  if answer == \"exit\":\n",
    ] {
        assert_has(&plays_on.feedback, part);
    }
    assert_has(&parameters.feedback, "need:  def is_game_over(board):");
    assert_has(&name.feedback, "Is game_over meant to be it?");
    assert_has(&crash.feedback, "it crashes in every game on Python 3.");
    for mark in [plays_on, parameters, name] {
        assert!(!mark.feedback.contains(['^']) && !mark.feedback.contains("needs a person"));
    }
}

const ASKS_APART: Edit = Replace(
    "input(\"Would you like to play again? \")",
    "(print('Would you like to play again?') or input())",
);
const FILLS_THE_COLUMN: &str = "def drop_disc(board, column, color):
    for row in range(6):
        board[row][column - 1] = color
    return row + 1
def unused";

#[test]
#[ignore = "needs Python"]
fn no_sentence_is_false() {
    let passes_full = Replace(
        "        if landed is None:",
        "        check_disc(board, landed or 0, 1)\n        if landed is None:",
    );
    let [silent, crash, stuck, word, fills] = marks([
        &[Replace("print(result, \"wins!\")", "pass"), ASKS_APART],
        &[passes_full, Replace(">= 4", "== 4")],
        &[Replace(
            "        if answer == \"exit\"",
            "        while not answer: pass\n        if answer == \"exit\"",
        )],
        &[Replace(
            "= color[0]",
            "= color if column == 2 and row == 6 else color[0]",
        )],
        &[Replace("def drop_disc", FILLS_THE_COLUMN)],
    ]);
    assert!(silent.points("test2") == 0.0 && !silent.feedback.contains("own words"));
    assert_has(&crash.feedback, "The program crashes");
    assert_has(&stuck.feedback, "After answer 2 (''), it was stuck");
    assert!(
        word.feedback.contains("board[5][1] is 'black'"),
        "{}",
        word.feedback
    );
    assert_eq!(fills.points("drop_disc"), 0.0);
}

#[test]
#[ignore = "needs Python"]
fn a_spelling_is_inferred_and_charged_once() {
    let last_return = |value| Replace("\"draw\"\n    return None", value);
    let [words, capitals, falsy, black, full] = marks([
        &[
            Replace("= color[0]", "= color"),
            Replace("== \"b\" else", "== \"black\" else"),
            Replace("cell or \" \"", "cell[0] if cell else \" \""),
        ],
        &[Replace("return \"black\" if", "return \"Black\" if")],
        &[last_return("\"draw\"\n    return False")],
        &[last_return("\"draw\"\n    return \"black\"")],
        &[Replace("return \"full\"", "return \"Full\"")],
    ]);
    for (mark, cause, item, points) in [
        (&words, "colour-letter", "drop_disc", 6.75),
        (&words, "colour-letter", "is_game_over", 5.0),
        (&capitals, "other-spelling", "is_game_over", 3.75),
        (&falsy, "other-spelling", "is_game_over", 3.75),
        (&black, "one-line", "is_game_over", 2.5),
        (&full, "one-line", "drop_disc", 8.0),
    ] {
        assert_eq!(
            (mark.causes(), mark.points(item)),
            (vec![cause], points),
            "{}",
            mark.feedback
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn a_fault_that_a_function_hides_is_told_with_what_it_will_cost() {
    let [mark] = marks([&[
        Replace(">= 4", "> 4"),
        Replace("result, \"wins!\"", "other, \"wins!\""),
    ]]);
    for part in [
        "Because of check_disc, the game goes wrong too. That costs 7 in test2.",
        "remark  The program announces the wrong result",
        "Once the other mistakes are mended, this will cost 7 in test2.",
    ] {
        assert_has(&mark.feedback, part);
    }
    assert!(mark.pins("line 136:  print(other, \"wins!\")"));
}
