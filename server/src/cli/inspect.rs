//! `babalint inspect`.

use std::path::PathBuf;

use anyhow::{Context, Error, Result, ensure};
use babalint_core::analysis::Analysis;
use babalint_core::cell::Facing;
use babalint_core::facts::{self, ObjectFacts};
use babalint_core::formats::baba;
use babalint_core::grid::{Address, Candidate, Grid, Point, Spot, TieBreak};
use babalint_core::text::{list, printable};
use serde_json::{Value, json};

use super::output::{self, BOLD, DIM, Format, GOOD, styled};
use super::{Selection, Verdict};

#[derive(clap::Args)]
pub struct Args {
    /// A level's file; `-` is standard input
    file: PathBuf,
    /// The cell, as messages print it
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, required_unless_present = "point")]
    at: Option<Address>,
    /// A position from an engine, always X first, in place of a cell
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, conflicts_with = "at")]
    point: Option<Point>,
    /// Also find the nearest thing (rock) or word (ROCK); separate several names with commas
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    nearest: Vec<String>,
    /// Turn the cell's objects by so many quarter turns first
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    turn: Option<i64>,
    /// Also give the cell that lies this way: one of the grid's direction words
    #[arg(long, value_name = "WORD")]
    toward: Option<String>,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// The answer in both of its forms, built up one question at a time.
struct Answer<'a> {
    analysis: &'a Analysis,
    grid: Grid<'a>,
    spot: Spot,
    objects: Vec<ObjectFacts>,
    text: String,
    json: Value,
}

pub fn run(args: &Args, selection: &Selection) -> Result<Verdict> {
    let (Some(picked), verdict) = selection.one_level(&args.file)? else {
        return Ok(Verdict::Findings);
    };
    let analysis = &picked.checked.analysis;
    let grid = analysis.grid();
    let spot = match (args.at, args.point) {
        (Some(address), _) => grid.spot(address).context("--at")?,
        (_, point) => grid
            .owner(point.context("give --at or --point")?)
            .map_err(Error::msg)
            .context("--point")?,
    };
    ensure!(
        grid.has(spot),
        "{} is outside {}, whose cells run from {}",
        grid.name(spot),
        picked.name(),
        grid.extent()
    );

    let mut answer = Answer::at(analysis, spot);
    if let Some(quarters) = args.turn {
        answer.turn(quarters).context("--turn")?;
    }
    if let Some(word) = &args.toward {
        answer.toward(word).context("--toward")?;
    }
    if !args.nearest.is_empty() {
        answer.nearest(&args.nearest).context("--nearest")?;
    }
    let text = if args.format == Format::Json { output::json(&answer.json)? } else { answer.text };
    output::print(&text).map(|()| verdict)
}

impl<'a> Answer<'a> {
    fn at(analysis: &'a Analysis, spot: Spot) -> Self {
        let grid = analysis.grid();
        let objects = grid.cell_at(spot).map(|cell| facts::at(analysis, cell)).unwrap_or_default();
        let name = grid.name(spot);
        let mut text =
            if objects.is_empty() { format!("{name} is empty\n") } else { String::new() };
        for object in &objects {
            text += &format!("{} at {name}: {}\n", styled(BOLD, &object.label), object.kind);
            for fact in &object.facts {
                let claim = styled(if fact.holds { GOOD } else { DIM }, &fact.claim);
                text += &format!("  {claim}: {}\n", printable(&fact.reason));
            }
        }
        let mut json = json!({"cell": grid.address(spot), "objects": objects});
        for (field, label, offsets) in [
            ("steps", "one step away", grid.convention.steps()),
            ("next_to", "next to", grid.convention.next_to()),
        ] {
            let spots = offsets.map(|offsets| grid.around(spot, offsets));
            json[field] = json!(
                spots
                    .as_ref()
                    .ok()
                    .map(|all| all.iter().map(|it| grid.address(*it)).collect::<Vec<_>>())
            );
            let names =
                spots.map(|all| all.iter().map(|it| grid.name(*it)).collect::<Vec<_>>().join(" "));
            text += &format!("{label}: {}\n", names.unwrap_or_else(|cause| cause.to_string()));
        }
        Self { analysis, grid, spot, objects, text, json }
    }

