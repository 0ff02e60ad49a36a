//! Draws a board as SVG, for `babalint render` and for the editor's preview alike.

mod looks;
mod style;

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use babalint_model::analysis::{Analysis, Role};
use babalint_model::cell::{Axis, Cell, Facing};
use babalint_model::level::{Level, Tile};
use babalint_model::text::printable;
use babalint_model::words::Class;
use unicode_width::UnicodeWidthChar;

use self::looks::Look;
pub use self::style::stylesheet;
use crate::finding::Finding;

/// A cell's side. The cell at the top left starts at 0,0, and the rulers lie outside.
pub const UNIT: usize = 40;
const RULER: usize = 22;

/// A picture with its own styles, which follows the viewer's light or dark theme.
pub fn standalone(analysis: &Analysis, findings: &[Finding]) -> String {
    let style = format!(
        "{}@media (prefers-color-scheme: dark) {{{}}}",
        stylesheet(None),
        stylesheet(Some(""))
    );
    let svg =
        board(analysis, findings).replacen("<defs>", &format!("<style>{style}</style><defs>"), 1);
    svg + "\n"
}

/// A picture that takes its colours from [`stylesheet`].
pub fn board(analysis: &Analysis, findings: &[Finding]) -> String {
    let mut svg = String::new();
    // Writing to a string cannot fail.
    _ = write_board(&mut svg, analysis, findings);
    svg
}

/// One tile on its own, for a palette.
pub fn icon(level: &Level, tile: Tile) -> String {
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" class="baba" viewBox="0 0 {UNIT} {UNIT}">"#
    );
    _ = write_tile(&mut svg, level, tile, Role::Active, &mut |look| look.drawing.to_owned());
    svg + "</svg>"
}

fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

fn corner(cell: Cell) -> (usize, usize) {
    (usize::from(cell.column) * UNIT, usize::from(cell.row) * UNIT)
}

