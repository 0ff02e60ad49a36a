//! `babalint rules`.

use std::path::PathBuf;

use anyhow::Result;
use babalint_core::rules::Status;
use babalint_core::summary::Summary;
use babalint_core::text::{count, printable};
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::output::{self, BOLD, DIM, Format, GOOD, colour, styled};
use super::selection::Picked;
use super::{Selection, Verdict};

#[derive(clap::Args)]
pub struct Args {
    /// Files and folders; `-` is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to print the rules
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: &Args, selection: &Selection) -> Result<Verdict> {
    let (text, verdict) = match args.format {
        Format::Text => selection
            .each_level(&args.paths, table)
            .map(|(it, verdict)| (it.join("\n"), verdict))?,
        Format::Json => {
            let (levels, verdict) = selection.each_level(&args.paths, record)?;
            (output::levels(levels), verdict)
        }
    };
    output::print(&text).map(|()| verdict)
}

fn record(picked: Picked) -> String {
    picked.record(json!(Summary::of(&picked.checked)))
}

fn table(picked: Picked) -> String {
    let analysis = &picked.checked.analysis;
    let (level, book) = (&analysis.level, &analysis.book);
    let title = level.header.title.as_ref().map_or(String::new(), |title| format!(" \"{title}\""));
    let objects = count(level.objects().iter().filter(|it| !it.tile.is_edge()).count(), "object");
    let about =
        format!("{title}: {}×{}, {objects}, {}", level.width(), level.height(), level.dialect());
    let warn = colour(babalint_core::Severity::Warning);
    let spelled = (0..book.rules.len()).map(|rule| {
        let place =
            book.sentence_of(rule).map_or("base rule".to_owned(), |it| analysis.show_place(it));
        let status = match book.status(rule) {
            Status::Active => styled(GOOD, "active"),
            Status::Conditional => styled(GOOD, "conditional"),
            Status::Cancelled(_, by) => {
                styled(warn, &format!("cancelled by {}", analysis.show_source(by)))
            }
        };
        (analysis.show_rule(rule), place, status)
    });
    let voided = book.sentences.iter().filter(|it| it.leading_not.is_some()).map(|it| {
        (
            it.show(&level.lexicon),
            analysis.show_place(it),
            styled(warn, "spells nothing: a NOT leads it"),
        )
    });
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
    format!("{}{}\n{}", styled(BOLD, &picked.name()), printable(&about), lines.collect::<String>())
}
