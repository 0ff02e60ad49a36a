//! The page's TypeScript types are generated from the Rust ones.

use ts_rs::TS;

use crate::answers::*;
use crate::convert::Format;
use crate::level::Question;
use crate::session::Call;

#[test]
fn the_generated_types_are_current() {
    let declarations = [
        Call::decl(),
        Question::decl(),
        Format::decl(),
        Answer::decl(),
        Stretch::decl(),
        Edit::decl(),
        Finding::decl(),
        Listed::decl(),
        FileText::decl(),
        PackProgress::decl(),
        Rewritten::decl(),
        Converted::decl(),
        ConvertedFile::decl(),
        TextFinding::decl(),
        Token::decl(),
        Fix::decl(),
        Completion::decl(),
        Suggestion::decl(),
    ];
    let text = format!(
        "// Generated from babalint-wasm by `UPDATE_DOCS=1 cargo test`.\n\n\
         import type {{ CellFacts, Replay, Requests, Review, Search }} from \"../../board/generated\";\n{}",
        declarations.map(|it| format!("\nexport {}\n", it.replace(" \n", "\n"))).concat()
    );
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../src/generated.ts");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == text, "run `UPDATE_DOCS=1 cargo test`");
}
