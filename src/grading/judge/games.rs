//! Judging the games: what each fault is, and whose. What stays wrong with right functions is the
//! dialogue's. What then goes right belongs to the function that had to be corrected.

use super::cause::Cause;
use super::fault::Fault;
use super::judgement::Judgement;
use super::mistake::{Blame, Evidence, Mistake, Scope, SpoiledGame};
use super::reading::Turn;
use super::slips::{self, Reply};
use super::turns;
use crate::grading::cases::accepted::{Redraw, Spacing, form_of};
use crate::grading::cases::call::{Call, Function};
use crate::grading::cases::game::GameCase;
use crate::grading::cases::tags::Tags;
use crate::grading::item::Item;
use crate::grading::run::outcome::{FailureKind, Outcome, Place, Play};
use crate::grading::run::stand_ins::{Manner, StandIn};

/// All the games of one program.
pub struct Played<'a> {
    pub cases: &'a [GameCase],
    pub plays: Vec<Play>,
    pub stand_ins: Vec<StandIn>,
    pub spacing: Spacing,
}

impl Judgement {
    pub fn add_games(&mut self, played: &Played, main: &Place) {
        let (mut spoiled, mut last_stop) = (Vec::new(), Vec::new());
        for (index, (case, play)) in played.cases.iter().zip(&played.plays).enumerate() {
            let mut outcomes = play.corrected.iter().chain([&play.plain]);
            if outcomes.any(|outcome| outcome.is(FailureKind::OutOfTime)) {
                self.unfinished.push(Item::of_group(case.group));
                continue;
            }
            let faults = if play.plain.is(FailureKind::NotRun) && !last_stop.is_empty() {
                self.doubt(
                    "it had to be stopped, so some games were not played and count as wrong",
                );
                last_stop.clone()
            } else {
                let (faults, open_answer) = settled_faults(case, &play.plain, played.spacing);
                let open_answer = open_answer.filter(|_| faults.is_empty());
                self.add_remarks(case, &play.plain, played.spacing, open_answer);
                played.blame(index, faults)
            };
            if play.plain.is_dear() {
                last_stop = faults.first().cloned().into_iter().collect();
            }
            for (fault, blame) in faults {
                spoiled.push(SpoiledGame {
                    case: index,
                    group: case.group,
                    fault,
                    blame,
                });
            }
        }
        name_slips(&mut spoiled, played.cases);
        // The evidence is from a game that shows the fault as it is, if one does.
        spoiled.sort_by_key(|game| game.blame == Blame::Hidden);
        self.mistakes.extend(idleness(&played.plays[0].plain, main));
        for game in spoiled {
            self.add_game(game, played);
        }
    }

    /// A game that a function spoils goes to that function's costliest mistake.
    fn add_game(&mut self, game: SpoiledGame, played: &Played) {
        let is_its = |mistake: &&mut Mistake| match (game.blame, &mistake.evidence) {
            (Blame::Function(function), _) => mistake.function() == Some(function),
            (_, Evidence::Game(_, fault)) => fault.is_like(&game.fault),
            _ => matches!(mistake.scope, Scope::Dialogue),
        };
        let price = |mistake: &&mut Mistake| mistake.prices().iter().map(|own| own.alone).max();
        let known = self.mistakes.iter_mut().rev().filter(is_its);
        if let Some(mistake) = known.max_by_key(price) {
            return mistake.games.push(game);
        }
        let (fault, output) = (&game.fault, &played.plays[game.case].plain.output);
        if game.blame == Blame::Dialogue && fault.is_own_ending() {
            self.doubt("it ends a game in its own words, so check that it names the right winner");
        }
        if game.blame == Blame::Dialogue
            && fault.lacks_a_board()
            && Turn::read(output).boards.is_empty()
        {
            self.doubt("its games cannot be followed, as it draws no board like the course's");
        }
        let evidence = Evidence::Game(played.cases[game.case].clone().into(), fault.clone());
        let claim = format!("The program {}", fault.claim);
        let mut mistake = Mistake::new(fault.cause, claim, evidence, Scope::Dialogue);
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

impl Played<'_> {
    pub fn new(cases: &[GameCase], outcomes: Vec<Outcome>, spacing: Spacing) -> Played<'_> {
        let play = |plain| Play {
            plain,
            corrected: None,
        };
        Played {
            cases,
            plays: outcomes.into_iter().map(play).collect(),
            stand_ins: Vec::new(),
            spacing,
        }
    }

