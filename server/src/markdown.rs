//! Keeps users' text from becoming markup.

use babalint_core::text::printable;

/// Text that Markdown shows letter for letter: no link, HTML, emphasis or icon survives.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    let text = printable(text);
    for (at, character) in text.char_indices() {
        // A bare address would be made a link, so the dots and colons inside a word count too.
        let is_in_word =
            || matches!(character, '.' | ':') && text[at + 1..].starts_with(|it: char| it != ' ');
        if "\\`*_[]<>&!#|~$@".contains(character) || is_in_word() {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
