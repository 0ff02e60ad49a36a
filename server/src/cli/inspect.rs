//! `babalint inspect`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use babalint_core::text::printable;
use babalint_core::{Address, Inspection, Point};

use super::output::{self, BOLD, DIM, Format, GOOD, styled};
use super::{Exit, Selection, levels};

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

pub fn run(args: &Args, selection: &Selection) -> Result<Exit> {
    let (Some(level), exit) = levels::one(selection, &args.file)? else {
        return Ok(Exit::Findings);
    };
    let place = match (args.at, args.point) {
        (Some(address), _) => level.place_of_address(address).context("--at")?,
        (_, point) => {
            level.place_of_point(point.context("give --at or --point")?).context("--point")?
        }
    };
    let mut answer = level.inspect(place)?;
    if let Some(quarters) = args.turn {
        answer.turn(quarters).context("--turn")?;
    }
    if let Some(word) = &args.toward {
        answer.toward(word).context("--toward")?;
    }
    if !args.nearest.is_empty() {
        answer.nearest(&args.nearest).context("--nearest")?;
    }
    let text = if args.format == Format::Json { output::json(&answer)? } else { text(&answer) };
    output::print(&text).map(|()| exit)
}

fn text(Inspection { name, objects, remarks, .. }: &Inspection) -> String {
    let mut text = if objects.is_empty() { format!("{name} is empty\n") } else { String::new() };
    for object in objects.iter().map(|it| &it.facts) {
        text += &format!("{} at {name}: {}\n", styled(BOLD, &object.label), object.kind);
        for fact in object.lines() {
            let claim = styled(if fact.holds { GOOD } else { DIM }, &fact.claim);
            text += &format!("  {claim}: {}\n", printable(&fact.reason));
        }
    }
    text.extend(remarks.iter().map(|line| format!("{}\n", printable(line))));
    text
}
