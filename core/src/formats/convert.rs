//! Writes a level in another format, or says what that format cannot hold.

use super::{baba, json};
use crate::analysis::Analysis;
use crate::grid::Grid;
use crate::settings::Settings;
use crate::words::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Baba,
    Json,
}

impl Target {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Baba => "baba",
            Self::Json => "json",
        }
    }
}

/// `settings` are those that the result will be read with. An error names what would be lost.
pub fn write(analysis: &Analysis, target: Target, settings: &Settings) -> Result<String, String> {
    let level = &analysis.level;
    let convention =
        if target == Target::Json { &analysis.convention } else { &settings.convention };
    let before = analysis.convention.for_rules_of(level);
    let has = |name| level.objects().iter().any(|it| it.tile.is_word && it.tile.name == name);
    if has(Name::NEAR) && before.within_one() != convention.within_one()
        || has(Name::NEXTTO) && before.next_to() != convention.next_to()
    {
        return Err(
            "what its NEAR or NEXTTO means, since `[grid]` answers differently there".to_owned()
        );
    }
    let header = baba::write::header(level, analysis.grid(), Grid::new(convention, level))?;
    match target {
        Target::Json => json::write(level, convention, header),
        Target::Baba => Ok(baba::write::text(
            baba::write::header_lines(header, settings)?,
            baba::write::rows(level)?,
            settings,
        )),
    }
}
