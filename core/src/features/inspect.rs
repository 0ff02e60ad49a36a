//! Questions about one cell and the grid around it.

use babalint_model::cell::Facing;
use babalint_model::grid::{Address, Candidate, Grid, NotApplicable, Point, Spot, TieBreak};
use babalint_model::text::list;
use serde::{Serialize, Serializer};

use crate::lints::faults;
use crate::{CheckedLevel, Error, ObjectFacts};

/// What is known of one cell. Each further question adds to it.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Inspection<'a> {
    #[serde(skip)]
    level: &'a CheckedLevel,
    #[serde(skip)]
    spot: Spot,
    /// The cell's two numbers.
    pub cell: Address,
    /// The cell as messages print it.
    #[serde(skip)]
    pub name: String,
    /// What stands in it.
    pub objects: Vec<InspectedObject>,
    /// The cells one step away; nothing where the grid does not say.
    pub steps: Option<Vec<Address>>,
    /// The cells that NEXTTO reaches; nothing where the grid does not say.
    pub next_to: Option<Vec<Address>>,
    /// The answer of [`Self::toward`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub toward: Option<Toward>,
    /// The answer of [`Self::nearest`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nearest: Option<Nearest>,
    /// The answers about the grid in words, a line each.
    #[serde(skip)]
    pub remarks: Vec<String>,
}

/// An object of an [`Inspection`].
#[derive(Serialize)]
#[non_exhaustive]
pub struct InspectedObject {
    /// What it is. Its facing follows [`Inspection::turn`].
    #[serde(flatten)]
    pub facts: ObjectFacts,
    /// The way to its left, once it has been turned.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left: Option<Facing>,
    /// The way to its right, once it has been turned.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right: Option<Facing>,
    /// Where a word that is read from a facing points, for this object.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub toward: Option<Toward>,
}

/// Where a direction word leads.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Toward {
    /// The word.
    pub word: String,
    /// The way that it points.
    pub points: Facing,
    /// Nothing if that is off the grid.
    pub cell: Option<Address>,
}

/// The nearest of some tiles.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Nearest {
    /// More than one where the grid picks none of them.
    pub cells: Vec<Address>,
    /// Nothing if the board has no such tile.
    #[serde(serialize_with = "whole_if_possible")]
    pub distance: Option<f64>,
}

fn whole_if_possible<S: Serializer>(number: &Option<f64>, output: S) -> Result<S::Ok, S::Error> {
    match number {
        Some(whole) if whole.fract() == 0.0 => output.serialize_u64(*whole as u64),
        other => other.serialize(output),
    }
}

impl CheckedLevel {
    /// The place that holds a position from an engine.
    pub fn place_of_point(&self, point: Point) -> Result<GridPlace, Error> {
        self.analysis.grid().owner(point).map(GridPlace).map_err(Error::new)
    }

    /// The place that has an address. Fails where the grid gives pairs no order.
    pub fn place_of_address(&self, address: Address) -> Result<GridPlace, Error> {
        self.analysis.grid().spot(address).map(GridPlace).map_err(Error::new)
    }

    /// Fails for a place that is off the grid.
    pub fn inspect(&self, GridPlace(spot): GridPlace) -> Result<Inspection<'_>, Error> {
        let grid = self.analysis.grid();
        if !grid.has(spot) {
            let (name, level, extent) = (grid.name(spot), self.name(), grid.extent());
            return Err(Error::new(format!(
                "{name} is outside {level}, whose cells run from {extent}"
            )));
        }
        let facts = grid.cell_at(spot).into_iter().flat_map(|cell| self.objects_at_start(cell));
        let objects =
            facts.map(|facts| InspectedObject { facts, left: None, right: None, toward: None });
        let mut remarks = Vec::new();
        let mut around = |label: &str, offsets: Result<&[(i64, i64)], NotApplicable>| {
            let spots = offsets.map(|offsets| grid.around(spot, offsets));
            remarks.push(match &spots {
                Ok(all) => format!(
                    "{label}: {}",
                    Vec::from_iter(all.iter().map(|it| grid.name(*it))).join(" ")
                ),
                Err(cause) => format!("{label}: {cause}"),
            });
            spots.ok().map(|all| all.into_iter().map(|it| grid.address(it)).collect())
        };
        Ok(Inspection {
            level: self,
            spot,
            cell: grid.address(spot),
            name: grid.name(spot),
            objects: objects.collect(),
            steps: around("one step away", grid.convention.steps()),
            next_to: around("next to", grid.convention.next_to()),
            toward: None,
            nearest: None,
            remarks,
        })
    }
}

