//! Writes a level in another format, or says what that format cannot hold.

mod diff;
mod keke_set;
mod losses;
mod sheet;

use babalint_model::Dialect;
use babalint_model::analysis::Analysis;
use babalint_model::grid::Grid;
use babalint_model::level::Goal;
use babalint_model::words::Name;

pub use self::diff::for_diff;
pub use self::keke_set::keke_set;
use crate::baba::Key;
use crate::{ReadOptions, auto, baba, json};

/// A format that levels can be written in.
#[non_exhaustive]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Baba,
    /// One entry of a level set; [`keke_set`] makes a file of some.
    Keke,
    Auto,
    Csv,
    Json,
}

impl Target {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Baba => "baba",
            Self::Keke | Self::Json => "json",
            Self::Auto => "txt",
            Self::Csv => "csv",
        }
    }

    /// The dialect of a format that belongs to one engine.
    pub fn dialect(self) -> Option<Dialect> {
        match self {
            Self::Keke => Some(Dialect::Keke),
            Self::Auto => Some(Dialect::Game),
            _ => None,
        }
    }
}

pub struct Options<'a> {
    pub target: Target,
    /// The options that the result will be read with.
    pub reading: &'a ReadOptions,
    /// Leave out the header lines that the target has no place for.
    pub drops_header: bool,
    /// For a Keke level that has no id.
    pub name: &'a str,
}

/// An error names what would be lost.
pub fn write(analysis: &Analysis, options: &Options) -> Result<String, String> {
    let (level, &Options { target, reading, .. }) = (&analysis.level, options);
    if !level.has_board() {
        return Err("a level with no board".to_owned());
    }
    let engine = Default::default();
    let convention = match target {
        Target::Json => &*analysis.convention,
        Target::Keke | Target::Auto => &engine,
        Target::Baba | Target::Csv => &*reading.convention,
    };
    let before = analysis.convention.for_rules_of(level);
    let has = |name| level.objects().iter().any(|it| it.tile.is_word && it.tile.name == name);
    if has(Name::NEAR) && before.within_one() != convention.within_one()
        || has(Name::NEXTTO) && before.next_to() != convention.next_to()
    {
        return Err(
            "what its NEAR or NEXTTO means, since `[grid]` answers differently there".to_owned()
        );
    }
    if level.lexicon.has_spelling_limit() {
        let mut unlimited = level.clone();
        unlimited.lexicon.limit_spelling(None);
        let after = Analysis::new(unlimited, analysis.convention.clone()).words_in_letters();
        if let Some(word) = after.iter().find(|it| !analysis.words_in_letters().contains(it)) {
            let word = level.lexicon.word(*word);
            return Err(format!("its palette, without which its letters would spell {word}"));
        }
    }
    let mut header = baba::write::header(level, analysis.grid(), Grid::new(convention, level))?;
    if target.dialect().is_some() {
        // Other engines have no other goal.
        header.retain(|(key, _, value)| *key != Key::Goal || value != Goal::Win.name());
        losses::refuse(analysis, &header, options)?;
    }
    Ok(match target {
        Target::Json => json::write(level, convention, header)?,
        Target::Baba => baba::write::text(
            baba::write::header_lines(header, reading)?,
            baba::write::rows(level)?,
            reading,
        ),
        Target::Csv => {
            sheet::csv(baba::write::header_lines(header, reading)?, baba::write::rows(level)?)
        }
        Target::Auto => auto::write(level),
        Target::Keke => keke_set::entry(level, options.name),
    })
}
