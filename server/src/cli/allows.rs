//! `check --add-allows`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Context, Result};
use babalint_core::text::{count, list};
use babalint_core::{Document, Lint, Severity, Workspace};

use super::output;
use super::selection::Selected;
use crate::disk;

/// What was done about the findings of one file.
#[derive(Default)]
struct Added {
    /// How many lines went into it.
    lines: usize,
    /// The tables that are to go into each configuration.
    tables: Vec<(PathBuf, Vec<String>)>,
    /// The lints whose findings are only accepted by hand.
    safeguards: BTreeSet<&'static str>,
}

/// Accepts the findings of at least this level.
pub fn add(selected: &Selected, least: Severity) -> Result<()> {
    let mut results = selected.each_file(|_, document| add_to(selected, &document, least));
    results.extend(selected.pack_files().iter().map(|document| add_to(selected, document, least)));
    let mut total = 0;
    let mut configs = BTreeMap::<PathBuf, Vec<String>>::new();
    let mut safeguards = BTreeSet::new();
    let mut failures = Vec::new();
    for result in results {
        match result {
            Ok(added) => {
                total += added.lines;
                safeguards.extend(added.safeguards);
                for (config, tables) in added.tables {
                    configs.entry(config).or_default().extend(tables);
                }
            }
            Err(failure) => failures.push(failure),
        }
    }
    for (path, mut tables) in configs.into_iter().filter(|it| !it.1.is_empty()) {
        let mut seen = rustc_hash::FxHashSet::default();
        tables.retain(|table| seen.insert(table.clone()));
        let old = std::fs::read(&path).unwrap_or_default();
        let new = Workspace::with_tables(&old, &tables)
            .with_context(|| format!("cannot add to {}", path.display()))?;
        disk::update(&path, &old, &new)?;
        total += tables.len();
    }
    output::note(&format!("Added {}.\n", count(total, "allow")));
    if !safeguards.is_empty() {
        output::note(&format!(
            "Not accepted: {}. An `allow` would end that check for good, so add one only by hand.\n",
            list(safeguards, "and")
        ));
    }
    output::fail_with_last(failures)
}

fn add_to(selected: &Selected, document: &Document, least: Severity) -> Result<Added> {
    let (mut edits, mut added) = (Vec::new(), Added::default());
    document.each_level(|level| {
        let findings = level.findings().iter().filter(|it| it.severity >= least);
        for finding in findings.clone() {
            if Lint::named(finding.lint).is_ok_and(Lint::is_safeguard) {
                added.safeguards.insert(finding.lint);
            }
        }
        if level.takes_header() {
            edits.extend(level.allow(findings));
        } else {
            let root = selected.root_of(level.path());
            added.tables.push(selected.workspace.allow_tables(&level, findings, root));
        }
    });
    if !edits.is_empty() {
        disk::save(document, document.edited(&edits).text())?;
    }
    added.lines = edits.iter().map(|it| it.text.matches("allow: ").count()).sum();
    Ok(added)
}