    /// Whose each of a game's `faults` is, and then the faults that its functions hide.
    fn blame(&self, game: usize, faults: Vec<Fault>) -> Vec<(Fault, Blame)> {
        let (mut left, mut corrections) = (Vec::new(), &[][..]);
        let second = self.plays[game].corrected.as_ref();
        if let Some(outcome) = second.filter(|outcome| !outcome.is(FailureKind::NotRun)) {
            left = settled_faults(&self.cases[game], outcome, self.spacing).0;
            corrections = &outcome.corrections;
        }
        // A function that is corrected prints nothing, though it may be the one that should.
        let is_missing =
            |fault: &Fault| fault.difference().is_some_and(|own| own.actual.is_empty());
        let is_corrected = |turn| corrections.iter().any(|&(own, _)| own == turn);
        left.retain(|fault| !is_missing(fault) || !is_corrected(fault.turn));
        let mut blamed = Vec::new();
        for fault in faults {
            let is_same = |other: &Fault| other.turn == fault.turn && other.is_like(&fault);
            let is_gone = !left.iter().any(is_same);
            left.retain(|other| !is_same(other));
            let culprit = self.culprit(&fault, corrections).filter(|_| is_gone);
            blamed.push((fault, culprit.map_or(Blame::Dialogue, Blame::Function)));
        }
        blamed.extend(left.into_iter().map(|fault| (fault, Blame::Hidden)));
        blamed
    }

    /// The function that was corrected last before the fault. Of one that is replaced, it is not
    /// known whether it would have been wrong, but it explains a crash or a hang.
    fn culprit(&self, fault: &Fault, corrections: &[(usize, Function)]) -> Option<Function> {
        let is_known = |function| {
            let corrects =
                |own: &StandIn| own.function == function && own.manner == Manner::Corrects;
            fault.failure().is_some() || self.stand_ins.iter().any(corrects)
        };
        let before = corrections.iter().filter(|(turn, _)| *turn <= fault.turn);
        let last = before
            .rev()
            .max_by_key(|(turn, own)| (is_known(*own), turn));
        last.map(|&(_, function)| function)
    }
}

/// The mistake of a program that ends without a question or a board.
fn idleness(outcome: &Outcome, main: &Place) -> Option<Mistake> {
    let has_asked = match &outcome.asks {
        Some(asks) => !asks.is_empty(),
        None => !outcome.output.is_empty(),
    };
    if has_asked || outcome.failure.is_some() || outcome.bad_status.is_some() {
        return None;
    }
    let (cause, claim) = match (outcome.returned.value.as_bool(), main) {
        (Some(true), _) => (Cause::Stub, "main ends without asking anything"),
        (Some(false), Some(_)) => (Cause::NoMain, "The file never calls main()"),
        (Some(false), None) => (Cause::NoMain, "The file starts no game, and has no main"),
        (None, _) => (Cause::NoMain, "The program prints nothing"),
    };
    let evidence = Evidence::Said(Vec::new());
    let mut mistake = Mistake::new(cause, claim.into(), evidence, Scope::Dialogue);
    mistake.place.clone_from(main);
    Some(mistake)
}

/// Names the dialogue's slips as a function's are named. A game stands for one call of
/// `is_game_over`: on the board that the program misjudged, or else on the last.
fn name_slips(spoiled: &mut [SpoiledGame], cases: &[GameCase]) {
    let (mut replies, mut faults, mut is_right) = (Vec::new(), Vec::new(), vec![true; cases.len()]);
    for game in spoiled {
        is_right[game.case] &= game.fault.cause.is_only_text();
        let is_its = !matches!(game.blame, Blame::Function(_));
        if let Some((board, answer)) = game.fault.misjudged().filter(|_| is_its) {
            replies.push(Reply::to(&Call::IsGameOver(board), answer));
            faults.push(&mut game.fault);
        }
    }
    let wrong: Vec<_> = (0..faults.len()).collect();
    let mut finds_a_win = false;
    for index in (0..cases.len()).filter(|&index| is_right[index] && !wrong.is_empty()) {
        let call = Call::IsGameOver(cases[index].board_after(usize::MAX));
        let reply = Reply::to(&call, call.right_answer());
        finds_a_win |= reply.tags.contains(Tags::LINE);
        replies.push(reply);
    }
    // A program that never ends a game has no slip about lines. It just plays on.
    let shown = slips::shown(Function::IsGameOver, &replies);
    let slips = slips::explain(&shown, &replies, &wrong).filter(|_| finds_a_win);
    for slip in slips.unwrap_or_default() {
        for index in slip.cases {
            (faults[index].cause, faults[index].claim) = (slip.cause, slip.claim.clone());
        }
    }
}
