//! Plain text: encodings, places in a file, edits, and the wording of messages.

mod encoding;
mod lines;
mod span;
mod wording;

pub use encoding::{Decoded, Encoding, decode};
pub use lines::{LineIndex, Place, line_ending, lines};
pub use span::{Edit, Span, apply};
pub use wording::{count, excerpt, is_unprintable, list, nearest, printable};
