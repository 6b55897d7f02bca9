//! From a mistake to the place to change. It comes after the mark is fixed, and changes none.
//!
//! The search is in `search.py`, beside the syntax tree. This hands it the cases, and gets back places.

use std::cmp::Reverse;
use std::io;

use serde_json::{Value, json};

use super::cases::accepted::{Spacing, echo_of, forms};
use super::cases::call::{Answer, Call, Function};
use super::cases::calls::{self, CallCase};
use super::cases::convention::{Convention, Habit};
use super::cases::game::GameCase;
use super::judge::cause::Cause;
use super::judge::games::Played;
use super::judge::judgement::Judgement;
use super::judge::mistake::{Location, Mistake, Scope, SpoiledGame};
use super::run::outcome::FailureKind;
use super::run::session::{Session, letters, setting};
use super::run::stand_ins::StandIn;
use crate::repl::Echo;

/// No more than this many mistakes are looked into.
const MOST_MISTAKES: usize = 12;

/// Besides its own function's calls, an edit is held to one in so many of the others'.
const OTHER_CALLS_STEP: usize = 7;

/// Gives each mistake its location, and makes one of those that the same edits mend.
pub fn mistakes(
    session: &mut Session,
    judgement: &mut Judgement,
    played: &Played,
) -> io::Result<()> {
    let (cases, stand_ins) = (played.cases, &played.stand_ins);
    let mistakes = &mut judgement.mistakes;
    let is_worth_it = |mistake: &Mistake| {
        let can_run = mistake.failure().is_none_or(|failure| {
            !matches!(failure.kind, FailureKind::TimedOut | FailureKind::Died)
        });
        can_run
            && mistake.cause != Cause::Stub
            && mistake
                .calls()
                .map_or(!mistake.games.is_empty(), |calls| !calls.cases.is_empty())
    };
    let mut chosen: Vec<_> = (0..mistakes.len())
        .filter(|&index| is_worth_it(&mistakes[index]))
        .collect();
    chosen.sort_by_key(|&index| {
        (
            mistakes[index].function().is_none(),
            Reverse(mistakes[index].cost(None)),
        )
    });
    chosen.truncate(MOST_MISTAKES);
    if chosen.is_empty() || !judgement.unfinished.is_empty() {
        return Ok(());
    }
    let echo = echo_of(&cases[0], &played.plays[0].plain.output);
    let request = json!({
        "task": "search",
        "ignores_spacing": played.spacing == Spacing::Ignored,
        "games": cases.iter().map(|case| game(case, echo)).collect::<Value>(),
        "calls": Function::ALL.map(|function| suite(function, &Convention::default(), OTHER_CALLS_STEP)),
        "goals": chosen.iter().map(|&index| goal(&mistakes[index], mistakes, cases, stand_ins)).collect::<Value>(),
    });
    let of_calls = mistakes
        .iter()
        .filter_map(Mistake::calls)
        .flat_map(|calls| calls.stand_ins.clone());
    let all_stand_ins: Vec<_> = stand_ins.iter().cloned().chain(of_calls).collect();

    let mut merged = Vec::new();
    for (&index, outcome) in
        chosen
            .iter()
            .zip(session.search(request, &all_stand_ins, chosen.len())?)
    {
        let Ok((location, also_mended)) =
            serde_json::from_value::<(Location, Vec<usize>)>(outcome.returned.value)
        else {
            continue;
        };
        let mut causes = vec![mistakes[index].cause];
        for &other in also_mended
            .iter()
            .filter_map(|&goal| chosen.get(goal))
            .filter(|&&other| other != index)
        {
            let losses = std::mem::take(&mut mistakes[other].losses);
            mistakes[index].losses.extend(losses);
            causes.push(mistakes[other].cause);
            merged.push(other);
        }
        let has_one_name = causes
            .iter()
            .all(|&cause| cause == causes[0] && cause != Cause::Unexplained);
        if matches!(location, Location::Mended(_)) && !has_one_name {
            mistakes[index].cause = Cause::OneLine;
        }
        mistakes[index].location = Some(location);
    }
    let mut is_kept = (0..).map(|index| !merged.contains(&index));
    mistakes.retain(|_| is_kept.next() == Some(true));
    Ok(())
}

/// What an edit must achieve to be blamed for a mistake. `Goal` in `trials.py` is the other end.
fn goal(mistake: &Mistake, all: &[Mistake], cases: &[GameCase], stand_ins: &[StandIn]) -> Value {
    if let Scope::Function(calls) = &mistake.scope {
        let mut goal = suite(calls.function, &calls.convention, 1);
        goal["wrong"] = calls
            .cases
            .iter()
            .map(|&case| json!([case, 1, 0]))
            .collect();
        goal["stand_ins"] = StandIn::to_json(&calls.stand_ins);
        goal["cause"] = mistake.cause.to_string().into();
        return goal;
    }
    let others: Vec<_> = all
        .iter()
        .filter(|other| other.function().is_none() && !std::ptr::eq(*other, mistake))
        .collect();
    let lines_of = |game: &SpoiledGame| {
        game.fault
            .difference()
            .map(|lines| [&lines.expected[..], &lines.actual].concat())
    };
    // A fault of play hides what follows, and that may be another mistake's.
    let may_hide = others.iter().any(|other| !other.cause.is_only_text());
    let turns = |SpoiledGame { case, fault, .. }: &SpoiledGame| {
        let open =
            (fault.turn..cases[*case].answers.len()).find(|&answer| cases[*case].is_open(answer));
        let whole = open.map_or(cases[*case].responses.len(), |answer| answer + 1);
        json!([
            case,
            if may_hide { fault.turn + 1 } else { whole },
            fault.turn
        ])
    };
    let first = mistake.games[0].fault.difference();
    json!({
        "wrong": mistake.games.iter().map(turns).collect::<Value>(),
        "stand_ins": StandIn::to_json(stand_ins),
        "cause": mistake.cause.to_string(),
        "actual": first.map(|lines| &lines.actual),
        "expected": first.map(|lines| &lines.expected),
        "pair": first.map(|lines| lines.best_pair()),
        "lines_of_others": others.iter().flat_map(|other| &other.games).filter_map(lines_of).flatten().collect::<Value>(),
    })
}

/// Every `step`th call of a function, each with the values that it may return and the board that it must leave.
fn suite(function: Function, convention: &Convention, step: usize) -> Value {
    let course = convention.only(|habit| !matches!(habit, Habit::Returns(..)));
    let case = |CallCase { call, right, .. }: &CallCase| {
        let is_free = matches!(right, Answer::Landed(_)) && convention.has(Habit::ReturnsNoRow);
        let values = (!is_free).then(|| [convention.spell(*right), course.spell(*right)]);
        let after = matches!(call, Call::DropDisc(..)).then(|| letters(&call.board_after(*right)));
        json!([
            letters(&call.board()),
            convention.arguments(call),
            values,
            after
        ])
    };
    let mut suite = setting(function, convention);
    suite["cases"] = calls::of(function).iter().step_by(step).map(case).collect();
    suite
}

/// Its answers, and for each turn the texts that are right.
fn game(case: &GameCase, echo: Echo) -> Value {
    let forms: Vec<_> = forms(case).filter(|form| form.echo == echo).collect();
    let texts = |turn: usize| {
        let mut texts: Vec<_> = forms.iter().map(|form| &form.responses[turn]).collect();
        texts.dedup();
        json!(texts)
    };
    json!({ "answers": case.answers, "turns": (0..case.responses.len()).map(texts).collect::<Value>(), "is_whole": case.is_whole() })
}
