//! The commands that help to set babalint up.

use crate::cli::{CANCELLED, CLEAN};
use crate::folder::Folder;

#[test]
fn init_writes_a_start_that_is_clean_and_overwrites_nothing() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run("init").code, 0);
    assert_eq!(
        folder.run("check --solve").out,
        "Checked 1 level: no findings.\n1 won, 0 not settled.\n"
    );
    assert_eq!(folder.run("fmt --check").code, 0);
    folder.write("first.baba", CLEAN);
    assert!(folder.run("init").out.contains("Kept first.baba"));
    assert_eq!(folder.read("first.baba"), CLEAN);
}

#[test]
fn completions_and_the_man_page_know_the_commands_and_their_flags() {
    let folder = Folder::with(&[]);
    for args in
        ["completions bash", "completions zsh", "completions fish", "completions powershell", "man"]
    {
        let text = folder.run(args).out.replace("\\-", "-");
        assert!(["replay", "fail-on", "memory"].iter().all(|it| text.contains(it)), "{args}");
    }
}

#[test]
fn a_hook_may_name_files_that_are_excluded_or_no_levels() {
    let folder = Folder::with(&[
        ("babalint.toml", "exclude = 'drafts'"),
        ("drafts/deep/a.baba", CANCELLED),
        ("b.baba", CANCELLED),
        ("package.json", "{}"),
        ("lexer.l", "%%"),
        ("notes.md", "Notes"),
    ]);
    let others = "--force-exclude drafts/deep/a.baba package.json lexer.l notes.md";
    assert_eq!(folder.run(&format!("check {others}")).code, 0);
    assert_eq!(folder.findings(&format!("{others} b.baba")), ["b.baba cancelled-rule warning"]);
}
