//! The three grammars, as switches on the one parser.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::words::Name;

/// Which words a level may use, and which physics it is played by.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Dialect {
    /// Nouns, TEXT, properties, IS, AND and NOT.
    #[default]
    Course,
    /// The whole game: every verb, conditions, ALL, GROUP, WORD and letters.
    Game,
    /// The Keke AI Competition: NOUN IS NOUN or PROPERTY, with that engine's physics.
    Keke,
}

impl Dialect {
    /// Every dialect.
    pub const ALL: &[Self] = &[Self::Course, Self::Game, Self::Keke];

    /// The name used in headers, flags and `babalint.toml`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Course => "course",
            Self::Game => "game",
            Self::Keke => "keke",
        }
    }

    /// The `NOUN IS PROPERTY` rules that hold without being spelled.
    pub(crate) fn base_rules(self) -> &'static [(Name, Name)] {
        const RULES: [(Name, Name); 3] =
            [(Name::TEXT, Name::PUSH), (Name::LEVEL, Name::STOP), (Name::CURSOR, Name::SELECT)];
        if self == Self::Game { &RULES } else { &RULES[..1] }
    }

    pub(crate) fn negates_subjects(self) -> bool {
        self == Self::Game
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Dialect {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.iter().find(|dialect| dialect.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| format!("`{name}` is no dialect: use course, game or keke"))
    }
}
