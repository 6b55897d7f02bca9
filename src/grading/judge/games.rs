//! Judging the games: what each fault is, and whose. What stays wrong with right functions is the
//! dialogue's. What then goes right belongs to the function that had to be corrected.

use super::cause::Cause;
use super::judgement::Judgement;
use super::mistake::{Evidence, Mistake, Scope, SpoiledGame};
use super::reading::{Question, Turn};
use super::slips::{self, Reply};
use super::turns::{self, Fault, Symptom};
use crate::grading::cases::accepted::{Redraw, Spacing, form_of};
use crate::grading::cases::call::{Call, Function};
use crate::grading::cases::game::GameCase;
use crate::grading::cases::tags::Tags;
use crate::grading::item::Item;
use crate::grading::run::outcome::{FailureKind, Outcome, Place, Play};
use crate::grading::run::stand_ins::{Manner, StandIn};

/// With the function that is to blame, if one is.
type Blamed = (SpoiledGame, Option<Function>);

impl Judgement {
    pub fn add_games(
        &mut self,
        cases: &[GameCase],
        plays: &[Play],
        stand_ins: &[StandIn],
        spacing: Spacing,
        main: &Place,
    ) {
        let (mut spoiled, mut last_stop) = (Vec::<Blamed>::new(), None);
        for (index, (case, play)) in cases.iter().zip(plays).enumerate() {
            let game = |fault, is_hidden| SpoiledGame {
                case: index,
                group: case.group,
                fault,
                is_hidden,
            };
            let outcomes = || {
                [Some(&play.plain), play.corrected.as_ref()]
                    .into_iter()
                    .flatten()
            };
            if outcomes().any(|outcome| outcome.is(FailureKind::OutOfTime)) {
                self.unfinished.push(Item::of_group(case.group));
                continue;
            }
            if let (true, Some((fault, culprit))) =
                (play.plain.is(FailureKind::NotRun), last_stop.clone())
            {
                self.doubt(
                    "it had to be stopped, so some games were not played and count as wrong",
                );
                spoiled.push((game(fault, false), culprit));
                continue;
            }
            let later = play
                .corrected
                .iter()
                .filter(|outcome| !outcome.is(FailureKind::NotRun));
            let mut later: Vec<_> = later
                .flat_map(|outcome| settled_faults(case, outcome, spacing).0)
                .collect();
            let corrections = play
                .corrected
                .as_ref()
                .map_or(&[][..], |outcome| &outcome.corrections);
            // A function that is corrected prints nothing, though it may be the one that should.
            later.retain(|fault| {
                fault
                    .difference()
                    .is_none_or(|lines| !lines.actual.is_empty())
                    || corrections.iter().all(|&(turn, _)| turn != fault.turn)
            });
            let (faults, open_answer) = settled_faults(case, &play.plain, spacing);
            self.add_remarks(
                case,
                &play.plain,
                spacing,
                open_answer.filter(|_| faults.is_empty()),
            );
            for fault in faults {
                let stays = later
                    .iter()
                    .position(|other| other.turn == fault.turn && other.is_like(&fault));
                let is_gone = stays.map(|at| later.remove(at)).is_none();
                let culprit = culprit(&fault, corrections, stand_ins).filter(|_| is_gone);
                last_stop = play
                    .plain
                    .is_dear()
                    .then(|| (fault.clone(), culprit))
                    .or(last_stop);
                spoiled.push((game(fault, false), culprit));
            }
            spoiled.extend(later.into_iter().map(|fault| (game(fault, true), None)));
        }
        name_slips(&mut spoiled, cases, plays);
        // The evidence is from a game that shows the fault as it is, if one does.
        spoiled.sort_by_key(|(game, _)| game.is_hidden);
        let idleness = idleness(&plays[0].plain, main);
        let is_idle = idleness.is_some();
        self.mistakes.extend(idleness);
        for (game, culprit) in spoiled {
            let is_its = |mistake: &Mistake| match (culprit, &mistake.evidence) {
                (Some(_), _) => mistake.function() == culprit,
                (None, Evidence::Game(_, fault)) => fault.is_like(&game.fault),
                (None, _) => is_idle && matches!(mistake.scope, Scope::Dialogue),
            };
            let costliest = self
                .mistakes
                .iter_mut()
                .rev()
                .filter(|mistake| is_its(mistake));
            match costliest
                .max_by_key(|mistake| mistake.prices().iter().map(|price| price.alone).max())
            {
                Some(mistake) => mistake.games.push(game),
                None => self.add_fault(game, cases, plays),
            }
        }
    }

    fn add_fault(&mut self, game: SpoiledGame, cases: &[GameCase], plays: &[Play]) {
        let Fault {
            cause,
            claim,
            symptom,
            ..
        } = &game.fault;
        let draws_nothing = Turn::read(&plays[game.case].plain.output, Question::None)
            .boards
            .is_empty();
        match symptom {
            _ if game.is_hidden => {}
            Symptom::OwnEnding(_) => self
                .doubt("it ends a game in its own words, so check that it names the right winner"),
            Symptom::Play(wrong) if wrong.board.is_some() && draws_nothing => {
                self.doubt("its games cannot be followed, as it draws no board like the course's");
            }
            _ => {}
        }
        let evidence = Evidence::Game(cases[game.case].clone().into(), game.fault.clone());
        let mut mistake = Mistake::new(
            *cause,
            format!("The program {claim}"),
            evidence,
            Scope::Dialogue,
        );
        mistake.games.push(game);
        self.mistakes.push(mistake);
    }

