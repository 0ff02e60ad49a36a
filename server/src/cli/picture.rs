//! A board, or a part of it, drawn in the terminal.

use anstyle::{AnsiColor, Style};
use babalint_core::text::printable;
use babalint_core::{
    Cell, CheckedLevel, Diagram, DiagramCell, Finding, Frame, KeyFrame, Moves, Role, Severity,
};
use unicode_width::UnicodeWidthStr;

use super::output::{BOLD, DIM, GOOD, colour, styled};

/// A character and a style to underline some cells with.
struct Underline<'a> {
    cells: &'a [Cell],
    with: char,
    style: Style,
}

/// The whole board, with active sentences lit and cancelled ones struck out.
pub fn whole(level: &CheckedLevel) -> String {
    draw(&level.diagram(0..level.width(), 0..level.height()), true, &[])
}

/// A move's heading, and a line for each rule that it made or broke.
pub fn caption(frame: &Frame) -> String {
    let mut text = styled(BOLD, &frame.heading()) + "\n";
    for rule in &frame.made {
        text += &(styled(GOOD, &format!("+ {rule}")) + "\n");
    }
    for rule in &frame.broken {
        text += &(styled(colour(Severity::Error), &format!("- {rule}")) + "\n");
    }
    text
}

/// The boards after the key moves, with what has changed since the one before underlined.
pub fn key_moves(level: &CheckedLevel, moves: &Moves) -> String {
    let mut text = String::new();
    level.watch_key_moves(moves, |KeyFrame { frame, gone, changed, .. }| {
        text += &caption(&frame);
        let style = colour(Severity::Warning);
        for name in gone {
            text += &(styled(style, &format!("x {name}")) + "\n");
        }
        let diagram = frame.level.diagram(0..level.width(), 0..level.height());
        text += &(draw(&diagram, true, &[Underline { cells: &changed, with: '^', style }]) + "\n");
    });
    text
}

/// The cells of a finding with their neighbours, then those that it relates them to.
pub fn around(level: &CheckedLevel, finding: &Finding) -> String {
    /// More columns than this would wrap in most terminals.
    const WIDEST: usize = 16;

    let own = Underline { cells: &finding.mark.cells, with: '^', style: colour(finding.severity) };
    let related = finding.related.iter().filter(|mark| !mark.cells.is_empty());
    let style = AnsiColor::BrightBlue.on_default();
    let mut underlines: Vec<_> =
        related.clone().map(|it| Underline { cells: &it.cells, with: '-', style }).collect();
    underlines.push(own);
    let window = |cells: &[Cell], number: fn(&Cell) -> u16, size: usize| {
        let numbers = || cells.iter().map(|cell| usize::from(number(cell)));
        let start = numbers().min().unwrap_or(0).saturating_sub(1);
        start..(numbers().max().unwrap_or(0) + 2).min(size).min(start + WIDEST)
    };
    let windows = |cells: &[Cell]| {
        (window(cells, |it| it.column, level.width()), window(cells, |it| it.row, level.height()))
    };
    let all: Vec<Cell> = underlines.iter().flat_map(|it| it.cells).copied().collect();
    let (columns, rows) = windows(&all);
    let is_compact = columns.len() <= 10 && rows.len() <= 8;
    let (columns, rows) = if is_compact { (columns, rows) } else { windows(&finding.mark.cells) };
    // Everything is drawn as loose, so that only the finding stands out.
    let mut picture = draw(&level.diagram(columns, rows), false, &underlines);
    for mark in related {
        let place = level.cell_name(mark.cells[0]);
        picture += &format!("{} at {place}: {}\n", styled(style, "---"), mark.label);
    }
    picture
}

fn draw(diagram: &Diagram, shows_roles: bool, underlines: &[Underline]) -> String {
    let label = |it: &DiagramCell| printable(&it.label).into_owned();
    let style = |it: &DiagramCell| match it.role {
        Some(Role::Active) if shows_roles => GOOD,
        Some(Role::Cancelled) if shows_roles => AnsiColor::Red.on_default().strikethrough(),
        Some(_) => Style::new(),
        None => DIM,
    };
    let mut table: Vec<Vec<(String, Style)>> = Vec::new();
    let heading = diagram.columns.iter().map(|number| (number.to_string(), DIM));
    table.push([(String::new(), DIM)].into_iter().chain(heading).collect());
    for (number, cells) in &diagram.rows {
        let labels = cells.iter().map(|cell| (label(cell), style(cell)));
        table.push([(number.to_string(), DIM)].into_iter().chain(labels).collect());
        let underline = |cell: &DiagramCell| {
            // In a finding that points at one of its own words, that word shows as such.
            let found = underlines.iter().find(|it| it.cells.contains(&cell.cell));
            found.map_or((String::new(), DIM), |it| {
                (it.with.to_string().repeat(label(cell).width()), it.style)
            })
        };
        let line: Vec<_> =
            [(String::new(), DIM)].into_iter().chain(cells.iter().map(underline)).collect();
        if line.iter().any(|(text, _)| !text.is_empty()) {
            table.push(line);
        }
    }
    let widths: Vec<usize> = (0..=diagram.columns.len())
        .map(|at| table.iter().map(|line| line[at].0.width()).max().unwrap_or(0))
        .collect();
    let lines = table.iter().map(|line| {
        let cells = line.iter().zip(&widths).map(|((text, style), width)| {
            let shown = if text.is_empty() { String::new() } else { styled(*style, text) };
            shown + &" ".repeat(width + 1 - text.width())
        });
        cells.collect::<String>().trim_end().to_owned() + "\n"
    });
    lines.collect()
}
