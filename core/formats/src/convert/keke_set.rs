//! Writes a level set of the Keke AI Competition.

use babalint_model::level::Level;
use babalint_model::moves::Move;
use serde_json::json;

use crate::keke;

/// `name` is the id of a level that has none.
pub(super) fn entry(level: &Level, name: &str) -> String {
    let character = |cell| keke::character(&level.tiles_at(cell).collect::<Vec<_>>());
    let cells: Vec<_> = level.cells().filter_map(character).collect();
    let mut rows: Vec<String> = cells.chunks(level.width()).map(String::from_iter).collect();
    // That engine looks past the ends of a board that has no border.
    let is_wall = |row: &String| row.bytes().all(|it| it == b'_');
    if !(is_wall(&rows[0])
        && is_wall(&rows[rows.len() - 1])
        && rows.iter().all(|it| it.starts_with('_') && it.ends_with('_')))
    {
        let wall = ["_".repeat(level.width() + 2)];
        rows = wall
            .iter()
            .cloned()
            .chain(rows.iter().map(|row| format!("_{row}_")))
            .chain(wall.clone())
            .collect();
    }
    let header = &level.header;
    let entry = json!({
        "id": header.id.as_deref().unwrap_or(name),
        "name": header.title,
        "author": header.author.as_deref().unwrap_or_default(),
        "ascii": rows.join("\n"),
        "solution": Move::spell(header.solution.as_deref().unwrap_or_default()),
    });
    entry.to_string()
}

/// A whole file, of levels that were each converted to [`super::Target::Keke`].
pub fn keke_set<'a>(entries: impl IntoIterator<Item = &'a str>) -> String {
    format!("{{\"levels\": [\n  {}\n]}}\n", entries.into_iter().collect::<Vec<_>>().join(",\n  "))
}