fn write_board(svg: &mut String, analysis: &Analysis, findings: &[Finding]) -> fmt::Result {
    let level = &analysis.level;
    let (width, height) = (level.width() * UNIT, level.height() * UNIT);
    let (outer_width, outer_height) = (width + RULER + 4, height + RULER + 4);
    write!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" class="baba" role="img" width="{outer_width}" height="{outer_height}" viewBox="-{RULER} -{RULER} {outer_width} {outer_height}"><title>{}</title>"#,
        escape(level.header.title.as_deref().unwrap_or("Level"))
    )?;
    write!(
        svg,
        r#"<rect class="page" x="-{RULER}" y="-{RULER}" width="{outer_width}" height="{outer_height}"/>"#
    )?;
    write!(
        svg,
        r#"<rect class="ground" width="{width}" height="{height}"/><path class="lines" d=""#
    )?;
    (0..=level.width()).try_for_each(|column| write!(svg, "M{} 0v{height}", column * UNIT))?;
    (0..=level.height()).try_for_each(|row| write!(svg, "M0 {}h{width}", row * UNIT))?;
    svg.push_str(r#""/><g class="ruler">"#);
    let grid = analysis.grid();
    for column in 0..level.width() {
        write!(
            svg,
            r#"<text x="{}" y="-7">{}</text>"#,
            column * UNIT + UNIT / 2,
            grid.column_number(column as i64)
        )?;
    }
    for row in 0..level.height() {
        write!(
            svg,
            r#"<text x="-12" y="{}">{}</text>"#,
            row * UNIT + UNIT / 2 + 4,
            grid.row_number(row as i64)
        )?;
    }
    svg.push_str("</g>");
    write_objects(svg, analysis)?;
    for landmark in &level.landmarks {
        let (x, y) = corner(landmark.cell);
        let shape = if landmark.is_path {
            r#"<circle cx="20" cy="20" r="5"/>"#
        } else {
            r#"<rect x="2" y="2" width="36" height="36" rx="9"/>"#
        };
        let label: String = landmark.label.trim_end_matches("level").chars().take(7).collect();
        let label = if label == "path" {
            String::new()
        } else {
            format!(r#"<text x="20" y="36">{}</text>"#, escape(&label))
        };
        write!(
            svg,
            r#"<g class="landmark ink" transform="translate({x} {y})"><title>{}</title>{shape}{label}</g>"#,
            escape(&landmark.meaning)
        )?;
    }
    for finding in findings {
        let (Some(first), Some(last)) =
            (finding.mark.cells.iter().min(), finding.mark.cells.iter().max())
        else {
            continue;
        };
        write_frame(svg, &format!("finding {}", finding.severity), *first, *last)?;
        write!(svg, "<title>{}</title></rect>", escape(&finding.message))?;
    }
    svg.write_str("</svg>")
}

/// Opens a rectangle around two cells and those between them.
fn write_frame(svg: &mut String, class: &str, one: Cell, other: Cell) -> fmt::Result {
    let ((x, y), (far_x, far_y)) = (corner(one), corner(other));
    let (width, height) = (x.abs_diff(far_x) + UNIT - 2, y.abs_diff(far_y) + UNIT - 2);
    write!(
        svg,
        r#"<rect class="{class}" x="{}" y="{}" width="{width}" height="{height}" rx="7">"#,
        x.min(far_x) + 1,
        y + 1
    )
}

/// Things lie under the glow of active sentences, which lies under the words.
fn write_objects(svg: &mut String, analysis: &Analysis) -> fmt::Result {
    let (level, roles) = (&analysis.level, analysis.roles());
    let mut used = BTreeSet::new();
    let mut layer = |svg: &mut String, words: bool| {
        let mut ids: Vec<_> =
            (0..roles.len()).filter(|id| level.objects()[*id].tile.is_word == words).collect();
        ids.sort_by_cached_key(|id| {
            !Look::of(level.lexicon.thing(level.objects()[*id].tile.name)).is_ground
        });
        ids.into_iter().try_for_each(|id| {
            let object = level.objects()[id];
            let (x, y) = corner(object.cell);
            // Stacked words step down the cell, so that each can be read.
            let stack = || {
                level.ids_at(object.cell).filter(|id| words && level.objects()[*id].tile.is_word)
            };
            match (stack().count(), stack().take_while(|other| *other < id).count()) {
                (..2, _) => write!(svg, r#"<g transform="translate({x} {y})">"#)?,
                (count, at) => {
                    let step = at * 15 / (count - 1);
                    write!(
                        svg,
                        r#"<g transform="translate({} {}) scale(.62)">"#,
                        x + step,
                        y + step
                    )?;
                }
            }
            write_tile(svg, level, object.tile, roles[id], &mut |look| {
                used.insert((look.shape, look.drawing));
                format!(r##"<use href="#baba-{}"/>"##, look.shape)
            })?;
            svg.write_str("</g>")
        })
    };
    layer(svg, false)?;
    let cell = |id: usize| level.objects()[id].cell;
    for sentence in analysis.book.sentences.iter().filter(|it| analysis.is_active(it)) {
        write_frame(
            svg,
            "glow",
            cell(sentence.tiles[0]),
            cell(sentence.tiles[sentence.tiles.len() - 1]),
        )?;
        svg.push_str("</rect>");
    }
    layer(svg, true)?;
    for sentence in &analysis.book.sentences {
        for (id, role) in sentence.tiles.iter().zip(analysis.roles_in(sentence)) {
            let (x, y) = corner(cell(*id));
            match (role, sentence.axis) {
                (Role::Cancelled, Axis::Across) => {
                    write!(svg, r#"<path class="strike" d="M{x} {}h{UNIT}"/>"#, y + UNIT / 2)?
                }
                (Role::Cancelled, Axis::Down) => {
                    write!(svg, r#"<path class="strike" d="M{} {y}v{UNIT}"/>"#, x + UNIT / 2)?
                }
                _ => {}
            }
        }
    }
    svg.push_str("<defs>");
    used.iter()
        .try_for_each(|(shape, drawing)| write!(svg, r#"<g id="baba-{shape}">{drawing}</g>"#))?;
    svg.write_str("</defs>")
}

fn write_tile(
    svg: &mut String,
    level: &Level,
    tile: Tile,
    role: Role,
    shape: &mut dyn FnMut(&Look) -> String,
) -> fmt::Result {
    let (look, label) = (Look::of(level.lexicon.thing(tile.name)), level.label(tile));
    let Some(class) = level.class(tile) else {
        write!(
            svg,
            r#"<g class="thing {}"><title>{}</title>{}"#,
            look.hue,
            escape(label),
            shape(&look)
        )?;
        if look.needs_name {
            write!(
                svg,
                r#"<text class="name" x="20" y="24">{}</text>"#,
                escape(&label.chars().take(3).collect::<String>())
            )?;
        }
        if tile.facing != Facing::Right && !look.is_ground {
            write!(
                svg,
                r#"<path class="facing" d="M39 20l-5-4v8z" transform="rotate(-{} 20 20)"/>"#,
                45 * tile.facing.eighths()
            )?;
        }
        return svg.write_str("</g>");
    };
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
