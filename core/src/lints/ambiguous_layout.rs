use babalint_formats::RemarkKind;

use super::{Lint, Runs};
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "ambiguous-layout",
    severity: Severity::Warning,
    summary: "Rows from a spreadsheet can be read in two ways.",
    explanation: "\
A blank row under the header or at the end, or a separator that ends every row, may be a margin
or a part of the board. Two tabs in a row may be an empty cell or only alignment. The message says
how it was read. A `.` in each empty cell settles it, and until then `fmt` leaves the file alone.",
    example: "\
BABA,IS,YOU,
FLAG,IS,WIN,
baba,,flag,",
    runs: Runs::Always(|cx| cx.report_remarks(&LINT, RemarkKind::AmbiguousLayout)),
};
