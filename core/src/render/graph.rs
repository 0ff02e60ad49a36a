//! A pack as a graph: each level below the one whose win opens it.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::{escape, file};

pub(crate) struct GraphNode<'a> {
    pub name: &'a str,
    /// What is known of it, in a word or two.
    pub class: &'static str,
    /// How many stages of wins come before it opens.
    pub stage: usize,
    /// The earlier node that leads to it.
    pub after: Option<&'a str>,
}

const WIDTH: usize = 116;
const HEIGHT: usize = 38;
const COLUMN: usize = WIDTH + 12;
const ROW: usize = HEIGHT + 22;
const MARGIN: usize = 12;
const LONGEST_NAME: usize = 14;
/// Of the levels that do not open.
const PER_ROW: usize = 8;

const STYLE: &str = ".baba .level rect{stroke:currentColor;stroke-width:1.5}\
.baba .level text{fill:currentColor;font-size:12px}\
.baba .level .note{font-size:10px;font-weight:400}\
.baba .shut rect{stroke-dasharray:4 3}\
.baba .link{fill:none;stroke:currentColor;stroke-width:1.5}";

fn hue(class: &str) -> &'static str {
    match class {
        "won" => "green",
        "played" => "blue",
        "map" => "violet",
        "not settled" => "yellow",
        "in doubt" => "grey shut",
        "unwinnable" => "red",
        _ => "red shut",
    }
}

/// Each node's column and row. A node stands as far left as it can under the one that leads to it.
fn layout(nodes: &[GraphNode]) -> Vec<(usize, usize)> {
    let numbers: BTreeMap<&str, usize> = nodes.iter().map(|it| it.name).zip(0..).collect();
    let (mut places, mut next_columns) = (Vec::<(usize, usize)>::new(), Vec::new());
    let (mut shut, mut first_shut_row) = (0, None);
    for (index, node) in nodes.iter().enumerate() {
        let above = node.after.and_then(|name| places.get(*numbers.get(name)?)).copied();
        let (column, row) = match above {
            Some((column, row)) => {
                // Behind a gate it opens later, and its link keeps clear of the rows between.
                let own = (row + 1).max(node.stage + 1);
                let between = next_columns.iter().take(own).skip(row + 1).copied();
                (between.fold(column, usize::max), own)
            }
            None if index == 0 => (0, 0),
            None => {
                shut += 1;
                (0, *first_shut_row.get_or_insert(next_columns.len()) + (shut - 1) / PER_ROW)
            }
        };
        next_columns.resize(next_columns.len().max(row + 1), 0);
        let column = column.max(next_columns[row]);
        next_columns[row] = column + 1;
        places.push((column, row));
    }
    places
}

pub(crate) fn graph(title: &str, nodes: &[GraphNode]) -> String {
    let corners: Vec<(usize, usize)> = layout(nodes)
        .into_iter()
        .map(|(column, row)| (MARGIN + column * COLUMN, MARGIN + row * ROW))
        .collect();
    let by_name: BTreeMap<&str, (usize, usize)> =
        nodes.iter().map(|it| it.name).zip(corners.iter().copied()).collect();
    let width = corners.iter().map(|it| it.0).max().unwrap_or(0) + WIDTH + MARGIN;
    let height = corners.iter().map(|it| it.1).max().unwrap_or(0) + HEIGHT + MARGIN;
    let mut svg = String::new();
    // Writing to a string cannot fail.
    for (node, &(x, y)) in nodes.iter().zip(&corners) {
        let middle = x + WIDTH / 2;
        if let Some(&(from_x, from_y)) = node.after.and_then(|it| by_name.get(it)) {
            let (from_x, from_y) = (from_x + WIDTH / 2, from_y + HEIGHT);
            _ = writeln!(
                svg,
                r#"<path class="link grey" d="M{from_x} {from_y}C{from_x} {y} {middle} {from_y} {middle} {y}"/>"#
            );
        }
        let short: String = node.name.chars().take(LONGEST_NAME).collect();
        _ = writeln!(
            svg,
            r#"<g class="level {}"><title>{}</title><rect class="ground" x="{x}" y="{y}" width="{WIDTH}" height="{HEIGHT}" rx="7"/><text x="{middle}" y="{}">{}</text><text class="note" x="{middle}" y="{}">{}</text></g>"#,
            hue(node.class),
            escape(node.name),
            y + 17,
            escape(&short),
            y + 31,
            node.class
        );
    }
    file(title, (width, height), STYLE, &svg)
}
