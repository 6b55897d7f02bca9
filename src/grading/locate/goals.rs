//! What an edit must achieve to be blamed for a mistake. `Goal` in `trials.py` is the other end.

use serde_json::{Value, json};

use crate::grading::cases::accepted::{Spacing, echo_of, forms};
use crate::grading::cases::call::{Answer, Call, Function};
use crate::grading::cases::calls::{self, CallCase};
use crate::grading::cases::convention::{Convention, Habit};
use crate::grading::cases::game::GameCase;
use crate::grading::cases::geometry::to_letters;
use crate::grading::judge::games::Played;
use crate::grading::judge::mistake::{Mistake, SpoiledGame};
use crate::grading::run::session::calls_request;
use crate::grading::run::stand_ins::StandIn;

/// Besides its own function's calls, an edit is held to one in so many of the others'.
const OTHER_CALLS_STEP: usize = 7;

/// With a goal for each of the first `count` mistakes.
pub fn request(mistakes: &[Mistake], count: usize, played: &Played) -> Value {
    let echo = echo_of(&played.cases[0], &played.plays[0].plain.output);
    let game = |case: &GameCase| {
        let forms = forms(case).filter(|form| form.echo == echo);
        let forms: Vec<_> = forms.map(|form| form.responses).collect();
        json!({ "answers": case.answers, "forms": forms, "is_whole": case.is_whole })
    };
    let goal = |mistake: &Mistake| {
        let mut goal = match mistake.function {
            Some(function) => in_function(mistake, function),
            None => in_dialogue(mistake, mistakes, played),
        };
        goal["cause"] = mistake.cause.to_string().into();
        goal
    };
    let course = Convention::default();
    json!({
        "task": "search",
        "ignores_spacing": played.spacing == Spacing::Ignored,
        "games": played.cases.iter().map(game).collect::<Value>(),
        "calls": Function::ALL.map(|function| suite(function, &course, OTHER_CALLS_STEP)),
        "goals": mistakes[..count].iter().map(goal).collect::<Value>(),
    })
}

fn in_function(mistake: &Mistake, function: Function) -> Value {
    let mut goal = suite(function, &mistake.convention, 1);
    goal["wrong"] = mistake.calls.iter().map(|at| json!([at, 1, 0])).collect();
    goal["stand_ins"] = StandIn::to_json(&mistake.stand_ins);
    goal
}

fn in_dialogue(mistake: &Mistake, all: &[Mistake], played: &Played) -> Value {
    let is_other = |other: &&Mistake| other.function.is_none() && !std::ptr::eq(*other, mistake);
    let games = all.iter().filter(is_other).flat_map(|other| &other.games);
    let differences = games.clone().filter_map(|game| game.fault.difference());
    let lines_of_others = differences.flat_map(|both| both.expected.iter().chain(&both.actual));
    // A fault of play hides what follows, and that may be another mistake's.
    let may_hide = games.clone().any(|game| !game.fault.cause.is_only_text());
    let wrong = |SpoiledGame { case, fault, .. }: &SpoiledGame| {
        let game = &played.cases[*case];
        let last = game.responses.len() - 1;
        let end = (fault.turn..last).find(|&turn| may_hide || game.is_open(turn));
        json!([case, end.unwrap_or(last) + 1, fault.turn])
    };
    let first = mistake.games[0].fault.difference();
    json!({
        "wrong": mistake.games.iter().map(wrong).collect::<Value>(),
        "stand_ins": StandIn::to_json(&played.stand_ins),
        "actual": first.map(|lines| &lines.actual),
        "expected": first.map(|lines| &lines.expected),
        "pair": first.map(|lines| lines.best_pair()),
        "lines_of_others": lines_of_others.collect::<Vec<_>>(),
    })
}

/// Every `step`th call of a function, each with the values that it may return and the board that it must leave.
fn suite(function: Function, convention: &Convention, step: usize) -> Value {
    let course = convention.only(|habit| !matches!(habit, Habit::Returns(..)));
    let case = |(job, CallCase { call, right, .. }): (Value, &CallCase)| {
        let is_free = matches!(right, Answer::Landed(_)) && convention.has(Habit::ReturnsNoRow);
        let values = (!is_free).then(|| [convention.spell(*right), course.spell(*right)]);
        let after =
            matches!(call, Call::DropDisc(..)).then(|| to_letters(&call.board_after(*right)));
        json!([job, values, after])
    };
    let cases: Vec<_> = calls::of(function).iter().step_by(step).collect();
    let (mut suite, jobs) = calls_request(&cases, convention);
    suite["cases"] = jobs.into_iter().zip(cases).map(case).collect();
    suite
}
