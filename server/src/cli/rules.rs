//! `babalint rules`.

use std::path::PathBuf;

use anyhow::Result;
use babalint_core::text::{count, printable};
use babalint_core::{CheckedLevel, Possibilities, Severity, Summary};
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
    /// Also say which rules can never be broken, and which may come to hold, with no search
    #[arg(long)]
    possible: bool,
}

pub fn run(args: &Args, selection: &Selection) -> Result<Exit> {
    let selected = selection.of(&args.paths)?;
    let (text, exit) = match args.format {
        Format::Text => {
            let (tables, exit) = levels::each(&selected, |level| {
                let mut text = table(&level);
                if args.possible {
                    text += &possibilities(level.possibilities());
                }
                text
            })?;
            (tables.join("\n"), exit)
        }
        Format::Json => {
            let (levels, exit) = levels::each(&selected, |level| record(&level, args))?;
            (output::levels(levels)?, exit)
        }
    };
    output::print(&text).map(|()| exit)
}

fn record(level: &CheckedLevel, args: &Args) -> Result<String> {
    #[derive(Serialize)]
    struct Fields {
        objects: usize,
        #[serde(flatten)]
        summary: Summary,
        #[serde(flatten)]
        possibilities: Option<Possibilities>,
    }
    let summary = level.summary();
    let possibilities = args.possible.then(|| level.possibilities());
    output::record(level, Fields { objects: summary.objects, summary, possibilities })
}

fn possibilities(Possibilities { fixed, possible, reason, .. }: Possibilities) -> String {
    let reason = reason.as_deref().map(printable);
    let Some(possible) = possible else {
        return format!("  Nothing is known of other boards: {}\n", reason.unwrap_or_default());
    };
    let mut text = section("Proved never to be broken", &fixed);
    text += &section("Not ruled out, of the form NOUN IS WORD", &possible);
    if let Some(reason) = reason {
        text += &format!("  Little is ruled out: {reason}\n");
    }
    text
}

fn section(heading: &str, rules: &[String]) -> String {
    let heading = styled(BOLD, &format!("{heading}:"));
    if rules.is_empty() {
        return format!("  {heading} none\n");
    }
    let lines = rules.iter().map(|rule| format!("    {}\n", printable(rule)));
    format!("  {heading}\n{}", lines.collect::<String>())
}

fn table(level: &CheckedLevel) -> String {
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
