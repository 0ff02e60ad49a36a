//! The documentation says what the product does.

use babalint_core::Lint;

use crate::folder::repository;

/// Fails when a generated file is stale. `UPDATE_DOCS=1 cargo test` writes it anew.
pub fn assert_generated(name: &str, expected: &str) {
    let path = repository().join(name);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, expected).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == expected,
        "{name} is stale: run `UPDATE_DOCS=1 cargo test`"
    );
}

#[test]
fn the_lint_reference_is_current() {
    let rows = Lint::all()
        .iter()
        .map(|it| format!("| [{0}](#{0}) | {1} | {2} |\n", it.name, it.severity, it.summary));
    let pages = Lint::all().iter().map(|it| format!("\n{}", it.page()));
    let page = format!(
        "<!-- Generated from core/src/lints by `UPDATE_DOCS=1 cargo test`. -->\n\n# Lints\n\n\
         An error is certainly wrong, a warning is probably a slip, and info is worth knowing. Change a\n\
         level in [`babalint.toml`](configuration.md), or accept a finding with an `allow` line. `--fix`\n\
         applies only the safe fixes, which leave every tile as it was read; the others are quick fixes\n\
         in the editor.\n\n| Lint | Level | When |\n|---|---|---|\n{}{}",
        rows.collect::<String>(),
        pages.collect::<String>(),
    );
    assert_generated("docs/lints.md", &page);
}
