//! What `solve` has to say about one line, as plain fields or as JSON.

use std::io;

use serde::Serialize;

use super::Options;
use crate::cli::positions::with_advice;
use crate::game::grid::Grid;
use crate::solver::{
    BoardError, Engine, ParseError, Position, Precision, Score, TableLine, Written,
};
use crate::system::errors::describe;

pub enum Printout {
    Answer(String),
    /// In JSON, a bad line is answered on stdout too.
    JsonError(String),
    Error(String),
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
            let complaint = |error| Printout::Error(describe(&with_advice(error)));
            return (line.and_then(|line| self.plain(&line)))
                .map_or_else(complaint, Printout::Answer);
        }
        let encode = |reply| serde_json::to_string(&reply).expect("a reply has no map");
        match line.and_then(|line| self.json(&line)) {
            Ok(reply) => Printout::Answer(encode(reply)),
            Err(error) => {
                let error = describe(&with_advice(error));
                Printout::JsonError(encode(JsonReply::Refused { position, error }))
            }
        }
    }

    fn plain(&mut self, line: &str) -> anyhow::Result<String> {
        let TableLine {
            written,
            more_moves,
        } = self.options.notation().read_line(line)?;
        let (position, precision) = (self.position(&written)?, self.options.precision());
        if let Some(more) = more_moves {
            let first = written.word();
            anyhow::ensure!(
                self.is_score(position, &more)?,
                "it could be the moves {}{more}, or the position {first} and a field that is not its score",
                first.trim_start_matches('-')
            );
        }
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
        Ok(fields.join(" "))
    }

    /// Whether these digits are the exact score, or the one that is to be printed.
    fn is_score(&mut self, position: Position, digits: &str) -> anyhow::Result<bool> {
        let (score, precision) = match position.possible_score(digits) {
            None => return Ok(false),
            Some(score @ ..=1) => (score, self.options.precision()),
            Some(score) => (score, Precision::Exact),
        };
        Ok(self.engine.score(position, precision)? == score)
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
        let named = moves?.into_iter().map(|column| numbering.name(column));
        Ok(Some(named.collect()))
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
