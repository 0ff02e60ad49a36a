use super::{Lint, Runs};
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "empty-level",
    severity: Severity::Error,
    summary: "The file has no rows.",
    explanation: "\
A level needs at least one row. A board of empty cells, such as a single `.`, is a level.",
    example: "\
title: Nothing yet",
    runs: Runs::WhileReading,
};
