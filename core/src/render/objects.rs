//! Draws the things and the words.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::hash::BuildHasher;

use babalint_model::analysis::{Analysis, Role};
use babalint_model::cell::Axis;
use babalint_model::level::{Level, ObjectId, Tile};
use babalint_model::rules::Term;
use babalint_model::words::{Class, Name};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use unicode_width::UnicodeWidthChar;

use super::looks::Look;
use super::{UNIT, Wardrobe, corner, escape, write_frame};

struct Painter<'a> {
    analysis: &'a Analysis,
    wardrobe: Option<&'a Wardrobe<'a>>,
    roles: Vec<Role>,
    looks: FxHashMap<Name, Look>,
    /// The nouns that some rule is about.
    ruled: FxHashSet<Name>,
    /// Those of them that a rule moves or shifts the way they face.
    steered: FxHashSet<Name>,
    facing_matters: &'a dyn Fn(Tile) -> bool,
    /// The drawings that are used, by their ids.
    drawings: BTreeMap<String, String>,
    /// Each tile as it has been drawn with no sprite. A level has many of few.
    figures: FxHashMap<(Tile, Role), String>,
}

/// Things lie under the glow of active sentences, which lies under the words.
pub(super) fn write(
    svg: &mut String,
    analysis: &Analysis,
    wardrobe: Option<&Wardrobe>,
) -> fmt::Result {
    let (level, mut looks) = (&analysis.level, FxHashMap::default());
    level.objects().iter().for_each(|it| {
        _ = looks
            .entry(it.tile.name)
            .or_insert_with_key(|name| Look::of(level.lexicon.thing(*name)))
    });
    let ruled = analysis.book.standing().map(|it| it.1.noun()).collect();
    let steering = analysis.book.standing().filter(|it| {
        [Name::MOVE, Name::AUTO, Name::SHIFT].map(Term::plain).contains(&it.1.statement.object)
    });
    let mut painter = Painter {
        analysis,
        wardrobe,
        roles: analysis.roles(),
        looks,
        ruled,
        steered: steering.map(|it| it.1.noun()).collect(),
        facing_matters: &level.facing_matters(),
        drawings: BTreeMap::new(),
        figures: FxHashMap::default(),
    };
    let (words, mut things): (Vec<_>, Vec<_>) =
        (0..level.objects().len()).partition(|id| level.objects()[*id].tile.is_word);
    // A level's icon is drawn as a landmark, with its name.
    let landmarks: FxHashSet<_> =
        level.landmarks.iter().filter(|it| it.icon().is_some()).map(|it| it.cell).collect();
    things.retain(|id| {
        level.objects()[*id].tile.name != Name::LEVEL
            || !landmarks.contains(&level.objects()[*id].cell)
    });
    let (ground, mut things): (Vec<_>, Vec<_>) =
        things.into_iter().partition(|id| painter.is_plain_ground(*id));
    let row = |id: &ObjectId| level.objects()[*id].cell.row;
    ground.chunk_by(|a, b| row(a) == row(b)).try_for_each(|it| painter.write_ground(svg, it))?;
    things.sort_by_key(|id| !painter.is_below(*id));
    things.into_iter().try_for_each(|id| painter.write_object(svg, id))?;
    let cell = |id: usize| level.objects()[id].cell;
    for sentence in analysis.book.sentences.iter().filter(|it| analysis.is_active(it)) {
        write_frame(
            svg,
            "glow",
            cell(sentence.tiles[0]),
            cell(sentence.tiles[sentence.tiles.len() - 1]),
        )?;
        svg.push_str("</rect>\n");
    }
    words.into_iter().try_for_each(|id| painter.write_object(svg, id))?;
    for sentence in &analysis.book.sentences {
        for (id, _) in sentence
            .tiles
            .iter()
            .zip(analysis.roles_in(sentence))
            .filter(|it| it.1 == Role::Cancelled)
        {
            let (x, y) = corner(cell(*id));
            match sentence.axis {
                Axis::Across => {
                    writeln!(svg, r#"<path class="strike" d="M{x} {}h{UNIT}"/>"#, y + UNIT / 2)?
                }
                Axis::Down => {
                    writeln!(svg, r#"<path class="strike" d="M{} {y}v{UNIT}"/>"#, x + UNIT / 2)?
                }
            }
        }
    }
    painter.drawings.iter().try_for_each(|(id, drawing)| {
        writeln!(svg, r#"<defs><g id="baba-{id}">{drawing}</g></defs>"#)
    })
}

impl Painter<'_> {
    fn recedes(&self, name: Name) -> bool {
        self.looks[&name].is_scenery && !self.ruled.contains(&name)
    }

    /// Ground and scenery fill their cell, and whatever else is there stands on them.
    fn is_below(&self, id: ObjectId) -> bool {
        let tile = self.analysis.level.objects()[id].tile;
        !tile.is_word && (self.looks[&tile.name].ground.is_some() || self.recedes(tile.name))
    }

    /// Whether it is ground with no sprite and no facing to show.
    fn is_plain_ground(&self, id: ObjectId) -> bool {
        let name = self.analysis.level.objects()[id].tile.name;
        self.wardrobe.is_none()
            && self.looks[&name].ground.is_some()
            && !self.steered.contains(&name)
    }

    /// One element for each kind among these.
    fn write_ground(&self, svg: &mut String, ids: &[ObjectId]) -> fmt::Result {
        let (level, mut kinds) = (&self.analysis.level, BTreeMap::<_, Vec<_>>::new());
        for object in ids.iter().map(|id| level.objects()[*id]) {
            kinds.entry(object.tile.name).or_default().push(corner(object.cell));
        }
        for (name, corners) in kinds {
            let look = &self.looks[&name];
            let drawing = look.ground.map(|it| it.drawing(&corners)).unwrap_or_default();
            write_thing(svg, level, Tile::thing(name), look, self.thing_class(name), &drawing)?;
            svg.push('\n');
        }
        Ok(())
    }

    fn thing_class(&self, name: Name) -> &'static str {
        if self.recedes(name) { " scenery" } else { "" }
    }

    fn write_object(&mut self, svg: &mut String, id: ObjectId) -> fmt::Result {
        let level = &self.analysis.level;
        let object = level.objects()[id];
        let ((x, y), tile, role) = (corner(object.cell), object.tile, self.roles[id]);
        // Stacked objects step down the cell, so that each can be made out.
        let stack =
            level.ids_at(object.cell).filter(|other| !self.is_below(*other) && !self.is_below(id));
        match (stack.clone().count(), stack.take_while(|other| *other < id).count()) {
            (..2, _) => write!(svg, r#"<g transform="translate({x} {y})">"#)?,
            (count, at) => write!(
                svg,
                r#"<g transform="translate({} {}) scale(.62)">"#,
                x + at * 15 / (count - 1),
                y + at * 15 / (count - 1)
            )?,
        }
        let look = &self.looks[&tile.name];
        if let Some(uri) =
            self.wardrobe.and_then(|it| it.sprite(level, object, role == Role::Active))
        {
            let name = format!("sprite-{:x}", FxBuildHasher.hash_one(&uri));
            write!(
                svg,
                r##"<g class="sprite"><title>{}</title><use href="#baba-{name}"/></g>"##,
                escape(level.label(tile))
            )?;
            self.drawings.entry(name).or_insert_with(|| {
                format!(r#"<image width="{UNIT}" height="{UNIT}" href="{uri}"/>"#)
            });
        } else if let Some(figure) = self.figures.get(&(tile, role)) {
            svg.push_str(figure);
        } else {
            let start = svg.len();
            if tile.is_word {
                write_word(svg, level, tile, role, look)?;
            } else {
                let drawing = format!(r##"<use href="#baba-{}"/>"##, look.shape);
                write_thing(svg, level, tile, look, self.thing_class(tile.name), &drawing)?;
                self.drawings.insert(look.shape.to_string(), look.drawing.to_string());
            }
            self.figures.insert((tile, role), svg[start..].to_owned());
        }
        let is_plain = look.ground.is_some() || self.recedes(tile.name) || tile.is_word;
        if self.steered.contains(&tile.noun()) || !is_plain && (self.facing_matters)(tile) {
            write!(
                svg,
                r#"<path class="facing" d="M39.5 20l-6-5v10z" transform="rotate(-{} 20 20)"/>"#,
                45 * tile.facing.eighths()
            )?;
        }
        svg.write_str("</g>\n")
    }
}

/// One tile on its own, for a palette.
pub fn icon(level: &Level, tile: Tile) -> String {
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" class="baba" viewBox="0 0 {UNIT} {UNIT}">"#
    );
    let look = Look::of(level.lexicon.thing(tile.name));
    // Writing to a string cannot fail.
    _ = if tile.is_word {
        write_word(&mut svg, level, tile, Role::Active, &look)
    } else {
        write_thing(&mut svg, level, tile, &look, "", &look.drawing)
    };
    svg + "</svg>"
}

fn write_thing(
    svg: &mut String,
    level: &Level,
    tile: Tile,
    look: &Look,
    class: &str,
    drawing: &str,
) -> fmt::Result {
    let label = level.label(tile);
    write!(svg, r#"<g class="thing {}{class}"><title>{}</title>"#, look.hue, escape(label))?;
    match label {
        // These pictures point somewhere themselves.
        "belt" | "arrow" => write!(
            svg,
            r#"<g transform="rotate(-{} 20 20)">{drawing}</g>"#,
            45 * tile.facing.eighths()
        )?,
        _ => svg.push_str(drawing),
    }
    if look.needs_name {
        write!(
            svg,
            r#"<text class="name" x="20" y="24">{}</text>"#,
            escape(&label.chars().take(3).collect::<String>())
        )?;
    }
    svg.write_str("</g>")
}

fn write_word(svg: &mut String, level: &Level, tile: Tile, role: Role, look: &Look) -> fmt::Result {
    let (class, label) = (level.lexicon.class(tile.name), level.label(tile));
    let (kind, hue) = match class {
        Class::Noun => ("noun", look.hue),
        Class::Property => ("property", look.hue),
        Class::Unknown => ("unknown", "red"),
        _ => ("operator", "ink"),
    };
    let role = ["loose", "cancelled", "active"][role as usize];
    write!(
        svg,
        r#"<g class="word {kind} {role} {hue}"><title>{}</title><rect x="3" y="3" width="34" height="34" rx="5"/>"#,
        escape(label)
    )?;
    // More than three letters take two lines, so that they stay legible on a large board.
    let letters: Vec<char> = label.chars().take(12).collect();
    let per_line = if letters.len() > 3 { letters.len().div_ceil(2) } else { 3 };
    let lines = letters.len().div_ceil(per_line);
    for (number, line) in letters.chunks(per_line).enumerate() {
        let columns: usize = line.iter().map(|letter| letter.width().unwrap_or(1)).sum();
        let size = if lines == 1 { 17 } else { 15 };
        let y = if lines == 1 { 26 } else { 18 + 14 * number };
        let fit = if columns * size > 50 {
            r#" textLength="30" lengthAdjust="spacingAndGlyphs""#
        } else {
            ""
        };
        write!(
            svg,
            r#"<text x="20" y="{y}" font-size="{size}"{fit}>{}</text>"#,
            escape(&String::from_iter(line))
        )?;
    }
    svg.write_str("</g>")
}
