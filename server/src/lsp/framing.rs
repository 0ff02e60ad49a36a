//! The base protocol: JSON bodies behind a `Content-Length` header.

use std::io::{self, BufRead, Read, Write};

use serde_json::Value;

const LENGTH: &str = "content-length:";
/// A document at the size limit, with every character escaped.
const LONGEST_BODY: u64 = 6 * babalint_core::limits::FILE_BYTES as u64 + (1 << 20);

/// The next message, or why it is none. Nothing once the input has ended.
pub fn read(input: &mut impl BufRead) -> Option<Result<Value, String>> {
    let mut length: Option<u64> = None;
    loop {
        let mut line = Vec::new();
        input.by_ref().take(1 << 16).read_until(b'\n', &mut line).ok().filter(|read| *read > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // Searched for, not matched: after a wrong length it follows the rest of a body.
        if let Some((_, value)) = line.rsplit_once(LENGTH) {
            length = value.trim().parse().ok().filter(|length| *length <= LONGEST_BODY);
        } else if line.trim().is_empty() {
            break;
        }
    }
    let Some(length) = length else {
        return Some(Err("the header has no usable Content-Length".into()));
    };
    let mut body = Vec::with_capacity(length.min(1 << 20) as usize);
    input.take(length).read_to_end(&mut body).ok().filter(|read| *read as u64 == length)?;
    Some(serde_json::from_slice(&body).map_err(|error| error.to_string()))
}

pub fn write(output: &mut impl Write, body: &str) -> io::Result<()> {
    output.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
    output.flush()
}
