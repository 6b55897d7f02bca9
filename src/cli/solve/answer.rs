//! What `solve` has to say about one line, as plain fields or as JSON.

use std::io;

use serde::Serialize;

use super::Options;
use crate::cli::positions::with_advice;
use crate::game::grid::Grid;
use crate::solver::{self, BoardError, Engine, ParseError, Position, Score, Written};
use crate::system::errors::describe;

/// A line for stdout, a line for stderr, or both.
pub struct Printout {
    pub output: Option<String>,
    pub complaint: Option<String>,
    pub is_error: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum JsonReply {
    Scored {
        position: String,
        score: Score,
        best: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        columns: Option<Vec<Option<Score>>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        line: Option<Vec<usize>>,
    },
    Finished {
        position: String,
        winner: &'static str,
    },
    Refused {
        position: String,
        error: String,
    },
}

/// Answers lines on one thread.
pub struct Answerer<'a> {
    pub options: &'a Options,
    pub engine: Engine,
}

impl Answerer<'_> {
    pub fn reply(&mut self, line: io::Result<String>) -> Printout {
        let position = line.as_deref().unwrap_or_default().trim().to_owned();
        let line = line.map_err(anyhow::Error::from);
        if !self.options.json {
            let printout = line.and_then(|line| self.plain(&line));
            return printout.unwrap_or_else(|error| Printout {
                output: None,
                complaint: Some(describe(&with_advice(error))),
                is_error: true,
            });
        }
        let reply = line.and_then(|line| self.json(&line));
        let reply = reply.unwrap_or_else(|error| {
            let error = describe(&with_advice(error));
            JsonReply::Refused { position, error }
        });
        Printout {
            output: Some(serde_json::to_string(&reply).expect("a reply has no map")),
            complaint: None,
            is_error: matches!(reply, JsonReply::Refused { .. }),
        }
    }

    fn plain(&mut self, line: &str) -> anyhow::Result<Printout> {
        let written = self.options.notation().read_first_field(line)?;
        let (position, precision) = (self.position(&written)?, self.options.precision());
        let scores = if self.options.columns {
            self.engine.column_scores(position, precision)?
        } else {
            vec![Some(self.engine.score(position, precision)?)]
        };
        let mut fields = vec![written.word()];
        for score in &scores {
            fields.push(score.map_or("-".into(), |score| score.to_string()));
        }
        if let Some(moves) = self.best_line(position)? {
            fields.push(Written::Moves(moves).word());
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
        let claimed = Score::try_from(second).ok();
        let claimed = claimed.filter(|&claimed| claimed <= solver::MAX_SCORE);
        if claimed.map(|claimed| self.options.precision().round(claimed)) == score {
            return None;
        }
        let longer = self.options.notation().read(&joined).ok()?;
        let is_illegal = matches!(
            self.position(&longer),
            Err(ParseError::Illegal { .. } | ParseError::AfterTheEnd { .. })
        );
        if is_illegal || longer == *written {
            return None;
        }
        Some(format!(
            "warning: read as the position {} and then a field to ignore. \
             For the moves {joined}, write them together",
            written.word()
        ))
    }

    fn json(&mut self, line: &str) -> anyhow::Result<JsonReply> {
        if line.trim().is_empty() {
            anyhow::bail!("the line is blank: the empty board is -");
        }
        let written = self.options.notation().read(line)?;
        let position = match self.position(&written) {
            Ok(position) => position,
            Err(error) => {
                let (position, winner) = (written.word(), winner(&written, error).ok_or(error)?);
                return Ok(JsonReply::Finished { position, winner });
            }
        };
        let precision = self.options.precision();
        let best = self.engine.best_column(position, precision)?;
        let mut columns = None;
        if self.options.columns {
            columns = Some(self.engine.column_scores(position, precision)?);
        }
        Ok(JsonReply::Scored {
            position: written.word(),
            score: self.engine.score(position, precision)?,
            best: best.map(|column| self.options.numbering.get().name(column)),
            columns,
            line: self.best_line(position)?,
        })
    }

    /// The moves of a best game, if they are asked for.
    fn best_line(&mut self, position: Position) -> anyhow::Result<Option<Vec<usize>>> {
        if !self.options.line {
            return Ok(None);
        }
        let numbering = self.options.numbering.get();
        let moves: Result<Vec<_>, _> = self.engine.best_line(position).collect();
        Ok(Some(
            moves?
                .into_iter()
                .map(|column| numbering.name(column))
                .collect(),
        ))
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
