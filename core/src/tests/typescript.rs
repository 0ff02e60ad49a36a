//! The editors' TypeScript types are generated from the Rust ones.

use ts_rs::TS;

use crate::*;

/// A map from each request's name to its parameters and its answer.
fn requests(name: &str, signatures: Vec<(&str, String, String)>) -> String {
    let lines = signatures
        .iter()
        .map(|(name, params, answer)| format!("  {name}: [{params}, {answer}];\n"));
    format!("type {name} = {{\n{}}};", lines.collect::<String>())
}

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
        Extent::decl(),
        Reach::decl(),
        ObjectFacts::decl(),
        CellFacts::decl(),
        SearchOutcome::decl(),
        StoryStep::decl(),
        Approach::decl(),
        ForbiddenRule::decl(),
        IdleRule::decl(),
        Verdict::decl(),
        Shortcut::decl(),
        NeededStep::decl(),
        SpareObject::decl(),
        Difficulty::decl(),
        Review::decl(),
        Keeping::decl(),
        NearestMiss::decl(),
        Search::decl(),
        GridChange::decl(),
        Change::decl(),
        crate::MapItem::decl(),
        protocol::Position::decl(),
        protocol::Range::decl(),
        protocol::TextEdit::decl(),
        protocol::Snapshot::decl(),
        protocol::Preview::decl(),
        protocol::Located::decl(),
        protocol::Tile::decl(),
        protocol::Changed::decl(),
        protocol::Merged::decl(),
        protocol::TextDocument::decl(),
        protocol::Target::decl(),
        requests("Requests", protocol::signatures()),
        requests("ServerRequests", protocol::server_signatures()),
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
