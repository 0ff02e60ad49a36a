//! The editors' TypeScript types are generated from the Rust ones.

use ts_rs::TS;

use crate::*;

#[test]
fn the_generated_types_are_current() {
    let declarations = [
        Entry::decl(),
        Picture::decl(),
        Brush::decl(),
        Scene::decl(),
        ReplayOutcome::decl(),
        Ending::decl(),
        Replay::decl(),
        PlayedScene::decl(),
        Fact::decl(),
        ObjectFacts::decl(),
        CellFacts::decl(),
        Stroke::decl(),
        SearchOutcome::decl(),
        Approach::decl(),
        Shortcut::decl(),
        NeededStep::decl(),
        SpareObject::decl(),
        Difficulty::decl(),
        Review::decl(),
        Search::decl(),
        GridChange::decl(),
        Change::decl(),
    ];
    let text = format!(
        "// Generated from babalint-core by `UPDATE_DOCS=1 cargo test`.\n\n\
         /** A column and a row as the file shows them, from 0 at the top left. */\n\
         export type Cell = [column: number, row: number];\n{}",
        declarations.map(|it| format!("\nexport {}\n", it.replace(" \n", "\n"))).concat()
    );
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../editors/board/generated.ts");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == text, "run `UPDATE_DOCS=1 cargo test`");
}
