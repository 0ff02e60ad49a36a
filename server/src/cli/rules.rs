//! `babalint rules`.

use std::path::PathBuf;

use anyhow::Result;
use babalint_core::text::{count, printable};
use babalint_core::{CheckedLevel, Severity, Summary};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::output::{self, BOLD, DIM, Format, GOOD, colour, styled};
use super::{Exit, Selection, levels};

#[derive(clap::Args)]
pub struct Args {
    /// Files and folders; `-` is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to print the rules
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: &Args, selection: &Selection) -> Result<Exit> {
    let selected = selection.of(&args.paths)?;
    let (text, exit) = match args.format {
        Format::Text => levels::each(&selected, table).map(|(it, exit)| (it.join("\n"), exit))?,
        Format::Json => {
            let (levels, exit) = levels::each(&selected, record)?;
            (output::levels(levels)?, exit)
        }
    };
    output::print(&text).map(|()| exit)
}

fn record(level: CheckedLevel) -> Result<String> {
    #[derive(Serialize)]
    struct Fields {
        objects: usize,
        #[serde(flatten)]
        summary: Summary,
    }
    let summary = level.summary();
    output::record(&level, Fields { objects: summary.objects, summary })
}

fn table(level: CheckedLevel) -> String {
    let Summary { width, height, objects, title, dialect, spellings, void_sentences, .. } =
        level.summary();
    let title = title.map_or(String::new(), |title| format!(" \"{title}\""));
    let about = format!("{title}: {width}×{height}, {}, {dialect}", count(objects, "object"));
    let warn = colour(Severity::Warning);
    let spelled = spellings.into_iter().map(|it| {
        let cancelled = |by| styled(warn, &format!("cancelled by {by}"));
        (it.rule, it.place, it.cancelled_at.map_or_else(|| styled(GOOD, it.status), cancelled))
    });
    let voided = void_sentences
        .into_iter()
        .map(|(words, place)| (words, place, styled(warn, "spells nothing: a NOT leads it")));
    let lines: Vec<_> = spelled
        .chain(voided)
        .map(|(rule, place, status)| (printable(&rule).into_owned(), place, status))
        .collect();
    let rule_width = lines.iter().map(|(rule, ..)| rule.width()).max().unwrap_or(0);
    let place_width = lines.iter().map(|(_, place, _)| place.len()).max().unwrap_or(0);
    let lines = lines.iter().map(|(rule, place, status)| {
        let gap = " ".repeat(rule_width - rule.width());
        format!("  {rule}{gap}  {}  {status}\n", styled(DIM, &format!("{place:place_width$}")))
    });
    format!("{}{}\n{}", styled(BOLD, &level.name()), printable(&about), lines.collect::<String>())
}
