//! Replaces what cells hold.

use babalint_model::cell::Cell;
use babalint_model::level::{ObjectId, Tile};
use babalint_model::text::Edit;

use super::Editor;
use crate::baba::{self, Key, line};
use crate::{Style, keke};

impl Editor<'_> {
    /// Gives each of these cells new tiles, through the legend where it has an alias for them.
    pub fn set_cells(&self, changes: &[(Cell, Vec<Tile>)]) -> Option<Vec<Edit>> {
        let mut edits = Vec::new();
        let mut new_aliases: Vec<(String, &[Tile])> = Vec::new();
        for (cell, tiles) in changes {
            if tiles.iter().any(|tile| tile.name == Tile::UNREAD.name) {
                return None;
            }
            let legend = self.source.legend.iter().map(|alias| (&alias.spelling, &alias.tiles[..]));
            let mut aliases =
                legend.chain(new_aliases.iter().map(|(spelling, it)| (spelling, *it)));
            let alias =
                aliases.find(|(_, it)| !it.is_empty() && it == tiles).map(|(it, _)| it.clone());
            let spelled = baba::spell_cell(tiles.iter().copied(), &self.level.lexicon);
            let spelling = match self.source.style {
                Style::Fixed => return None,
                Style::Keke => keke::character(tiles)?.to_string(),
                Style::Chars if alias.is_none() && !tiles.is_empty() => {
                    let spelling = self.free_alias(&spelled, &new_aliases)?;
                    edits.push(self.add_header(Key::Legend, &format!("{spelling} = {spelled}"))?);
                    new_aliases.push((spelling.clone(), tiles));
                    spelling
                }
                Style::Separated { is_sheet: true, .. } if spelled.contains('"') => {
                    line::quote(&spelled)
                }
                // An alias may have taken the name itself, as in `legend: A = algae`.
                _ if alias.is_none()
                    && self.source.legend.iter().any(|it| it.spelling == spelled) =>
                {
                    if tiles[0].is_word { format!("text:{spelled}") } else { line::quote(&spelled) }
                }
                _ => alias.unwrap_or(spelled),
            };
            edits.push(Edit::replace(self.source.cell_span(*cell)?, spelling));
        }
        Some(edits)
    }

    /// Puts other tiles, or none, in the places of some objects, each in a cell of its own.
    pub fn replace_objects(&self, changes: &[(ObjectId, Option<Tile>)]) -> Option<Vec<Edit>> {
        let objects = self.level.objects();
        let cells = changes.iter().map(|(replaced, new)| {
            let cell = objects[*replaced].cell;
            let tile = |id: ObjectId| if id == *replaced { *new } else { Some(objects[id].tile) };
            (cell, self.level.ids_at(cell).filter_map(tile).collect())
        });
        self.set_cells(&cells.collect::<Vec<(Cell, Vec<Tile>)>>())
    }

    pub fn swap_objects(&self, one: ObjectId, other: ObjectId) -> Option<Vec<Edit>> {
        let tile = |id: ObjectId| Some(self.level.objects()[id].tile);
        self.replace_objects(&[(one, tile(other)), (other, tile(one))])
    }

    /// A character that the legend does not have, from the cell's own name if possible.
    fn free_alias(&self, cell: &str, new: &[(String, &[Tile])]) -> Option<String> {
        let own = cell.chars().filter(char::is_ascii_alphabetic);
        let candidates = own.chain('a'..='z').chain('A'..='Z').chain('0'..='9').chain('α'..='ω');
        let taken =
            self.source.legend.iter().map(|alias| &alias.spelling).chain(new.iter().map(|n| &n.0));
        candidates.map(String::from).find(|candidate| !taken.clone().any(|it| it == candidate))
    }
}