    /// On what the handout leaves open.
    fn add_remarks(
        &mut self,
        case: &GameCase,
        outcome: &Outcome,
        spacing: Spacing,
        open_answer: Option<&str>,
    ) {
        let mut allow = |does: &str| {
            self.remark(format!(
                "The program {does}. The handout leaves that open, so it costs nothing."
            ));
        };
        if let Some(form) = form_of(case, &outcome.output, spacing) {
            if form.redraw != Redraw::Never {
                allow("draws the board again after a full column");
            }
            if outcome.bad_status.is_some() {
                allow("ends with an exit status other than 0");
            }
        } else if let Some(answer) = open_answer {
            let crashes = outcome.failure.is_some() || outcome.bad_status.is_some();
            let does = if crashes {
                "crashes"
            } else {
                "goes its own way"
            };
            allow(&match answer {
                "" => format!("{does} after an empty line"),
                _ => format!("{does} after the answer {answer}"),
            });
        }
    }
}

/// The faults up to an answer that the handout leaves open, if the program goes its own way there, and that answer.
fn settled_faults<'a>(
    case: &'a GameCase,
    outcome: &Outcome,
    spacing: Spacing,
) -> (Vec<Fault>, Option<&'a str>) {
    let mut faults = turns::faults(case, outcome, spacing);
    let is_open = |fault: &Fault| {
        fault.cause != Cause::Hangs && fault.turn > 0 && case.is_open(fault.turn - 1)
    };
    let open = faults
        .iter()
        .position(is_open)
        .map(|at| faults.split_off(at));
    (
        faults,
        open.map(|rest| case.answers[rest[0].turn - 1].as_str()),
    )
}

/// The function that was corrected last before the fault. Of one that is replaced, it is not known
/// whether it would have been wrong, but it explains a crash or a hang.
fn culprit(
    fault: &Fault,
    corrections: &[(usize, Function)],
    stand_ins: &[StandIn],
) -> Option<Function> {
    let is_known = |function| {
        stand_ins
            .iter()
            .any(|own| own.function == function && own.manner == Manner::Corrects)
    };
    let has_failed = matches!(fault.symptom, Symptom::Failure(_));
    let before = corrections
        .iter()
        .rev()
        .filter(|&&(turn, _)| turn <= fault.turn);
    let last = before.max_by_key(|&&(turn, function)| (has_failed || is_known(function), turn));
    last.map(|&(_, function)| function)
}

/// The mistake of a program that ends without a question or a board.
fn idleness(outcome: &Outcome, main: &Place) -> Option<Mistake> {
    let has_asked = outcome
        .asks
        .as_ref()
        .map_or(!outcome.output.is_empty(), |asks| !asks.is_empty());
    if has_asked || outcome.failure.is_some() || outcome.bad_status.is_some() {
        return None;
    }
    let (cause, claim) = match (outcome.returned.value.as_bool(), main) {
        (Some(true), _) => (Cause::Stub, "main ends without asking anything"),
        (Some(false), Some(_)) => (Cause::NoMain, "The file never calls main()"),
        (Some(false), None) => (Cause::NoMain, "The file starts no game, and has no main"),
        (None, _) if outcome.output.is_empty() => (Cause::NoMain, "The program prints nothing"),
        (None, _) => return None,
    };
    let mut mistake = Mistake::new(
        cause,
        claim.into(),
        Evidence::Said(Vec::new()),
        Scope::Dialogue,
    );
    mistake.place.clone_from(main);
    Some(mistake)
}

/// Names the dialogue's slips as a function's are named. A game stands for one call of
/// `is_game_over`: on the board that the program misjudged, or else on the last.
fn name_slips(spoiled: &mut [Blamed], cases: &[GameCase], plays: &[Play]) {
    let reply = |board, answer: Option<_>| {
        let call = Call::IsGameOver(board);
        let right = call.right_answer();
        Reply {
            tags: Tags::of(&call),
            right,
            answer: answer.or(Some(right)),
        }
    };
    let (mut replies, mut faults) = (Vec::new(), Vec::new());
    let wrong: Vec<_> = spoiled
        .iter()
        .filter(|(game, _)| !game.fault.cause.is_only_text())
        .map(|(game, _)| game.case)
        .collect();
    for (game, _) in spoiled.iter_mut().filter(|(game, culprit)| {
        culprit.is_none() && !plays[game.case].plain.is(FailureKind::NotRun)
    }) {
        if let Symptom::Play(turns::WrongPlay {
            board: Some(board),
            taken_for: answer @ Some(_),
            ..
        }) = game.fault.symptom
        {
            replies.push(reply(board, answer));
            faults.push(&mut game.fault);
        }
    }
    let right = (0..cases.len()).filter(|index| !faults.is_empty() && !wrong.contains(index));
    replies.extend(right.map(|index| reply(cases[index].board_after(usize::MAX), None)));
    // A program that never ends a game has no slip about lines. It just plays on.
    if !replies[faults.len()..]
        .iter()
        .any(|reply| reply.tags.contains(Tags::LINE))
    {
        return;
    }
    let (shown, wrong): (_, Vec<_>) = (
        slips::shown(Function::IsGameOver, &replies),
        (0..faults.len()).collect(),
    );
    for slip in slips::explain(&shown, &replies, &wrong).unwrap_or_default() {
        for index in slip.cases {
            (faults[index].cause, faults[index].claim) = (slip.cause, slip.claim.clone());
        }
    }
}
