//! The `allow:` line that accepts one finding.

use babalint_model::cell::Cell;
use babalint_model::grid::Grid;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::finding::Finding;

/// How many of a level's findings of each lint mention each cell.
#[derive(Default)]
pub(crate) struct Mentions(FxHashMap<(&'static str, Cell), usize>);

impl Mentions {
    pub fn of(findings: &[Finding]) -> Self {
        let mut counts = FxHashMap::default();
        for finding in findings {
            let marks = finding.related.iter().chain([&finding.mark]);
            let cells: FxHashSet<Cell> = marks.flat_map(|mark| &mark.cells).copied().collect();
            for cell in cells {
                *counts.entry((finding.lint, cell)).or_default() += 1;
            }
        }
        Self(counts)
    }
}

/// The value of the `allow:` line that accepts this finding, and none of the others in `mentions`.
pub(crate) fn allowance(finding: &Finding, mentions: &Mentions, grid: Grid) -> String {
    let cells = &finding.mark.cells;
    let (Some(first), Some(last), Ok(())) =
        (cells.first(), cells.last(), grid.convention.reads_pairs())
    else {
        return finding.lint.to_owned();
    };
    let mut value = format!("{} at {}", finding.lint, grid.address(*first));
    if mentions.0.get(&(finding.lint, *first)).is_some_and(|count| *count > 1) {
        value += &format!(" to {}", grid.address(*last));
    }
    value
}