    fn say(&mut self, line: String) {
        self.text += &format!("{}\n", printable(&line));
    }

    fn turn(&mut self, quarters: i64) -> Result<()> {
        self.grid.convention.turned(Facing::default(), quarters)?;
        for at in 0..self.objects.len() {
            let facing = self.grid.convention.turned(self.objects[at].facing, quarters)?;
            let (left, right) = (facing.rotated(2).name(), facing.rotated(-2).name());
            let object = &mut self.json["objects"][at];
            (object["facing"], object["left"], object["right"]) =
                (facing.name().into(), left.into(), right.into());
            self.objects[at].facing = facing;
            let label = &self.objects[at].label;
            self.say(format!("turned by {quarters}, {label} faces {}; its left is {left}, and its right is {right}", facing.name()));
        }
        Ok(())
    }

    fn toward(&mut self, word: &str) -> Result<()> {
        let (grid, spot) = (self.grid, self.spot);
        let way = |facing| grid.convention.toward(word, facing).map_err(Error::msg);
        let describe = |way: Facing| {
            let there = Some(spot.offset(way.offset())).filter(|it| grid.has(*it));
            let place = there.map_or("off the grid".to_owned(), |it| grid.name(it));
            (
                json!({"word": word, "points": way, "cell": there.map(|it| grid.address(it))}),
                format!("{place}, {}", way.name()),
            )
        };
        if let Some(fixed) = way(None)? {
            let (json, place) = describe(fixed);
            self.json["toward"] = json;
            self.say(format!("{word}: {place}"));
            return Ok(());
        }
        ensure!(
            !self.objects.is_empty(),
            "`{word}` is read from a facing, and nothing stands at {}",
            grid.name(spot)
        );
        // Backwards, so that the cell's own answer is that of its first object.
        let mut lines = Vec::new();
        for (at, object) in self.objects.iter().enumerate().rev() {
            let (json, place) = describe(way(Some(object.facing))?.unwrap_or(object.facing));
            (self.json["objects"][at]["toward"], self.json["toward"]) = (json.clone(), json);
            lines.push(format!("{word}, for {}: {place}", object.label));
        }
        lines.into_iter().rev().for_each(|line| self.say(line));
        Ok(())
    }

    fn nearest(&mut self, names: &[String]) -> Result<()> {
        let (level, grid) = (&self.analysis.level, self.grid);
        let (mut lexicon, mut wanted) = (level.lexicon.clone(), Vec::new());
        for name in names {
            wanted
                .extend(baba::read_cell(name, &mut lexicon, grid.convention).map_err(Error::msg)?);
        }
        let found = level.objects().iter().filter(|it| {
            wanted.iter().any(|w| (w.name, w.is_word) == (it.tile.name, it.tile.is_word))
        });
        let candidates = found.map(|it| Candidate { cell: it.cell, kind: level.label(it.tile) });
        let what = list(names, "or");
        let Some(nearest) = grid.nearest(self.spot, candidates)? else {
            self.json["nearest"] = json!({"cells": [], "distance": null});
            self.say(format!("there is no {what} on the board"));
            return Ok(());
        };
        let distance = nearest.distance.value();
        let number = if distance.fract() == 0.0 { json!(distance as u64) } else { json!(distance) };
        let cells: Vec<_> = nearest.cells.iter().map(|it| grid.address(*it)).collect();
        let must_choose =
            cells.len() > 1 && grid.convention.tie_break_between_cells == TieBreak::PlayerChooses;
        self.json["nearest"] = json!({"cells": cells, "distance": number});
        let places = list(
            nearest.cells.iter().map(|it| grid.name(*it)),
            if must_choose { "or" } else { "and" },
        );
        let choice = if must_choose { "; they tie, and the choice is yours" } else { "" };
        self.say(format!(
            "nearest {what}: {places}, at distance {}{choice}",
            (distance * 1000.0).round() / 1000.0
        ));
        Ok(())
    }
}
