//! The content of one `babalint.toml`.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;
use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};

use babalint_formats::ReadOptions;
use babalint_model::Dialect;
use babalint_model::grid::{Address, Convention};
use babalint_model::level::Allow;
use babalint_model::text::Span;
use babalint_model::words::Definition;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::globs::{GlobIndex, Globs};
use crate::settings::{ConfiguredAllow, PackSettings, Settings, Usage};
use crate::{Lint, Severity};

/// babalint.toml
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// For .baba files and spreadsheets whose header names none.
    dialect: Option<Dialect>,
    /// False if the pack's mod leaves the rules alone, so that its levels get verdicts.
    #[serde(rename = "mod-changes-rules")]
    mod_changes_rules: Option<bool>,
    /// The folder of your own copy of the game, whose sprites are then drawn.
    pub game: Option<std::path::PathBuf>,
    /// What a folder walk leaves out.
    pub exclude: Globs,
    /// Your own words, each with its class, such as "noun" or "verb noun".
    #[schemars(with = "BTreeMap<String, String>")]
    words: Words,
    #[schemars(schema_with = "levels_schema")]
    lints: Levels,
    /// Other settings for some files. Later tables win.
    overrides: Vec<Override>,
    /// Findings to accept in formats that have no header.
    #[schemars(with = "Vec<Allowance>")]
    allow: Vec<toml::Spanned<Allowance>>,
    /// For `convert --to pack` and `progress`.
    pack: PackSettings,
    /// How cells are named and measured.
    grid: Convention,
    /// Of the paths in `allow`, which may be as many as the levels.
    #[serde(skip)]
    allow_index: OnceLock<GlobIndex>,
}

