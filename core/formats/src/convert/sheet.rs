//! Writes a spreadsheet.

use crate::baba::line;

/// No field can open as a formula: a header line starts with its key, and a name that starts with
/// anything but a letter or a digit starts with a quote.
pub(super) fn csv(header: Vec<String>, rows: Vec<Vec<String>>) -> String {
    let field = |text: &String| {
        if text.contains([',', ';', '\t', '"']) { line::quote(text) } else { text.clone() }
    };
    let padding = ",".repeat(rows[0].len() - 1);
    let header = header.iter().map(|line| field(line) + &padding);
    let text: String = header
        .chain(rows.iter().map(|row| row.iter().map(field).collect::<Vec<_>>().join(",")))
        .map(|it| it + "\r\n")
        .collect();
    // Without the mark, Excel reads UTF-8 in the system's old encoding.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}
