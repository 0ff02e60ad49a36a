//! `babalint inspect`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use babalint_core::facts;
use babalint_core::grid::Address;
use babalint_core::text::printable;
use serde_json::json;

use super::output::{self, BOLD, DIM, Format, GOOD, styled};
use super::{Selection, Verdict};

#[derive(clap::Args)]
pub struct Args {
    /// A level's file; `-` is standard input
    file: PathBuf,
    /// The cell, as messages print it
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    at: Address,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: &Args, selection: &Selection) -> Result<Verdict> {
    let (Some(picked), verdict) = selection.one_level(&args.file)? else {
        return Ok(Verdict::Findings);
    };
    let analysis = &picked.checked.analysis;
    let (grid, at) = (analysis.grid(), args.at);
    let outside =
        || format!("({at}) is outside {}, whose cells run from {}", picked.name(), grid.extent());
    let objects = facts::at(analysis, grid.cell(at).with_context(outside)?);
    let mut text = if objects.is_empty() { format!("({at}) is empty\n") } else { String::new() };
    for object in &objects {
        text += &format!("{} at ({at}): {}\n", styled(BOLD, &object.label), object.kind);
        for fact in &object.facts {
            let claim = styled(if fact.holds { GOOD } else { DIM }, &fact.claim);
            text += &format!("  {claim}: {}\n", printable(&fact.reason));
        }
    }
    if args.format == Format::Json {
        text = output::json(&json!({"cell": at, "objects": objects}))?;
    }
    output::print(&text).map(|()| verdict)
}