type Words = BTreeMap<String, Parsed<Definition>>;
type Levels = BTreeMap<Parsed<LintName>, LintLevel>;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Override {
    #[serde(alias = "files")]
    path: Globs,
    dialect: Option<Dialect>,
    #[serde(rename = "mod-changes-rules")]
    mod_changes_rules: Option<bool>,
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, String>")]
    words: Words,
    #[serde(default)]
    #[schemars(schema_with = "levels_schema")]
    lints: Levels,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Allowance {
    path: Globs,
    #[schemars(schema_with = "name_schema")]
    lint: Parsed<LintName>,
    /// The level's id, in a file of many.
    level: Option<LevelId>,
    /// A cell that the finding marks.
    at: Option<At>,
    /// With `at`: accepts only a finding whose own cells run from there to here.
    to: Option<At>,
    #[serde(skip)]
    usage: Arc<Usage>,
}

/// The JSON Schema of `babalint.toml`, in the draft that editors' TOML plug-ins read.
pub fn config_schema() -> String {
    let schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<Config>();
    format!("{:#}\n", schema.as_value())
}

fn name_schema(_: &mut SchemaGenerator) -> Schema {
    json_schema!({"enum": Lint::all().iter().map(|lint| lint.name).collect::<Vec<_>>()})
}

fn levels_schema(generator: &mut SchemaGenerator) -> Schema {
    let level = generator.subschema_for::<LintLevel>();
    let of_lint =
        |lint: &&Lint| (lint.name, json_schema!({"description": lint.summary, "allOf": [level]}));
    let properties: BTreeMap<_, _> = Lint::all().iter().map(of_lint).collect();
    json_schema!({"type": "object", "properties": properties, "additionalProperties": false})
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a level's id, as a string or a number")]
enum LevelId {
    Text(String),
    Number(i64),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a cell, such as \"3,2\" or [3, 2]")]
enum At {
    Text(#[schemars(with = "String")] Parsed<Address>),
    Pair(i32, i32),
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum LintLevel {
    Error,
    Warning,
    Info,
    Off,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct LintName(&'static str);

impl FromStr for LintName {
    type Err = crate::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Lint::named(name).map(|lint| Self(lint.name))
    }
}

/// A string that is parsed as it is read, so that a fault comes with its place in the file.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Parsed<T>(T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        String::deserialize(value)?.parse().map(Self).map_err(D::Error::custom)
    }
}

impl Config {
    /// The settings for every file in the configuration's reach.
    pub fn settings(&self, forced: &ReadOptions) -> Settings {
        let convention = self.grid.clone().into();
        let reading = ReadOptions { convention, ..forced.clone() };
        let mut settings = Settings {
            reading,
            mod_changes_rules: self.mod_changes_rules,
            pack: self.pack.clone(),
            ..Settings::default()
        };
        apply(&mut settings, self.dialect, &self.words, &self.lints);
        settings
    }

    /// The one fault that no single table shows.
    pub fn validate(&self) -> Result<(), String> {
        let has_address = self.allow.iter().any(|it| it.get_ref().at.is_some());
        self.grid.reads_pairs().or_else(|cause| {
            if has_address { Err(format!("`at` in `[[allow]]`: {cause}")) } else { Ok(()) }
        })
    }

    pub fn depends_on_path(&self) -> bool {
        !(self.overrides.is_empty() && self.allow.is_empty())
    }

    /// Adds what holds only for this path, which is relative to the configuration's folder.
    pub fn refine(&self, settings: &mut Settings, path: &Path) {
        for it in self.overrides.iter().filter(|it| it.path.matches(path)) {
            settings.mod_changes_rules = it.mod_changes_rules.or(settings.mod_changes_rules);
            apply(settings, it.dialect, &it.words, &it.lints);
        }
        let index = self
            .allow_index
            .get_or_init(|| GlobIndex::new(self.allow.iter().map(|it| &it.get_ref().path)));
        for position in index.candidates(path) {
            let it = self.allow[position].get_ref();
            if !it.path.matches(path) {
                continue;
            }
            let level = it.level.as_ref().map(|id| match id {
                LevelId::Text(id) => id.clone(),
                LevelId::Number(id) => id.to_string(),
            });
            let [at, to] = [&it.at, &it.to].map(|at| {
                at.as_ref().map(|at| match *at {
                    At::Text(Parsed(address)) => address,
                    At::Pair(first, second) => Address(first.into(), second.into()),
                })
            });
            let allow = Allow { lint: it.lint.0.0.into(), at, to, span: None, line: None };
            it.usage.has_matched.store(true, Ordering::Relaxed);
            settings.allows.push(ConfiguredAllow { level, allow, usage: it.usage.clone() });
        }
    }

    /// The `[[allow]]` tables that have accepted nothing, each with its place and why. Unless every file
    /// in reach has been opened, only those for one file can be told.
    pub fn unused_allows(&self, is_all_seen: bool) -> impl Iterator<Item = (Span, String)> {
        self.allow.iter().filter_map(move |table| {
            let Allowance { path, lint, usage, .. } = table.get_ref();
            let has_matched = usage.has_matched.load(Ordering::Relaxed);
            let is_unused = !usage.may_be_needed.load(Ordering::Relaxed)
                && (is_all_seen || has_matched && path.is_one_file());
            let why = if has_matched {
                format!("there is no {} finding for this table to allow", lint.0.0)
            } else {
                "this table's `path` matches no level".into()
            };
            is_unused.then(|| {
                (
                    Span::new(
                        table.span().start,
                        table.span().start + "[[allow]]".len().min(table.span().len()),
                    ),
                    why,
                )
            })
        })
    }
}

fn apply(settings: &mut Settings, dialect: Option<Dialect>, words: &Words, lints: &Levels) {
    settings.reading.dialect = dialect.or(settings.reading.dialect);
    settings.reading.words.extend(words.iter().map(|(word, is)| (word.clone(), is.0.clone())));
    settings.severities.extend(lints.iter().map(|(name, level)| {
        let severity = match level {
            LintLevel::Error => Some(Severity::Error),
            LintLevel::Warning => Some(Severity::Warning),
            LintLevel::Info => Some(Severity::Info),
            LintLevel::Off => None,
        };
        (name.0.0, severity)
    }));
}
