//! `check --add-allows`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use babalint_core::text::count;
use babalint_core::{CheckedLevel, Document, Severity, Workspace};

use super::selection::Selected;
use super::solver::{Limits, Solver};
use super::{check, output};
use crate::disk;

/// How many lines went into a file, and the tables for each configuration.
type Added = (usize, Vec<(PathBuf, Vec<String>)>);

/// Accepts the findings of at least this level. With `limits`, also those of a search.
pub fn add(selected: &Selected, limits: Option<&Limits>, least: Severity) -> Result<()> {
    let to_levels = |solver: Option<&Solver>| {
        selected.each_file(|_, document| add_to(selected, solver, &document, least))
    };
    let mut results = match limits {
        Some(limits) => Solver::with(limits, &selected.files, |solver| to_levels(Some(solver)))?,
        None => to_levels(None),
    };
    results.extend(
        selected.pack_files().iter().map(|document| add_to(selected, None, document, least)),
    );
    let (mut total, mut configs, mut failures) =
        (0, BTreeMap::<PathBuf, Vec<String>>::new(), Vec::new());
    for (lines, tables) in
        results.into_iter().filter_map(|it| it.map_err(|it| failures.push(it)).ok())
    {
        total += lines;
        tables
            .into_iter()
            .for_each(|(config, tables)| configs.entry(config).or_default().extend(tables));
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
    output::fail_with_last(failures)
}

fn add_to(
    selected: &Selected,
    solver: Option<&Solver>,
    document: &Document,
    least: Severity,
) -> Result<Added> {
    let (mut edits, mut tables) = (Vec::new(), Vec::new());
    check::each_level(solver, document, |level: CheckedLevel| {
        let findings = level.findings().iter().filter(|it| it.severity >= least);
        if level.takes_header() {
            edits.extend(level.allow(findings));
        } else {
            tables.push(selected.workspace.allow_tables(
                &level,
                findings,
                selected.root_of(level.path()),
            ));
        }
    });
    if !edits.is_empty() {
        disk::save(document, document.edited(&edits).text())?;
    }
    Ok((edits.iter().map(|it| it.text.matches("allow: ").count()).sum(), tables))
}
