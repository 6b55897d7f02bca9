//! What is wrong in one run of one game.

use super::finding::{Cause, Detail, Evidence, Finding, Scene, Scope, SpoiledGame, name_failure};
use super::lines::{self, asker, printer};
use super::logic::{self, Asks, Deviation, Does, Endings};
use super::text::{self, Located};
use crate::grading::cases::accepted::Spacing;
use crate::grading::cases::drawing::last_board;
use crate::grading::cases::game::Case;
use crate::grading::run::facts::{Failure, FailureKind, Place, Played};

const PROGRAM: &str = "The program";

#[derive(Default)]
pub struct Inspection {
    /// One fault of the game, or else each difference in its text.
    pub findings: Vec<Finding>,
    pub doubt: Option<&'static str>,
}

/// Finds what is wrong with one run of a case.
#[derive(Clone, Copy)]
pub struct Inspector<'a> {
    pub case: &'a Case,
    /// The case with all the answers that the program got. Only those of `case` are judged.
    pub longer: &'a Case,
    pub played: &'a Played,
    pub game: &'a SpoiledGame,
    /// Where `main` is. Missing output is blamed on it, as no line printed that.
    pub main: &'a Place,
    pub spacing: Spacing,
}

impl Inspector<'_> {
    pub fn inspect(&self) -> Inspection {
        if let Some(finding) = self.idleness() {
            return Inspection::of(finding);
        }
        let (differences, course) = self.follow();
        let failure = self.failure(&differences);
        let wants_more = failure
            .as_ref()
            .is_some_and(|it| it.kind == FailureKind::AskedForInput);
        let is_derailed = wants_more || course.is_err();
        let deviates_at = course.as_ref().map_or_else(|it| it.offset, |_| usize::MAX);
        // An added prompt swallows an answer, and all that goes wrong afterwards is its effect.
        let extra_prompt = differences
            .iter()
            .find(|it| it.is_extra_prompt && it.offset < deviates_at);
        if let Some(prompt) = extra_prompt.filter(|_| is_derailed || self.asks() == Asks::Seen) {
            return Inspection::of(self.extra_prompt(prompt));
        }
        match (course, failure) {
            (
                Err(Deviation {
                    offset: usize::MAX, ..
                }),
                Some(failure),
            ) if !wants_more => Inspection::of(self.failed(&failure, &differences)),
            (
                Err(Deviation {
                    does: Does::SkipsBoard,
                    ..
                }),
                _,
            ) if last_board(&self.played.output).is_none() => self.without_boards(&differences),
            (Err(deviation), _) => Inspection::of(self.deviated(&deviation)),
            (Ok(_), Some(failure)) if self.ends_badly(&differences) => {
                Inspection::of(self.failed(&failure, &differences))
            }
            (Ok(endings), _) => Inspection {
                findings: differences.iter().map(|it| self.differs(it)).collect(),
                doubt: (endings == Endings::InOtherWords).then_some(
                    "it ends a game in its own words, so check that it names the right winner",
                ),
            },
        }
    }

    /// The finding for a run that is wrong in more than its text, where `inspect` cannot say how.
    pub fn last_resort(&self) -> Finding {
        match self
            .played
            .failure
            .as_ref()
            .filter(|_| self.played.ends_badly(self.case))
        {
            Some(failure) => self.failed(failure, &[]),
            None => self.finding(
                Cause::Wording,
                format!("{PROGRAM}'s text is not the handout's"),
                None,
                None,
            ),
        }
    }

    fn asks(&self) -> Asks {
        if self.played.asks.is_empty() {
            Asks::Guessed
        } else {
            Asks::Seen
        }
    }

    /// The differences in the text, and how the game goes. Both end where the program goes its own
    /// way after an answer that the handout leaves open.
    fn follow(&self) -> (Vec<Located>, Result<Endings, Deviation>) {
        let output = lines::of_output(self.played, self.longer);
        let mut differences = text::differences(self.longer, &output, self.spacing);
        differences.retain(|it| it.answers_read <= self.case.answers.len());
        let mut course = logic::follow(self.case, self.longer, &output, self.asks());
        let is_open = |it: &Located| {
            it.answers_read
                .checked_sub(1)
                .is_some_and(|it| self.case.is_open(it))
        };
        if let Some(index) = differences.iter().position(is_open) {
            if !course
                .as_ref()
                .is_err_and(|it| it.offset < differences[index].offset)
            {
                course = Ok(Endings::InThePortsWords);
            }
            differences.truncate(index);
        }
        (differences, course)
    }

    /// A bad exit status is a crash only if it cuts the output short.
    fn failure(&self, differences: &[Located]) -> Option<Failure> {
        let status = self
            .played
            .bad_status
            .clone()
            .filter(|_| is_cut_short(differences));
        let crash = status.map(|message| Failure {
            message,
            ..Failure::new(FailureKind::Crash)
        });
        self.played.failure.clone().or(crash)
    }

    fn ends_badly(&self, differences: &[Located]) -> bool {
        is_cut_short(differences) || (self.case.is_whole() && self.played.failure.is_some())
    }

    /// The finding for a program that ends without a question or a board.
    fn idleness(&self) -> Option<Finding> {
        let Played {
            output,
            asks,
            failure,
            bad_status,
            reached_main,
            ..
        } = self.played;
        let is_quiet = failure.is_none() && bad_status.is_none() && asks.is_empty();
        let (cause, claim) = match reached_main {
            _ if !is_quiet || last_board(output).is_some() => return None,
            Some(true) => (Cause::Stub, "main ends without asking anything"),
            Some(false) if self.main.is_none() => (
                Cause::NoMain,
                "Running the file starts no game, and it has no main",
            ),
            Some(false) => (
                Cause::NoMain,
                "Running the file starts no game, as main() is never called",
            ),
            None if output.is_empty() => {
                (Cause::NoMain, "The program ends without printing anything")
            }
            None => return None,
        };
        Some(self.finding(cause, claim.into(), self.main.clone(), None))
    }

    fn failed(&self, failure: &Failure, differences: &[Located]) -> Finding {
        let answers_read = match differences.last() {
            _ if self.asks() == Asks::Seen => self.played.asks.len(),
            Some(last) if is_cut_short(differences) => last.answers_read,
            _ => self.longer.responses.len() - 1,
        };
        let (cause, claim) = name_failure(PROGRAM, failure);
        let moment = (answers_read, Detail::Failure(failure.clone()));
        self.finding(cause, claim, failure.place.clone(), Some(moment))
    }

    fn deviated(&self, deviation: &Deviation) -> Finding {
        let (cause, does) = deviation.name();
        let moment = (deviation.step.answers_read, deviation.detail());
        let place = deviation.place(self.played).or(self
            .main
            .clone()
            .filter(|_| matches!(deviation.does, Does::Ends)));
        let mut finding = self.finding(cause, format!("{PROGRAM} {does}"), place, Some(moment));
        if let Evidence::Game(scene) = &mut finding.evidence {
            scene.misjudged = deviation
                .misjudges()
                .map(|answer| (deviation.step.board, answer));
        }
        finding
    }

    fn differs(&self, located: &Located) -> Finding {
        let (difference, printer) = (&located.difference, printer(self.played, located.offset));
        let (cause, does, place) = match (&difference.expected, &difference.actual) {
            (None, _) => (Cause::ExtraOutput, "prints a line too many", printer),
            (_, None) => (Cause::Wording, "leaves out a line", self.main.clone()),
            _ => (
                Cause::Wording,
                "prints a line that is not the handout's",
                printer,
            ),
        };
        let moment = (located.answers_read, Detail::Text(difference.clone()));
        self.finding(cause, format!("{PROGRAM} {does}"), place, Some(moment))
    }

    fn extra_prompt(&self, prompt: &Located) -> Finding {
        let length = prompt.difference.actual.as_ref().map_or(0, String::len);
        let (cause, claim) = name_failure(PROGRAM, &Failure::new(FailureKind::AskedForInput));
        Finding {
            cause,
            claim,
            place: asker(self.played, prompt.offset + length),
            ..self.differs(prompt)
        }
    }

    fn without_boards(&self, differences: &[Located]) -> Inspection {
        let finding = differences
            .first()
            .map_or_else(|| self.last_resort(), |it| self.differs(it));
        let claim = format!("{PROGRAM} draws no board like the handout's");
        Inspection {
            findings: vec![Finding {
                cause: Cause::Unexplained,
                claim,
                ..finding
            }],
            doubt: Some("its games cannot be followed, as it draws no board like the handout's"),
        }
    }

    /// `moment` is the number of answers read, and what is to be seen then.
    fn finding(
        &self,
        cause: Cause,
        claim: String,
        place: Place,
        moment: Option<(usize, Detail)>,
    ) -> Finding {
        let input = self.longer.input();
        let evidence = moment.map_or(Evidence::None, |(answers_read, detail)| {
            Evidence::Game(Box::new(Scene {
                purpose: self.case.purpose.clone(),
                answers_read: answers_read.min(input.len()),
                input,
                detail,
                misjudged: None,
            }))
        });
        Finding {
            cause,
            claim,
            place,
            evidence,
            scope: Scope::Game(self.game.clone()),
        }
    }
}

impl Inspection {
    pub fn of(finding: Finding) -> Inspection {
        Inspection {
            findings: vec![finding],
            doubt: None,
        }
    }
}

/// Whether the output stops before the part that is judged does.
fn is_cut_short(differences: &[Located]) -> bool {
    differences
        .last()
        .is_some_and(|it| it.is_last && it.difference.expected.is_some())
}
