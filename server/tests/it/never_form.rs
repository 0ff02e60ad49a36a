//! `never-form` lines in each format.

use crate::folder::Folder;

const LINES: &str = "never-form: KEY AND * IS OPEN\nnever-form: BOX HAS *\n";
const ROWS: &str = "BABA IS YOU\nFLAG IS WIN\nbaba .  flag\n";

#[test]
fn each_format_keeps_the_lines_whole() {
    let folder = Folder::with(&[("a.baba", &format!("dialect: game\n{LINES}\n{ROWS}"))]);
    for (format, file) in [("json", "b.json"), ("csv", "c.csv"), ("game", "d.l")] {
        folder.run(&format!("convert a.baba --to {format} -o {file}"));
        let back = folder.run(&format!("convert {file} --to baba")).out;
        assert!(back.contains(LINES), "{format}: {back}");
    }
    assert!(folder.read("d.babalint").contains(LINES));
    folder.run("fmt a.baba");
    assert!(folder.read("a.baba").contains(LINES));
}

#[test]
fn a_format_with_no_place_for_the_lines_refuses_them() {
    let folder = Folder::with(&[("a.baba", &format!("never-form: FLAG IS *\n{ROWS}"))]);
    assert!(folder.run("convert a.baba --to keke").err.contains("`never-form`"));
}
