//! What the grammar knows of a word: its class, and what may follow it.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    Noun,
    Verb,
    Property,
    Prefix,
    Not,
    Letter,
    And,
    Infix,
    Note,
    /// A mod's word, a misspelling or a word of another dialect: no conclusion rests on it.
    Unknown,
}

impl Class {
    /// In the order that the game's files number them.
    pub const ALL: [Self; 10] = [
        Self::Noun,
        Self::Verb,
        Self::Property,
        Self::Prefix,
        Self::Not,
        Self::Letter,
        Self::And,
        Self::Infix,
        Self::Note,
        Self::Unknown,
    ];

    /// The spelling in a `word:` line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Noun => "noun",
            Self::Verb => "verb",
            Self::Property => "property",
            Self::Prefix => "prefix-condition",
            Self::Not => "not",
            Self::Letter => "letter",
            Self::And => "and",
            Self::Infix => "infix-condition",
            Self::Note => "note",
            Self::Unknown => "unknown",
        }
    }

    /// The class in a message: "YOU is a property".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Noun => "a noun",
            Self::Verb => "a verb",
            Self::Property => "a property",
            Self::Prefix | Self::Infix => "a condition",
            Self::Not => "a negation",
            Self::Letter => "a letter",
            Self::And => "a conjunction",
            Self::Note => "a note",
            Self::Unknown => "not understood",
        }
    }

    pub fn is_argument(self) -> bool {
        matches!(self, Self::Noun | Self::Property | Self::Note)
    }

    fn named(name: &str) -> Option<Self> {
        let is = |class: &Self| {
            let full = class.name();
            name.eq_ignore_ascii_case(full)
                || name.eq_ignore_ascii_case(full.trim_end_matches("-condition"))
        };
        Self::ALL.into_iter().find(is)
    }
}

/// The arguments that a verb or an infix condition accepts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Takes {
    pub classes: Vec<Class>,
    /// Single words of other classes, in lower case, such as FACING's four directions.
    pub words: Vec<String>,
}

impl Takes {
    /// "a noun or a property".
    pub fn phrase(&self) -> String {
        let classes = self.classes.iter().map(|class| class.phrase().to_owned());
        let words = self.words.iter().map(|word| word.to_uppercase());
        crate::text::list(classes.chain(words), "or")
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    pub class: Class,
    pub takes: Takes,
}

impl Definition {
    /// A verb or an infix condition takes nouns unless it is told otherwise.
    pub fn new(class: Class, mut takes: Takes) -> Self {
        if !matches!(class, Class::Verb | Class::Infix) {
            takes = Takes::default();
        } else if takes == Takes::default() {
            takes.classes.push(Class::Noun);
        }
        takes.classes.sort_by_key(|class| *class as u8);
        takes.classes.dedup();
        takes.words.sort();
        Self { class, takes }
    }
}

/// Reads `noun`, `verb noun property` or `infix-condition noun UP DOWN`.
impl FromStr for Definition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut parts = text.split([' ', '\t', '\u{a0}', ',']).filter(|part| !part.is_empty());
        let first = parts.next().unwrap_or_default();
        let class = Class::named(first).ok_or_else(|| {
            let classes = crate::text::list(Class::ALL.map(Class::name), "or");
            format!("`{first}` is no word class: use {classes}")
        })?;
        let mut takes = Takes::default();
        for part in parts {
            if !matches!(class, Class::Verb | Class::Infix) {
                return Err(format!("only a verb or an infix condition takes `{part}`"));
            }
            match Class::named(part) {
                Some(argument) if argument.is_argument() => takes.classes.push(argument),
                _ if !part.chars().any(char::is_lowercase) => takes.words.push(part.to_lowercase()),
                _ => {
                    return Err(format!(
                        "`{part}` is no argument: use noun, property, note or a word in upper case"
                    ));
                }
            }
        }
        Ok(Self::new(class, takes))
    }
}

impl fmt::Display for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.class.name())?;
        self.takes.classes.iter().try_for_each(|class| write!(f, " {}", class.name()))?;
        self.takes.words.iter().try_for_each(|word| write!(f, " {}", word.to_uppercase()))
    }
}
