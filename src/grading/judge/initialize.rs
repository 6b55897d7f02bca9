//! Judging `initialize`, from what two calls of it returned.

use super::finding::{Cause, Evidence, Example, Finding, Scope, name_failure};
use crate::grading::cases::call::{Call, Function};
use crate::grading::cases::convention::Convention;
use crate::grading::item::Item;
use crate::grading::points::Points;
use crate::grading::run::facts::{Place, Reply, has_repeats};

pub fn judge(replies: &[Reply], definition: &Place) -> Vec<Finding> {
    let all = Item::Initialize.handout_points();
    let finding = |cause, claim: &str, place: &Place, evidence, price| Finding {
        cause,
        claim: claim.to_owned(),
        place: place.clone().or(definition.clone()),
        evidence,
        scope: Scope::Function(Function::Initialize, vec![(Item::Initialize, price)]),
    };
    let shows = |reply: &Reply| {
        let (call, convention) = (Call::Initialize, Convention::handout());
        Evidence::Call(
            Box::new(Example {
                call,
                convention,
                reply: reply.clone(),
            }),
            Vec::new(),
        )
    };
    let mut findings = Vec::new();
    for reply in replies {
        let (returned, place) = match reply {
            Reply::Returned(returned, watched) => (returned, &watched.place),
            Reply::NotTried => continue,
            Reply::Failed(failure) => {
                let (cause, claim) = name_failure(Function::Initialize, failure);
                return vec![finding(cause, &claim, &failure.place, shows(reply), all)];
            }
        };
        let own = Convention::of_empty_board(&returned.value);
        if returned.value.is_null() {
            // Without a `return` statement, it may well have built the board.
            let cause = if place.is_some() {
                Cause::Stub
            } else {
                Cause::NoReturn
            };
            return vec![finding(
                cause,
                "initialize returns nothing",
                &None,
                shows(reply),
                all,
            )];
        } else if !own.is_right(&Call::Initialize, returned) {
            let claim = "initialize does not return six rows of seven zeros";
            return vec![finding(Cause::Unexplained, claim, place, shows(reply), all)];
        } else if own != Convention::handout() && findings.is_empty() {
            let claim = "initialize does not use 0 for an empty cell";
            findings.push(finding(
                Cause::EmptyCell,
                claim,
                place,
                shows(reply),
                all.share(1, 4),
            ));
        }
    }
    let [first @ Reply::Returned(_, watched), second] = replies else {
        return findings;
    };
    let mut slip = |cause, claim, seen: &str| {
        let evidence = Evidence::Said(seen.to_owned());
        findings.push(finding(
            cause,
            claim,
            &watched.place,
            evidence,
            Points::whole(1),
        ));
    };
    if has_repeats(first.addresses()) {
        let seen = "initialize() returned a board in which one and the same list is several rows.";
        slip(
            Cause::SharedRows,
            "initialize makes one row, and repeats it",
            seen,
        );
    }
    if first
        .addresses()
        .iter()
        .any(|it| second.addresses().contains(it))
    {
        let seen = "A second call of initialize() returned lists that the first had returned too.";
        slip(
            Cause::SameBoard,
            "initialize does not make a new board at each call",
            seen,
        );
    }
    findings
}
