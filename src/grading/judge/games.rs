//! Judging the games: what each fault is, and whose. What stays wrong with right functions is the
//! dialogue's. What then goes right belongs to the function that had to be corrected.

use super::cause::Cause;
use super::fault::Fault;
use super::judgement::Judgement;
use super::mistake::{Blame, Evidence, Mistake, SpoiledGame};
use super::reading::Turn;
use super::slips::{self, Explained, Reply};
use super::turns;
use crate::grading::cases::accepted::{Redraw, Spacing, form_of};
use crate::grading::cases::call::{Call, Function};
use crate::grading::cases::game::GameCase;
use crate::grading::cases::tags::Tags;
use crate::grading::item::Item;
use crate::grading::run::outcome::FailureKind::{NotRun, OutOfTime};
use crate::grading::run::outcome::{Outcome, Place, Play};
use crate::grading::run::stand_ins::{Manner::Corrects, StandIn};

/// All the games of one program.
pub struct Played<'a> {
    pub cases: &'a [GameCase],
    pub plays: Vec<Play>,
    pub stand_ins: Vec<StandIn>,
    pub spacing: Spacing,
}

impl Judgement {
    pub fn add_games(&mut self, played: &Played, main: &Place) {
        let (mut spoiled, mut last_stop, mut own_ways) = (Vec::new(), None, Vec::new());
        for (index, (case, play)) in played.cases.iter().zip(&played.plays).enumerate() {
            let game = |(fault, blame)| SpoiledGame {
                case: index,
                group: case.group,
                fault,
                blame,
            };
            if play.plain.is(OutOfTime) || play.last().is(OutOfTime) {
                self.unfinished.push(Item::of_group(case.group));
            } else if play.plain.is(NotRun) && last_stop.is_some() {
                let so = "so some games were not played and count as wrong";
                self.doubt(&format!("it had to be stopped, {so}"));
                spoiled.extend(last_stop.clone().map(game));
            } else {
                let (faults, own_way) = settled_faults(case, &play.plain, played.spacing);
                own_ways.extend(own_way.filter(|_| faults.is_empty()).map(|way| (case, way)));
                self.allow_form(case, &play.plain, played.spacing);
                let faults = played.blame(index, faults);
                if play.plain.was_stopped() {
                    last_stop = faults.first().cloned();
                }
                spoiled.extend(faults.into_iter().map(game));
            }
        }
        own_ways.retain(|(_, fault)| !spoiled.iter().any(|game| game.fault.is_like(fault)));
        for (case, fault) in own_ways {
            let does = fault.failure().map_or("goes its own way", |_| "crashes");
            self.allow(&match case.answers[fault.turn - 1].as_str() {
                "" => format!("{does} after an empty line"),
                answer => format!("{does} after the answer {answer}"),
            });
        }
        name_slips(&mut spoiled, played.cases);
        // The evidence is from a game that shows the fault as it is, if one does.
        spoiled.sort_by_key(|game| game.blame == Blame::Hidden);
        let idleness = idleness(&played.plays[0].plain, main);
        self.mistakes
            .extend(idleness.filter(|_| !spoiled.is_empty()));
        for game in spoiled {
            self.add_game(game, played);
        }
    }

    /// A game that a function spoils goes to that function's costliest mistake.
    fn add_game(&mut self, game: SpoiledGame, played: &Played) {
        let is_its = |mistake: &&mut Mistake| match (game.blame, &mistake.evidence) {
            (Blame::Function(function), _) => mistake.function == Some(function),
            (_, Evidence::Game(_, fault)) => fault.is_like(&game.fault),
            _ => mistake.function.is_none(),
        };
        let price = |mistake: &&mut Mistake| mistake.prices.iter().map(|&(_, own)| own).max();
        let known = self.mistakes.iter_mut().rev().filter(is_its);
        if let Some(mistake) = known.max_by_key(price) {
            return mistake.games.push(game);
        }
        let (fault, output) = (&game.fault, &played.plays[game.case].plain.output);
        let is_lost = fault.lacks_a_board() && Turn::read(output).boards.is_empty();
        if game.blame == Blame::Dialogue && fault.is_own_ending() {
            self.doubt("it ends a game in its own words, so check that it names the right winner");
        } else if game.blame == Blame::Dialogue && is_lost {
            self.doubt("its games cannot be followed, as it draws no board like the course's");
        }
        let evidence = Evidence::Game(played.cases[game.case].clone().into(), fault.clone());
        let claim = format!("The program {}", fault.claim);
        let mut mistake = Mistake::new(fault.cause, claim, evidence);
        mistake.games.push(game);
        self.mistakes.push(mistake);
    }

