//! Direction words, fixed to the grid or read from a piece's facing, and turning.

use serde::{Deserialize, Serialize};

use super::convention::Turn;
use super::{Convention, NotApplicable};
use crate::cell::Facing;
use crate::text::list;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "lowercase")]
enum Frame {
    #[default]
    Grid,
    Piece,
}

/// One `[[grid.directions]]` table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Direction {
    id: String,
    #[serde(default)]
    frame: Frame,
    /// May be left out where the id itself says it.
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<i64>,
}

const GRID_WORDS: [Facing; 4] = [Facing::Up, Facing::Down, Facing::Left, Facing::Right];

impl Direction {
    /// For a piece's word, the way it points when the piece faces up.
    fn points(&self) -> Option<Facing> {
        let points = self.points.as_ref().unwrap_or(&self.id).to_lowercase();
        let synonyms = [
            ("ahead", "up"),
            ("forward", "up"),
            ("behind", "down"),
            ("backward", "down"),
            ("back", "down"),
        ];
        let synonyms = synonyms.iter().filter(|_| self.frame == Frame::Piece);
        Facing::named(
            &synonyms.fold(points, |points, (relative, fixed)| points.replace(relative, fixed)),
        )
    }
}

pub(super) fn validate(directions: &[Direction], needs_order: bool) -> Result<(), String> {
    const MOST: usize = 256;
    if directions.len() > MOST {
        return Err(format!("`directions` has more than {MOST} words"));
    }
    for (at, it) in directions.iter().enumerate() {
        let (id, earlier) = (&it.id, &directions[..at]);
        let same_order = earlier
            .iter()
            .find(|other| it.order.is_some() && other.order == it.order && other.frame == it.frame);
        let fault = match (it.points(), it.frame) {
            _ if id.is_empty() || !id.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)) => {
                "needs an `id` of letters, digits and hyphens".to_owned()
            }
            _ if earlier.iter().any(|other| other.id.eq_ignore_ascii_case(id)) => {
                "has the same `id` as another".to_owned()
            }
            _ if let Some(other) = same_order => format!("has the same `order` as `{}`", other.id),
            (None, Frame::Grid) => {
                format!("needs `points`: {}", list(Facing::EIGHT.map(Facing::name), "or"))
            }
            (None, Frame::Piece) => {
                "needs `points`: ahead, behind, left, right, or a pair such as ahead-left"
                    .to_owned()
            }
            (Some(points), Frame::Grid)
                if Facing::named(id).is_some_and(|named| named != points) =>
            {
                "cannot have other `points`, since level files use that word for a facing"
                    .to_owned()
            }
            (_, Frame::Grid) if needs_order && it.order.is_none() => {
                "needs an `order` for `direction-order`".to_owned()
            }
            _ => continue,
        };
        return Err(format!("in `directions`, `{id}` {fault}"));
    }
    if needs_order && !directions.is_empty() && directions.iter().all(|it| it.frame == Frame::Piece)
    {
        return Err(
            "`direction-order` needs a word in `directions` whose `frame` is `grid`".to_owned()
        );
    }
    Ok(())
}

impl Convention {
    /// Each word with its frame and the way it points.
    fn words(&self) -> Vec<(&str, Frame, Facing)> {
        let grid = GRID_WORDS.map(|it| (it.name(), Frame::Grid, it));
        let piece = [("ahead", Frame::Piece, Facing::Up), ("behind", Frame::Piece, Facing::Down)];
        let mut declared: Vec<_> = self.directions.iter().collect();
        declared.sort_by_key(|it| it.order.unwrap_or(i64::MAX));
        let declared =
            declared.into_iter().filter_map(|it| Some((it.id.as_str(), it.frame, it.points()?)));
        if self.directions.is_empty() { [&grid[..], &piece].concat() } else { declared.collect() }
    }

    /// The words that are fixed to the grid, in their declared order.
    pub fn grid_words(&self) -> Vec<(&str, Facing)> {
        self.words()
            .into_iter()
            .filter(|it| it.1 == Frame::Grid)
            .map(|(id, _, points)| (id, points))
            .collect()
    }

    /// A facing in a level file: one of babalint's own words, or of the grid's.
    pub fn facing(&self, word: &str) -> Option<Facing> {
        let declared =
            || self.grid_words().into_iter().find(|(id, _)| id.eq_ignore_ascii_case(word));
        Facing::named(word).or_else(|| declared().map(|(_, points)| points))
    }

    /// The way a word points for a piece with this facing. Nothing for a piece's word and no piece.
    pub fn toward(&self, word: &str, facing: Option<Facing>) -> Result<Option<Facing>, String> {
        let words = self.words();
        match words.iter().find(|(id, ..)| id.eq_ignore_ascii_case(word)) {
            Some((_, Frame::Grid, points)) => Ok(Some(*points)),
            Some((_, Frame::Piece, points)) => {
                Ok(facing.map(|it| it.rotated(points.eighths() - Facing::Up.eighths())))
            }
            None => Err(format!(
                "`{word}` is not in `directions`: use {}",
                list(words.iter().map(|it| it.0), "or")
            )),
        }
    }

    /// The facing after so many positive quarter turns.
    pub fn turned(&self, facing: Facing, quarters: i64) -> Result<Facing, NotApplicable> {
        match self.turn_direction {
            Turn::Clockwise => Ok(facing.rotated(-2 * (quarters % 4))),
            Turn::CounterClockwise => Ok(facing.rotated(2 * (quarters % 4))),
            Turn::NotApplicable => Err(NotApplicable("turn-direction")),
        }
    }
}
