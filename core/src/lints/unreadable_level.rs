use super::{Lint, Runs};
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "unreadable-level",
    severity: Severity::Error,
    summary: "The file cannot be read as a level.",
    explanation: "\
The message names the cause: a file that cannot be opened, text that is neither UTF-8 nor
UTF-16, broken JSON, or a damaged binary level. Other files, and the other levels of a level
set, are still checked.",
    example: "\
{\"levels\": [{\"id\": 1, \"ascii\": 12}]}",
    runs: Runs::WhileReading,
};