    fn allow_form(&mut self, case: &GameCase, outcome: &Outcome, spacing: Spacing) {
        let form = form_of(case, &outcome.output, spacing);
        if form.is_some() && outcome.bad_status.is_some() {
            self.allow("ends with an exit status other than 0");
        }
        if form.is_some_and(|form| form.redraw != Redraw::Never) {
            self.allow("draws the board again after a full column");
        }
    }

    fn allow(&mut self, does: &str) {
        let why = "The handout leaves that open, so it costs nothing.";
        self.remarks.push(format!("The program {does}. {why}"));
    }
}

/// The faults before the first that follows an answer which the handout leaves open, and that one.
fn settled_faults(case: &GameCase, got: &Outcome, spacing: Spacing) -> (Vec<Fault>, Option<Fault>) {
    let mut faults = turns::faults(case, got, spacing);
    let is_cut_short = got.hangs() || got.was_stopped();
    let is_open = |fault: &Fault| case.is_open(fault.turn.wrapping_sub(1)) && !is_cut_short;
    let open = faults.iter().position(is_open);
    let own_way = open.map(|at| faults.split_off(at).remove(0));
    (faults, own_way)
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
        if let Some(outcome) = second.filter(|outcome| !outcome.is(NotRun)) {
            left = settled_faults(&self.cases[game], outcome, self.spacing).0;
            corrections = &outcome.corrections;
        }
        // A function that is corrected prints nothing, though it may be the one that should.
        let is_missing = |own: &Fault| own.difference().is_some_and(|own| own.actual.is_empty());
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
        let correcting = self.stand_ins.iter().filter(|each| each.manner == Corrects);
        let known: Vec<_> = correcting.map(|each| each.function).collect();
        let is_known = |function| fault.failure().is_some() || known.contains(function);
        let before = corrections.iter().rev().filter(|each| each.0 <= fault.turn);
        let last = before.max_by_key(|(turn, own)| (is_known(own), turn));
        last.map(|&(_, function)| function)
    }
}

/// The mistake of a program that ends without a question or a board.
fn idleness(outcome: &Outcome, main: &Place) -> Option<Mistake> {
    let has_asked = outcome.asks.as_ref().map_or(outcome.output.len(), Vec::len) > 0;
    if has_asked || outcome.failure.is_some() || outcome.bad_status.is_some() {
        return None;
    }
    let (cause, claim) = match (outcome.returned.value.as_bool(), main) {
        (Some(true), _) => (Cause::Stub, "main ends without asking anything"),
        (Some(false), Some(_)) => (Cause::NoMain, "The file never calls main()"),
        (Some(false), None) => (Cause::NoMain, "The file starts no game, and has no main"),
        (None, _) => (Cause::NoMain, "The program prints nothing"),
    };
    let mut mistake = Mistake::new(cause, claim.into(), Evidence::Plain);
    if cause == Cause::NoMain && main.is_some() {
        let advice = "End the file with:  if __name__ == \"__main__\": main()";
        mistake.evidence = Evidence::Said(advice.into());
    }
    mistake.place.clone_from(main);
    Some(mistake)
}

/// Names the dialogue's slips as a function's are named. A game stands for one call of
/// `is_game_over`: on the board that the program misjudged, or else on the last.
fn name_slips(spoiled: &mut [SpoiledGame], cases: &[GameCase]) {
    let reply = |board, wrong_answer: Option<_>| {
        let call = Call::IsGameOver(board);
        let right = call.right_answer();
        Reply::new(Tags::of(&call), right, wrong_answer.or(Some(right)))
    };
    let (mut replies, mut faults, mut is_right) = (Vec::new(), Vec::new(), vec![true; cases.len()]);
    for game in spoiled {
        is_right[game.case] &= game.fault.cause.is_only_text();
        let is_its = !matches!(game.blame, Blame::Function(_));
        if let Some((board, answer)) = game.fault.misjudged().filter(|_| is_its) {
            replies.push(reply(board, Some(answer)));
            faults.push(&mut game.fault);
        }
    }
    let wrong: Vec<_> = (0..faults.len()).collect();
    for index in (0..cases.len()).filter(|&index| is_right[index] && !wrong.is_empty()) {
        replies.push(reply(cases[index].board_after(usize::MAX), None));
    }
    let is_a_win = |reply: &Reply| reply.tags.contains(Tags::LINE);
    let finds_a_win = replies[wrong.len()..].iter().any(is_a_win);
    // A program that never ends a game has no slip about lines. It just plays on.
    let shown = slips::shown(Function::IsGameOver, &replies);
    let slips = slips::explain(&shown, &replies, &wrong).filter(|_| finds_a_win);
    for Explained(cause, claims, cases) in slips.unwrap_or_default() {
        for index in cases {
            (faults[index].cause, faults[index].claim) = (cause, claims[0].clone());
        }
    }
}
