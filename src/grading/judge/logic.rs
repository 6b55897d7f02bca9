//! Following a game through a program's output, whatever its wording.
//!
//! A program must ask the port's questions in the port's order, draw its boards, and announce no
//! other result. Only a line that is the port's own, give or take case, spacing and punctuation,
//! counts as a question or a result. Other words are never guessed at.

use std::mem::discriminant;

use super::lines::Line;
use crate::board::{Board, Color, Outcome};
use crate::grading::cases::accepted::SHORT_DRAW;
use crate::grading::cases::drawing::{BoardReader, last_board};
use crate::grading::cases::game::Case;
use crate::repl::{self, AGAIN_PROMPT, COLOR_PROMPT, DRAW, MOVE_PROMPT};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Color,
    Move(Color),
    Again,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Announcement {
    Over(Outcome),
    GaveUp(Color),
}

/// The port's response to one answer.
#[derive(Clone, Copy)]
pub struct Step {
    pub answers_read: usize,
    /// The board that stands after it.
    pub board: Board,
    pub announcement: Option<Announcement>,
    pub question: Option<Question>,
}

/// The first thing that the program does wrong.
pub struct Deviation {
    pub step: Step,
    /// Where in the output it shows, or `usize::MAX` if only at its end.
    pub offset: usize,
    pub does: Does,
}

#[derive(Clone, Copy)]
pub enum Does {
    Asks(Question),
    /// It gives the first move of a game to this colour.
    LetsStart(Color),
    /// It takes another move after the end, which it has announced or not.
    PlaysOn {
        has_announced: bool,
    },
    Announces(Announcement),
    Draws(Board),
    SkipsBoard,
    Ends,
}

/// How a game that is played rightly names its results.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Endings {
    InThePortsWords,
    InOtherWords,
}

/// Whether the places where the program asked were seen, or are guessed from its output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asks {
    Seen,
    Guessed,
}

/// `longer` has all the answers that the program got. Those after the ones of `case` count only
/// if the program's last question is in other words, and then only by the boards that they lead to.
pub fn follow(
    case: &Case,
    longer: &Case,
    output: &[Line],
    asks: Asks,
) -> Result<Endings, Deviation> {
    let words = Words::new();
    let steps = words.steps(longer);
    let judged = &steps[..case.responses.len()];
    let (asked, deviation) = follow_questions(judged, output, asks, &words);
    let up_to = |offset| &output[..output.partition_point(|line| line.offset <= offset)];
    let boards = |steps, output| follow_boards(steps, judged.len(), output, &asked, &words);
    let Some(mut deviation) = deviation else {
        return match asked.last() {
            Some(&(step, offset)) if step + 1 == judged.len() => boards(judged, up_to(offset)),
            _ => boards(&steps, output),
        };
    };
    match (
        boards(
            &steps[..=deviation.step.answers_read],
            up_to(deviation.offset),
        ),
        &mut deviation.does,
    ) {
        (Ok(endings), Does::PlaysOn { has_announced }) => {
            *has_announced = endings == Endings::InThePortsWords
        }
        // No board is due from a program that has ended, and no empty one if it starts no game.
        (
            Err(Deviation {
                offset: usize::MAX,
                step,
                ..
            }),
            does,
        ) if matches!(does, Does::Ends) || step.board == Board::default() => {}
        (Err(earlier), _) => {
            deviation = Deviation {
                offset: earlier.offset.min(deviation.offset),
                ..earlier
            }
        }
        (Ok(_), _) => {}
    }
    Err(deviation)
}

/// A step whose question is asked in the port's words, and where in the output.
type Asked = (usize, usize);

