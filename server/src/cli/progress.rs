//! `babalint progress`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use babalint_core::text::{count, printable};
use babalint_core::{Milestone, PACK_NAME, PackOutcome, PackProgress, Severity, Workspace};
use serde::Serialize;

use super::output::{self, BOLD, Format, GOOD, colour, styled};
use super::{Exit, Selection, render};
use crate::disk::Disk;

#[derive(clap::Args)]
pub struct Args {
    /// Packs of the game's editor, or folders of text levels
    #[arg(default_value = ".", value_name = "PACK")]
    packs: Vec<PathBuf>,
    /// Also draw the pack as a graph, in this file
    #[arg(short, long, value_name = "OUT.svg")]
    output: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Played {
    path: String,
    #[serde(flatten)]
    progress: PackProgress,
}

pub fn run(args: &Args, selection: &Selection) -> Result<Exit> {
    ensure!(args.output.is_none() || args.packs.len() == 1, "-o draws one pack at a time");
    let workspace = Workspace::new(Disk, selection.dialect);
    let mut packs = Vec::new();
    for path in &args.packs {
        ensure!(path.exists(), "cannot find {}", path.display());
        let is_world = path.ends_with(PACK_NAME);
        ensure!(path.is_dir() || is_world, "{} is no folder: name the pack's", path.display());
        let folder = if is_world { path.parent().unwrap_or(Path::new("")) } else { path };
        let name = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        packs.push(Played { path: name, progress: workspace.progress(folder)? });
    }
    if let Some(path) = &args.output {
        render::write_svg(path, &packs[0].progress.svg)?;
    }
    match args.format {
        _ if args.output.as_deref() == Some(Path::new("-")) => {}
        Format::Json => output::print(&output::json(&serde_json::json!({"packs": packs}))?)?,
        Format::Text => output::print(&packs.iter().map(describe).collect::<Vec<_>>().join("\n"))?,
    }
    Ok(Exit::failing_if(packs.iter().any(|it| it.progress.outcome == PackOutcome::Stuck)))
}

fn describe(Played { path, progress }: &Played) -> String {
    let outcome = match progress.outcome {
        PackOutcome::Completable => styled(GOOD, "completable"),
        PackOutcome::Stuck => styled(colour(Severity::Warning), "stuck"),
        _ => styled(colour(Severity::Info), "unknown"),
    };
    let reason =
        progress.reason.iter().map(|it| format!(": {}", printable(it))).collect::<String>();
    let mut lines = Vec::new();
    for (index, stage) in progress.stages.iter().enumerate() {
        lines.push(format!("{:>3}. {}", index + 1, stage.join(", ")));
    }
    let lists = [
        ("Locked", &progress.locked),
        ("In doubt", &progress.doubtful),
        ("Cannot be won", &progress.unwinnable),
    ];
    for (heading, levels) in lists.into_iter().filter(|(_, levels)| !levels.is_empty()) {
        lines.push(format!("{heading}: {}", levels.join(", ")));
    }
    lines
        .extend(progress.gates.iter().map(|gate| format!("Through {}: {}", gate.name, wins(gate))));
    lines.extend(
        progress
            .last
            .iter()
            .map(|last| format!("To the last level, {}: {}", last.name, wins(last))),
    );
    let opened = count(progress.stages.iter().map(Vec::len).sum(), "puzzle");
    lines.push(match progress.assumed.len() {
        0 => format!("Of {opened} opened: {}.", progress.coverage),
        _ => {
            format!("Of {opened} opened: {}, and so only taken to be winnable.", progress.coverage)
        }
    });
    let body: String = lines.iter().map(|line| format!("{}\n", printable(line))).collect();
    format!("{}: {outcome}{reason}\n{body}", styled(BOLD, path))
}

fn wins(milestone: &Milestone) -> String {
    let wins = count(milestone.wins, "win");
    if milestone.fewest { wins } else { format!("{wins}, or perhaps fewer") }
}
