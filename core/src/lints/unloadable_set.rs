use babalint_formats::RemarkKind;

use super::{Lint, Runs};
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "unloadable-set",
    severity: Severity::Warning,
    summary: "The Keke competition's engine cannot load a level of this set.",
    explanation: "\
babalint reads more than that engine does. It fails on an IS in the outermost row or column, on a
final line break or a carriage return in `ascii`, and on a byte order mark or a trailing comma. Of
two levels with one id it finds only the first.",
    example: r#"{"levels": [{"id": 1, "ascii": "B12\nb.f\nF.3"}]}"#,
    runs: Runs::Always(|cx| cx.report_remarks(&LINT, RemarkKind::Unloadable)),
};