/// The questions that are asked rightly, up to the first that is not.
fn follow_questions(
    steps: &[Step],
    output: &[Line],
    asks: Asks,
    words: &Words,
) -> (Vec<Asked>, Option<Deviation>) {
    let lines = output
        .iter()
        .filter(|line| line.asks || asks == Asks::Guessed);
    let mut questions = Vec::from_iter(lines.map(|line| (line.offset, words.question(line.text))));
    // Where asks are guessed, a question in other words cannot be found, and so cannot be missed.
    questions.retain(|it| asks == Asks::Seen || it.1.is_some());
    let kinds = Vec::from_iter(
        questions
            .iter()
            .filter_map(|it| it.1.as_ref().map(discriminant)),
    );
    let can_be_found = |due: Question| asks == Asks::Seen || kinds.contains(&discriminant(&due));

    let (mut questions, mut asked, mut ended) =
        (questions.into_iter().peekable(), Vec::new(), None);
    for (index, &step) in steps.iter().enumerate() {
        ended = ended.or(step.announcement.map(|_| step));
        let asks_for_a_move = matches!(questions.peek(), Some((_, Some(Question::Move(_)))));
        // A new game would have asked for a color first.
        let plays_on = ended.is_some() && asks_for_a_move && can_be_found(Question::Color);
        if step.question.is_some_and(|due| !can_be_found(due)) && !plays_on {
            continue;
        }
        let is_first_move = index > 0 && steps[index - 1].question == Some(Question::Color);
        let (offset, question) = questions.next().unwrap_or((usize::MAX, None));
        let (step, does) = match (step.question, question, ended.take()) {
            (Some(_), None, _) if offset == usize::MAX => (step, Does::Ends),
            (_, None, _) => continue,
            (due, question, _) if due == question => {
                asked.push((index, offset));
                continue;
            }
            (_, Some(Question::Move(_)), Some(end)) => (
                end,
                Does::PlaysOn {
                    has_announced: false,
                },
            ),
            (Some(Question::Move(_)), Some(Question::Move(color)), _) if is_first_move => {
                (step, Does::LetsStart(color))
            }
            (_, Some(question), _) => (step, Does::Asks(question)),
        };
        return (asked, Some(Deviation { step, offset, does }));
    }
    (asked, None)
}

/// Compares the row of different boards, and the results that are announced while each stands.
/// Results count only in the first `judged` steps.
fn follow_boards(
    steps: &[Step],
    judged: usize,
    output: &[Line],
    asked: &[Asked],
    words: &Words,
) -> Result<Endings, Deviation> {
    let mut reader = BoardReader::default();
    let boards = Vec::from_iter(output.iter().map(|line| reader.read(line.text)));
    // A program need not draw the empty board to play a right game.
    let counts = |board: Board| board != Board::default() || boards.contains(&Some(board));
    // For each board, the steps during which it stands.
    let mut stages = vec![vec![steps[0]]];
    for &step in &steps[1..] {
        match stages.last_mut() {
            Some(stage) if step.board == stage[0].board || !counts(step.board) => stage.push(step),
            _ => stages.push(vec![step]),
        }
    }

    let (mut current, mut announced) = (0, Vec::new());
    for (line, &drawn) in output.iter().zip(&boards) {
        let (stage, next) = (&stages[current], stages.get(current + 1).map(|it| it[0]));
        let end = stage
            .iter()
            .copied()
            .find(|step| step.announcement.is_some());
        let wrong = |step, does| {
            Err(Deviation {
                step,
                offset: line.offset,
                does,
            })
        };
        if let Some(drawn) = drawn.filter(|&it| it != stage[0].board) {
            match (next, end) {
                (Some(next), _) if next.board == drawn => current += 1,
                (_, Some(end))
                    if adds_one_disc(&end.board, &drawn)
                        && !is_new_game(output, line.offset, words) =>
                {
                    return wrong(
                        end,
                        Does::PlaysOn {
                            has_announced: announced.contains(&current),
                        },
                    );
                }
                _ => return wrong(next.unwrap_or(steps[steps.len() - 1]), Does::Draws(drawn)),
            }
        } else if let Some(next) = next.filter(|next| {
            asked
                .iter()
                .any(|it| it.1 == line.offset && it.0 >= next.answers_read)
        }) {
            return wrong(next, Does::SkipsBoard);
        } else if let Some(said) = words
            .announcement(line.text)
            .filter(|_| stage[0].answers_read < judged)
        {
            match next {
                _ if stage.iter().any(|step| step.announcement == Some(said)) => {
                    announced.push(current)
                }
                Some(next) if next.announcement == Some(said) => {
                    return wrong(next, Does::SkipsBoard);
                }
                _ => return wrong(end.unwrap_or(stage[0]), Does::Announces(said)),
            }
        }
    }
    if let Some(next) = stages.get(current + 1) {
        return Err(Deviation {
            step: next[0],
            offset: usize::MAX,
            does: Does::SkipsBoard,
        });
    }
    let ends = |stage: &[Step]| {
        stage
            .iter()
            .any(|it| it.announcement.is_some() && it.answers_read < judged)
    };
    let is_unsaid = |index: usize| ends(&stages[index]) && !announced.contains(&index);
    Ok(if (0..stages.len()).any(is_unsaid) {
        Endings::InOtherWords
    } else {
        Endings::InThePortsWords
    })
}

