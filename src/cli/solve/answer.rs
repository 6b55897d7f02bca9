//! What `solve` has to say about one line, as plain fields or as JSON.

use super::{Options, watching};
use crate::cli::positions::with_advice;
use crate::game::grid::Grid;
use crate::solver::{self, BoardError, Engine, Notation, ParseError, Position, Score, Written};
use crate::system::errors::describe;
use crate::system::json::Json;
use crate::system::progress::Task;

/// A line for stdout, a line for stderr, or both.
#[derive(Default)]
pub struct Printout {
    pub output: Option<String>,
    pub complaint: Option<String>,
    pub is_error: bool,
}

/// Answers lines on one thread.
pub struct Answerer<'a> {
    pub options: &'a Options,
    pub engine: Engine,
}

impl Answerer<'_> {
    pub fn reply(&mut self, number: u64, line: std::io::Result<String>, task: Task) -> Printout {
        let text = line.as_deref().unwrap_or_default().trim().to_owned();
        let answer = if self.options.json {
            Self::json
        } else {
            Self::plain
        };
        let reply = line
            .map_err(Into::into)
            .and_then(|line| answer(self, &line, number, task));
        reply.unwrap_or_else(|error| {
            let cause = describe(&with_advice(error));
            let (output, complaint) = if self.options.json {
                (
                    Some(
                        Json::Object(vec![("position", text.into()), ("error", cause.into())])
                            .on_one_line(),
                    ),
                    None,
                )
            } else {
                (None, Some(cause))
            };
            Printout {
                output,
                complaint,
                is_error: true,
            }
        })
    }

    fn plain(&mut self, line: &str, number: u64, task: Task) -> anyhow::Result<Printout> {
        let written = self.notation().read_first_field(line)?;
        let position = self.position(&written)?;
        self.watch(task, number, position);
        let scores = if self.options.columns {
            self.engine
                .column_scores(position, self.options.precision())?
        } else {
            vec![Some(self.engine.score(position, self.options.precision())?)]
        };
        let mut fields = vec![written.word()];
        fields.extend(
            scores
                .iter()
                .map(|score| score.map_or("-".into(), |it| it.to_string())),
        );
        if self.options.line {
            fields.push(Written::Moves(self.best_line(position)?).word());
        }
        let score = scores.into_iter().flatten().max();
        Ok(Printout {
            output: Some(fields.join(" ")),
            complaint: self.other_reading(line, &written, score),
            is_error: false,
        })
    }

    /// A warning, if the fields after the position could be more moves, and are not its score.
    fn other_reading(&self, line: &str, written: &Written, score: Option<Score>) -> Option<String> {
        let (second, joined) = solver::second_number(line)?;
        let claimed = Score::try_from(second)
            .ok()
            .filter(|&it| it <= solver::MAX_SCORE);
        if claimed.map(|it| self.options.precision().round(it)) == score {
            return None;
        }
        let longer = self
            .notation()
            .read(&joined)
            .ok()
            .filter(|it| it != written)?;
        let is_illegal = matches!(
            self.position(&longer),
            Err(ParseError::Illegal { .. } | ParseError::AfterTheEnd { .. })
        );
        let word = written.word();
        (!is_illegal).then(|| {
            format!(
                "warning: read as the position {word} and then a field to ignore. \
             For the moves {joined}, write them together"
            )
        })
    }

    fn json(&mut self, line: &str, number: u64, task: Task) -> anyhow::Result<Printout> {
        anyhow::ensure!(
            !line.trim().is_empty(),
            "the line is blank: the empty board is -"
        );
        let written = self.notation().read(line)?;
        let mut fields = vec![("position", written.word().into())];
        match self.position(&written) {
            Err(error) => fields.push(("winner", winner(&written, error).ok_or(error)?.into())),
            Ok(position) => {
                self.watch(task, number, position);
                let precision = self.options.precision();
                let best = self.engine.best_column(position, precision)?;
                fields.push(("score", self.engine.score(position, precision)?.into()));
                fields.push(("best", best.map(|column| self.renumbered(column)).into()));
                if self.options.columns {
                    fields.push((
                        "columns",
                        self.engine.column_scores(position, precision)?.into(),
                    ));
                }
                if self.options.line {
                    fields.push(("line", self.best_line(position)?.into()));
                }
            }
        }
        Ok(Printout {
            output: Some(Json::Object(fields).on_one_line()),
            ..Printout::default()
        })
    }

    fn watch(&mut self, task: Task, number: u64, position: Position) {
        let numbering = self.options.numbering.get();
        watching::start(&mut self.engine, task, number, position, numbering);
    }

    fn best_line(&mut self, position: Position) -> anyhow::Result<Vec<usize>> {
        let line: Result<Vec<_>, _> = self.engine.best_line(position).collect();
        Ok(line?
            .into_iter()
            .map(|column| self.renumbered(column))
            .collect())
    }

    fn renumbered(&self, column: usize) -> usize {
        self.options.numbering.get().name(column)
    }

    fn notation(&self) -> Notation {
        Notation::new(self.options.size, self.options.numbering.get())
    }

    fn position(&self, written: &Written) -> Result<Position, ParseError> {
        written.position(self.options.size, self.options.numbering.get())
    }
}

/// Who won, if all that is wrong with a position is that its game is over.
fn winner(written: &Written, error: ParseError) -> Option<&'static str> {
    let moves = match (error, written) {
        (ParseError::Board(BoardError::Full), _) => return Some("draw"),
        (ParseError::Won { number }, _) => number,
        (ParseError::Board(BoardError::Won { .. }), Written::Board(diagram)) => {
            let color = Grid::from(diagram).sole_winner()?;
            let (own, other) = (diagram.count(color), diagram.count(color.other()));
            (own >= other).then_some(own + other)?
        }
        _ => return None,
    };
    Some(if moves % 2 == 1 { "first" } else { "second" })
}