/// A place on a level's grid, which on an unbounded one may lie outside the written rows.
#[derive(Clone, Copy, Debug)]
pub struct GridPlace(Spot);

impl<'a> Inspection<'a> {
    fn grid(&self) -> Grid<'a> {
        self.level.analysis.grid()
    }

    /// Turns the cell's objects by so many positive quarter turns.
    pub fn turn(&mut self, quarters: i64) -> Result<(), Error> {
        let convention = self.grid().convention;
        convention.turned(Facing::default(), quarters).map_err(Error::new)?;
        for object in &mut self.objects {
            let facing = convention.turned(object.facts.facing, quarters).map_err(Error::new)?;
            let (left, right) = (facing.rotated(2), facing.rotated(-2));
            (object.facts.facing, object.left, object.right) = (facing, Some(left), Some(right));
            self.remarks.push(format!(
                "turned by {quarters}, {} faces {}; its left is {}, and its right is {}",
                object.facts.label,
                facing.name(),
                left.name(),
                right.name()
            ));
        }
        Ok(())
    }

    /// Finds the cell that lies the way of one of the grid's direction words.
    pub fn toward(&mut self, word: &str) -> Result<(), Error> {
        let (grid, spot) = (self.grid(), self.spot);
        let direction = |facing| grid.convention.toward(word, facing).map_err(Error::new);
        let describe = |points: Facing| {
            let there = Some(spot.offset(points.offset())).filter(|it| grid.has(*it));
            let place = there.map_or("off the grid".to_owned(), |it| grid.name(it));
            let cell = there.map(|it| grid.address(it));
            (Toward { word: word.to_owned(), points, cell }, format!("{place}, {}", points.name()))
        };
        if let Some((toward, place)) = direction(None)?.map(describe) {
            self.toward = Some(toward);
            self.remarks.push(format!("{word}: {place}"));
            return Ok(());
        }
        for object in &mut self.objects {
            let facing = object.facts.facing;
            let (toward, place) = describe(direction(Some(facing))?.unwrap_or(facing));
            object.toward = Some(toward);
            self.remarks.push(format!("{word}, for {}: {place}", object.facts.label));
        }
        let nothing =
            || format!("`{word}` is read from a facing, and nothing stands at {}", self.name);
        self.toward = self.objects.first().ok_or_else(|| Error::new(nothing()))?.toward.clone();
        Ok(())
    }

    /// Finds the nearest tile with one of these names, spelled as in a `.baba` file.
    pub fn nearest(&mut self, names: &[String]) -> Result<(), Error> {
        let (level, grid) = (&self.level.analysis.level, self.grid());
        let (mut lexicon, mut wanted) = (level.lexicon.clone(), Vec::new());
        for name in names {
            wanted.extend(faults::read_cell(name, &mut lexicon, grid.convention)?);
        }
        let found = level.objects().iter().filter(|it| {
            wanted.iter().any(|tile| (tile.name, tile.is_word) == (it.tile.name, it.tile.is_word))
        });
        let candidates = found.map(|it| Candidate { cell: it.cell, kind: level.label(it.tile) });
        let what = list(names, "or");
        let Some(nearest) = grid.nearest(self.spot, candidates).map_err(Error::new)? else {
            self.nearest = Some(Nearest { cells: Vec::new(), distance: None });
            self.remarks.push(format!("there is no {what} on the board"));
            return Ok(());
        };
        let (cells, distance) = (&nearest.cells, nearest.distance.value());
        let must_choose =
            cells.len() > 1 && grid.convention.tie_break_between_cells == TieBreak::PlayerChooses;
        let places =
            list(cells.iter().map(|it| grid.name(*it)), if must_choose { "or" } else { "and" });
        let choice = if must_choose { "; they tie, and the choice is yours" } else { "" };
        let rounded = (distance * 1000.0).round() / 1000.0;
        self.remarks.push(format!("nearest {what}: {places}, at distance {rounded}{choice}"));
        let cells = cells.iter().map(|it| grid.address(*it)).collect();
        self.nearest = Some(Nearest { cells, distance: Some(distance) });
        Ok(())
    }
}
