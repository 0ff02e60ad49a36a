//! Words, sentences and rules. A case is a few rows of a board, and what they spell.

#[path = "../../../fixtures/boards.rs"]
mod boards;
mod conditions;
mod sentences;
mod words;

use babalint_model::Dialect;
use babalint_model::analysis::Analysis;

fn board(dialect: Dialect, rows: &str, transposed: bool) -> Analysis {
    boards::analyse(&boards::board_text(dialect, rows, transposed))
}
