//! Draws a board as SVG, for `babalint render` and for the editor's preview alike.

mod graph;
mod ground;
mod icons;
mod looks;
mod objects;
mod sprites;
mod strip;
mod style;

use std::borrow::Cow;
use std::fmt::{self, Write};

use babalint_model::analysis::Analysis;
use babalint_model::cell::Cell;
use babalint_model::map::{Landmark, LandmarkKind};
use babalint_model::text::printable;

pub(crate) use self::graph::{GraphNode, graph};
pub use self::objects::icon;
pub(crate) use self::sprites::{Sprites, Wardrobe};
pub use self::strip::Strip;
pub use self::style::stylesheet;
use crate::finding::Finding;

/// A cell's side. The cell at the top left starts at 0,0, and the rulers lie outside.
pub const UNIT: usize = 40;
const RULER: usize = 22;

/// A picture with its own styles, which follows the viewer's light or dark theme.
pub fn standalone(
    analysis: &Analysis,
    findings: &[Finding],
    wardrobe: Option<&Wardrobe>,
) -> String {
    let style = own_styles();
    let svg = board(analysis, findings, wardrobe).replacen(
        '\n',
        &format!("\n<style>{style}</style>\n"),
        1,
    );
    svg + "\n"
}

/// A whole SVG file around `body`, with the board's styles and then `style`.
fn file(title: &str, (width, height): (usize, usize), style: &str, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"baba\" role=\"img\" width=\"{width}\" \
         height=\"{height}\">\n<style>{}{style}</style>\n<title>{}</title>\n\
         <rect class=\"page\" width=\"{width}\" height=\"{height}\"/>\n{body}</svg>\n",
        own_styles(),
        escape(title)
    )
}

fn own_styles() -> String {
    format!("{}@media (prefers-color-scheme: dark) {{{}}}", stylesheet(None), stylesheet(Some("")))
}

/// A picture that takes its colours from [`stylesheet`]. Between its first line and its last, each is
/// one element, so that a viewer can tell what has changed.
pub fn board(analysis: &Analysis, findings: &[Finding], wardrobe: Option<&Wardrobe>) -> String {
    let mut svg = String::new();
    // Writing to a string cannot fail.
    _ = write_board(&mut svg, analysis, findings, wardrobe);
    svg
}

fn escape(text: &str) -> Cow<'_, str> {
    let mut text = printable(text);
    for (character, entity) in [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")] {
        if text.contains(character) {
            text = text.replace(character, entity).into();
        }
    }
    text
}

fn corner(cell: Cell) -> (usize, usize) {
    (usize::from(cell.column) * UNIT, usize::from(cell.row) * UNIT)
}

fn write_board(
    svg: &mut String,
    analysis: &Analysis,
    findings: &[Finding],
    wardrobe: Option<&Wardrobe>,
) -> fmt::Result {
    let level = &analysis.level;
    let (width, height) = (level.width() * UNIT, level.height() * UNIT);
    let (outer_width, outer_height) = (width + RULER + 4, height + RULER + 4);
    write!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" class="baba" role="img" width="{outer_width}" height="{outer_height}" viewBox="-{RULER} -{RULER} {outer_width} {outer_height}">"#
    )?;
    writeln!(svg, "\n<title>{}</title>", escape(level.header.title.as_deref().unwrap_or("Level")))?;
    writeln!(
        svg,
        r#"<rect class="page" x="-{RULER}" y="-{RULER}" width="{outer_width}" height="{outer_height}"/>"#
    )?;
    write!(
        svg,
        r#"<g><rect class="ground{}" width="{width}" height="{height}"/><path class="lines" d=""#,
        if wardrobe.is_some() { " night" } else { "" }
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
    svg.push_str("</g></g>\n");
    objects::write(svg, analysis, wardrobe)?;
    level.landmarks.iter().try_for_each(|it| write_landmark(svg, it))?;
    for finding in findings {
        let (Some(first), Some(last)) =
            (finding.mark.cells.iter().min(), finding.mark.cells.iter().max())
        else {
            continue;
        };
        write_frame(svg, &format!("finding {}", finding.severity), *first, *last)?;
        writeln!(svg, "<title>{}</title></rect>", escape(&finding.message))?;
    }
    svg.write_str("</svg>")
}

/// What is locked at the start has a broken outline.
fn write_landmark(svg: &mut String, landmark: &Landmark) -> fmt::Result {
    let (x, y) = corner(landmark.cell);
    let (shape, has_label) = match &landmark.kind {
        LandmarkKind::Path(path) if path.gate.is_none() => {
            (r#"<circle cx="20" cy="20" r="5"/>"#, false)
        }
        LandmarkKind::Path(_) => (r#"<rect x="12" y="8" width="16" height="16" rx="2"/>"#, true),
        LandmarkKind::Cursor => (r#"<circle cx="20" cy="18" r="9"/>"#, false),
        _ => (r#"<rect x="2" y="2" width="36" height="36" rx="9"/>"#, true),
    };
    let is_locked = !landmark.starts_open() && landmark.kind != LandmarkKind::Cursor;
    write!(
        svg,
        r#"<g class="landmark ink{}" transform="translate({x} {y})"><title>{}</title>{shape}"#,
        if is_locked { " locked" } else { "" },
        escape(&landmark.meaning())
    )?;
    if has_label {
        let label: String = landmark.label().trim_end_matches("level").chars().take(7).collect();
        write!(svg, r#"<text x="20" y="36">{}</text>"#, escape(&label))?;
    }
    svg.write_str("</g>\n")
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
