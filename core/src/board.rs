//! Boards that a game or a level generator builds in memory.

use babalint_engine as play;
use babalint_formats::FileKind;
use babalint_model::Dialect;
use babalint_model::cell::Cell;
use babalint_model::level::{Level, Object};
use babalint_model::moves::Move;
use babalint_model::rules::Truth;
use babalint_model::text::LineIndex;
use babalint_model::words::Lexicon;
use babalint_solver::Verdict;

use crate::lints::faults;
use crate::{Budget, CheckedLevel, Document, Error, Severity};

/// Names one object of a [`Board`], for as long as that board lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Id {
    cell: Cell,
    /// Objects are only ever added on top, so a depth stays good.
    depth: usize,
}

/// A level. Cells are `(column, row)`, from 0 at the top left.
#[derive(Clone)]
pub struct Board {
    level: Level,
    /// Placed since the level's board was last set.
    placed: Vec<Object>,
    depths: Vec<u8>,
}

impl Board {
    /// An empty board, from 1 to 1,024 cells a side.
    pub fn new(width: usize, height: usize, dialect: Dialect) -> Result<Self, Error> {
        let mut level = Level::new(Lexicon::new(dialect));
        level.set_board(width, height, Vec::new()).map_err(Error::new)?;
        if level.has_board() {
            Ok(Self::of(level))
        } else {
            Err(Error::new("a board needs at least one cell"))
        }
    }

    /// Every level in a text of any format: `.baba`, a Keke level set or board, and so on.
    ///
    /// Fails at the first tile or header line that cannot be read, and names its line.
    pub fn parse(text: &str) -> Result<Vec<Self>, Error> {
        let (document, mut boards) = (Document::from_text(text, FileKind::Other), Vec::new());
        document.read(&mut |mut loaded| {
            boards.push(
                match faults::take(&mut loaded, text, &document.file.settings).list.first() {
                    None => Ok(Self::of(loaded.level)),
                    Some(fault) => {
                        Err((fault.span().map_or(0, |span| span.start()), fault.message.clone()))
                    }
                },
            );
        });
        boards.into_iter().collect::<Result<_, _>>().map_err(|(offset, cause)| {
            Error::new(format!("line {}: {cause}", LineIndex::new(text).place(offset).line))
        })
    }

    fn of(level: Level) -> Self {
        let depths = level.cells().map(|cell| level.ids_at(cell).len() as u8).collect();
        Self { level, placed: Vec::new(), depths }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.level.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.level.height()
    }

    /// Adds one object, spelled as in a `.baba` file: `baba`, `BABA`, `text:ROCK`, `keke:left`.
    pub fn place(&mut self, tile: &str, column: usize, row: usize) -> Result<Id, Error> {
        let cell = self.level.cell(column as i64, row as i64);
        let cell =
            cell.ok_or_else(|| Error::new(format!("({column},{row}) is outside the board")))?;
        let tile = match faults::read_cell(tile, &mut self.level.lexicon, &Default::default())?[..]
        {
            [one] => one,
            _ => return Err(Error::new(format!("`{tile}` is not one object"))),
        };
        let depth = &mut self.depths[row * self.level.width() + column];
        if usize::from(*depth) == babalint_model::limits::OBJECTS_PER_CELL {
            return Err(Error::new(babalint_model::limits::Limit::ObjectsPerCell));
        }
        *depth += 1;
        self.placed.push(Object::new(tile, cell));
        Ok(Id { cell, depth: usize::from(*depth) - 1 })
    }

    /// The objects in a cell, in the order that they were written or placed.
    pub fn objects_at(&self, column: usize, row: usize) -> Vec<Id> {
        let Some(cell) = self.level.cell(column as i64, row as i64) else { return Vec::new() };
        (0..self.depths[row * self.width() + column].into())
            .map(|depth| Id { cell, depth })
            .collect()
    }