/// Whether the program has asked to play again, so that old discs are no sign of the old game.
fn is_new_game(output: &[Line], offset: usize, words: &Words) -> bool {
    let mut before = output.iter().take_while(|line| line.offset < offset);
    before.any(|line| words.question(line.text) == Some(Question::Again))
}

fn adds_one_disc(before: &Board, after: &Board) -> bool {
    let cells = before.as_flattened().iter().zip(after.as_flattened());
    matches!(
        Vec::from_iter(cells.filter(|(old, new)| old != new))[..],
        [(None, Some(_))]
    )
}

/// The port's questions and announcements, each by its letters.
struct Words {
    questions: Vec<(String, Question)>,
    announcements: Vec<(String, Announcement)>,
}

impl Words {
    fn new() -> Words {
        let draw = Announcement::Over(Outcome::Draw);
        let mut questions = vec![
            (letters(COLOR_PROMPT), Question::Color),
            (letters(AGAIN_PROMPT), Question::Again),
        ];
        let mut announcements = vec![(letters(DRAW), draw), (letters(SHORT_DRAW), draw)];
        for color in Color::BOTH {
            questions.push((
                letters(&format!("{color}{MOVE_PROMPT}")),
                Question::Move(color),
            ));
            announcements.push((
                letters(&repl::wins(color)),
                Announcement::Over(Outcome::Winner(color)),
            ));
            let own_winner =
                repl::gave_up(color).replace(&color.other().to_string(), &color.to_string());
            announcements.push((
                letters(&own_winner),
                Announcement::Over(Outcome::Winner(color)),
            ));
            announcements.push((letters(&repl::gave_up(color)), Announcement::GaveUp(color)));
        }
        Words {
            questions,
            announcements,
        }
    }

    fn question(&self, line: &str) -> Option<Question> {
        look_up(&self.questions, line)
    }

    fn announcement(&self, line: &str) -> Option<Announcement> {
        look_up(&self.announcements, line)
    }

    fn steps(&self, case: &Case) -> Vec<Step> {
        let mut board = Board::default();
        let step = |(answers_read, response): (usize, &String)| {
            board = last_board(response).unwrap_or(board);
            Step {
                answers_read,
                board,
                announcement: response.lines().find_map(|line| self.announcement(line)),
                question: response.lines().last().and_then(|line| self.question(line)),
            }
        };
        case.responses.iter().enumerate().map(step).collect()
    }
}

fn look_up<T: Copy>(known: &[(String, T)], line: &str) -> Option<T> {
    let letters = letters(line);
    known.iter().find(|it| it.0 == letters).map(|it| it.1)
}

fn letters(text: &str) -> String {
    let letters = text.chars().filter(|it| it.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}
