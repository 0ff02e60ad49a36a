//! Accepts findings, and finds the `[[allow]]` tables that accept none.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use babalint_formats::Mark;
use babalint_formats::baba::Key;
use babalint_model::text::{self, Edit};

use super::config::Config;
use super::{CONFIG_NAME, Workspace};
use crate::lints::{self, Lint, Runs, bad_header, unused_allow};
use crate::{CheckedLevel, Document, Error, Finding};

/// What was misread has to be mended, an unused `allow` removed, and a safeguard left on.
fn can_allow(finding: &&Finding) -> bool {
    let Ok(lint) = Lint::named(finding.lint) else { return false };
    let is_misread = matches!(lint.runs, Runs::WhileReading) || *lint == bad_header::LINT;
    !is_misread && *lint != unused_allow::LINT && !lint.is_safeguard()
}

impl CheckedLevel {
    /// The edit that accepts these of its findings, but for [safeguards](Lint::is_safeguard).
    /// Nothing unless it [takes a header](Self::takes_header).
    pub fn allow<'a>(&self, findings: impl IntoIterator<Item = &'a Finding>) -> Option<Edit> {
        let values: BTreeSet<_> = findings
            .into_iter()
            .filter(can_allow)
            .map(|it| lints::allowance(it, &Default::default(), self.analysis.grid()))
            .collect();
        let edits = values.iter().filter_map(|value| self.editor().add_header(Key::Allow, value));
        edits.reduce(|all, one| Edit::replace(all.span, all.text + &one.text))
    }
}

impl Workspace {
    /// For a level that takes no header: the `babalint.toml` in which to accept these findings, and a
    /// table for each. Where there is no such file yet, it is one in `root`, a folder above the level.
    pub fn allow_tables<'a>(
        &self,
        level: &CheckedLevel,
        findings: impl IntoIterator<Item = &'a Finding>,
        root: &Path,
    ) -> (PathBuf, Vec<String>) {
        let fresh = || {
            (root.join(CONFIG_NAME), level.path().strip_prefix(root).unwrap_or(level.path()).into())
        };
        let (config, path) = self.configs.file_of(level.path()).unwrap_or_else(fresh);
        let parts = path.iter().map(|part| {
            let escape = |it: char| "*?[]{}\\".contains(it).then_some('\\').into_iter().chain([it]);
            part.to_string_lossy().chars().flat_map(escape).collect::<String>()
        });
        let quote = |text: &str| toml::Value::from(text).to_string();
        let path = quote(&format!("./{}", parts.collect::<Vec<_>>().join("/")));
        let id = level.id().map(|id| format!("level = {}\n", quote(id))).unwrap_or_default();
        let tables = findings.into_iter().filter(can_allow).map(|it| {
            let allowance = lints::allowance(it, &Default::default(), level.analysis.grid());
            let at = allowance
                .split_once(" at ")
                .map(|it| format!("at = {}\n", quote(it.1)))
                .unwrap_or_default();
            format!("[[allow]]\npath = {path}\nlint = {}\n{id}{at}", quote(it.lint))
        });
        (config, tables.collect())
    }

    /// The bytes of a configuration, which need not exist yet, with these tables at its end.
    pub fn with_tables(old: &[u8], tables: &[String]) -> Result<Vec<u8>, Error> {
        let text::Decoded { text, encoding, .. } = text::decode(old);
        let parts = [text.trim_end()]
            .into_iter()
            .filter(|it| !it.is_empty())
            .map(|it| format!("{it}{}", text::line_ending(&text)));
        let added = tables.iter().map(|it| it.replace('\n', text::line_ending(&text)));
        let new = parts.chain(added).collect::<Vec<_>>().join(text::line_ending(&text));
        toml::from_str::<Config>(&new).map_err(|_| {
            Error::new("it has `allow` in a form to which no `[[allow]]` table can be added")
        })?;
        Ok(encoding.encode(&new))
    }

    /// Each configuration with a finding for each `[[allow]]` table that has accepted nothing in the
    /// files opened so far. All the levels under the `walked` folders must have been.
    pub fn unused_allows(&self, walked: &[&Path]) -> Vec<Document> {
        let walked: Vec<_> =
            walked.iter().map(|it| (*it, self.configs.files.resolve(it))).collect();
        let documents = self.configs.all().into_iter().filter_map(|(path, (text, config))| {
            let shown = walked
                .iter()
                .find_map(|(named, whole)| Some(named.join(path.strip_prefix(whole).ok()?)));
            let findings = config
                .unused_allows(shown.is_some())
                .map(|(span, why)| unused_allow::LINT.finding(why, Mark::text(Some(span))));
            let findings: Vec<_> = findings.collect();
            let path = shown.map_or(path, |it| it.strip_prefix(".").unwrap_or(&it).into());
            (!findings.is_empty()).then(|| {
                self.annotated(&path, text, config.settings(&self.configs.forced).into(), findings)
            })
        });
        documents.collect()
    }
}