    /// Reads the rules off the board as it stands, and lints it. Fails past a size limit.
    pub fn read(&self) -> Result<Reading, Error> {
        let mut level = self.level.clone();
        let objects = [level.objects(), &self.placed].concat();
        level.set_board(self.width(), self.height(), objects).map_err(Error::new)?;
        let checked = CheckedLevel::of_level(level);
        checked.analysis.past_limit.map_or(Ok(Reading(checked)), |limit| Err(Error::new(limit)))
    }
}

/// What a [`Board`] meant at the moment that it was read.
pub struct Reading(CheckedLevel);

impl Reading {
    /// Every rule that the words spell, once for each spelling, with the base rules, sorted.
    pub fn rules(&self) -> Vec<String> {
        self.0.analysis.book.spelled(self.0.analysis.lexicon())
    }

    /// The distinct rules that survive resolution and have no condition, sorted.
    pub fn active_rules(&self) -> Vec<String> {
        self.0.analysis.book.active(self.0.analysis.lexicon())
    }

    /// Whether the object certainly has a property, such as `"YOU"`.
    ///
    /// False for an object that was placed after this reading.
    pub fn has_property(&self, object: Id, property: &str) -> bool {
        let (analysis, level) = (&self.0.analysis, &self.0.analysis.level);
        let cell = level.cell(object.cell.column.into(), object.cell.row.into());
        let id = cell.and_then(|cell| level.ids_at(cell).nth(object.depth));
        let property = level
            .lexicon
            .find(property)
            .filter(|it| level.lexicon.class(*it) == babalint_model::words::Class::Property);
        id.zip(property).is_some_and(|(id, property)| {
            analysis.judge(|view, judge| judge.has(view.subject(id), property)) == Truth::Yes
        })
    }

    /// Plays some moves from the start: `U`, `D`, `L`, `R`, and `S` to wait.
    pub fn replay(&self, moves: &str) -> Result<Outcome, Error> {
        let replay = self.0.play_through(&Move::parse_all(moves).map_err(Error::new)?);
        Ok(match replay.outcome {
            play::Outcome::Won => Outcome::Won(replay.moves),
            play::Outcome::NotWon(_) => Outcome::NotWon,
            play::Outcome::Unknown(why) => Outcome::Unknown(why.show(self.0.analysis.lexicon())),
        })
    }

    /// Searches for a win, in about `bytes` of memory, for as long as `go_on` answers true.
    ///
    /// `go_on` is called often, with the number of boards tried so far.
    pub fn solve(&self, bytes: usize, mut go_on: impl FnMut(usize) -> bool) -> Solution {
        match self.0.solve(Budget::new(bytes), |progress| go_on(progress.states)).found.verdict {
            Verdict::Solved { moves, is_shortest: true } => Solution::Shortest(Move::spell(&moves)),
            Verdict::Solved { moves, .. } => Solution::Found(Move::spell(&moves)),
            Verdict::Unwinnable(_) => Solution::Unwinnable,
            Verdict::Unknown(reason) => Solution::Unknown(reason.show(self.0.analysis.lexicon())),
        }
    }

    /// What the lints find, at their default levels.
    pub fn problems(&self) -> Vec<Problem> {
        let problems = self.0.findings.list.iter().map(|finding| Problem {
            lint: finding.lint,
            severity: finding.severity,
            message: finding.message.clone(),
            cells: finding.mark.cells.iter().map(|it| (it.column.into(), it.row.into())).collect(),
        });
        problems.collect()
    }
}

/// One finding of a lint.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The lint's name, such as `cancelled-rule`.
    pub lint: &'static str,
    /// How sure it is.
    pub severity: Severity,
    /// Plain text, which may quote the level.
    pub message: String,
    /// The cells that it is about, as `(column, row)`.
    pub cells: Vec<(usize, usize)>,
}

/// What some moves do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The level is won at this move, counted from 1.
    Won(usize),
    /// Every move was played, and none won.
    NotWon,
    /// The level is outside the model, for this reason.
    Unknown(String),
}

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solution {
    /// These moves win, and no fewer do.
    Shortest(String),
    /// These moves win; fewer might.
    Found(String),
    /// Every board that the player can reach was tried.
    Unwinnable,
    /// The search gave up, for this reason.
    Unknown(String),
}
