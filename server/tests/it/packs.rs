//! Levels of the game's editor: reading, damage, watching and `git diff`.

use std::io::{BufRead, BufReader, Write};

use flate2::write::ZlibEncoder;

use crate::folder::Folder;

/// The editor's numbers for the words BABA, IS, YOU and WIN, the thing baba, and a spare slot.
const BABA: u16 = 0x109;
const IS: u16 = 0x301;
const YOU: u16 = 0x40b;
const WIN: u16 = 0x30a;
const THING: u16 = 0x001;
const SPARE: u16 = 0xc00;

fn block(tag: &[u8], content: &[u8]) -> Vec<u8> {
    let mut stream = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    stream.write_all(content).unwrap();
    let packed = stream.finish().unwrap();
    [tag, &(packed.len() as u32).to_le_bytes(), &packed].concat()
}

fn file(width: u32, tiles: &[u8], facings: &[u8]) -> Vec<u8> {
    let head = b"ACHTUNG!\x05\x01MAP \x02\0\0\0\0\0LAYR\0\0\0\0\x01\0";
    let blocks = [block(b"MAIN", tiles), block(b"DATA\x01\0\0\0\0", facings)].concat();
    [&head[..], &width.to_le_bytes(), &3_u32.to_le_bytes(), &[0; 32], &[2], &blocks].concat()
}

/// One row inside its border; its first tile faces up, and the list of facings stops short.
fn level(row: &[u16]) -> Vec<u8> {
    let border = vec![0; row.len() + 3];
    let tiles: Vec<u8> =
        [&border, row, &border].concat().into_iter().flat_map(u16::to_le_bytes).collect();
    file(row.len() as u32 + 2, &tiles, &vec![1; border.len() + 1])
}

fn pack(row: &[u16], tiles: &str) -> Folder {
    let folder = Folder::with(&[(
        "1.ld",
        &format!("[tiles]\r\n{tiles}\r\n[general]\r\nname=Old\r\nname=Mine; #1\r\n"),
    )]);
    folder.write("1.l", level(row));
    folder
}

#[test]
fn a_finding_names_the_title_and_the_cell_and_draws_the_board() {
    let folder = pack(&[THING, YOU, IS, BABA, WIN], "");
    insta::assert_snapshot!(folder.run("check").out);
    assert!(folder.json("check 1.ld")["diagnostics"][0]["range"].is_null());
}

#[test]
fn the_levels_own_words_win_and_survive_conversion() {
    let own = "object020_name=text_fofo (blue)\nobject000_name=fofo (blue)\nobject036_name=text_and\nobject036_argtype=2,";
    let folder = pack(&[THING, BABA, IS, YOU, WIN], own);
    let expected = "title: Mine; #1\ndialect: game\nword: AND = verb property\nword: \"fofo (blue)\" = noun\n\n\
                    \"fofo (blue)\":up text:\"fofo (blue)\" AND YOU WIN\n";
    assert_eq!(folder.run("convert 1.l --to baba").out, expected);
    assert_eq!(folder.json("rules 1.l")["levels"][0]["rules"][1], "FOFO (BLUE) AND YOU");
    for tiles in ["", "object120_name=text_swirl\nobject120_type=11"] {
        assert_eq!(
            pack(&[BABA, IS, SPARE, SPARE], tiles).findings(""),
            ["1.l partial-analysis info"]
        );
    }
}

#[test]
fn damage_is_named_and_a_lex_source_is_passed_over() {
    let (folder, whole) = (pack(&[THING], ""), level(&[BABA, IS, YOU]));
    let mut corrupt = whole.clone();
    corrupt[84] ^= 0xff;
    for (bytes, expected) in [
        (whole[..80].to_vec(), "[unreadable-level]: the file is cut off"),
        (corrupt, "[unreadable-level]: the file is corrupt: the zlib data"),
        (b"junk".to_vec(), "does not start with ACHTUNG!"),
        (file(9, &[0; 18], &[]), "[unreadable-level]: the size is false"),
        (file(u32::MAX, &[], &[]), "[too-complex]: the board is past the limit of 1,024"),
        (file(3, &vec![0; 65 << 20], &[]), "[too-complex]: the file decompresses to more than"),
    ] {
        folder.write("1.l", bytes);
        let run = folder.run("check");
        assert!(run.code == 1 && run.out.contains(expected), "{run:?}");
    }
    let folder =
        Folder::with(&[("x.l", "%%\n[a-z]+ return WORD;"), ("x.ld", "SECTIONS {}"), ("y.l", "%%")]);
    folder.write("lone.l", whole);
    assert_eq!(folder.findings(""), ["lone.l unreadable-level error"]);
    assert!(
        folder
            .run("check lone.l")
            .out
            .contains("lone.ld, which names the level's tiles, is missing")
    );
}

#[test]
fn watch_checks_again_when_the_game_saves() {
    let folder = pack(&[THING, BABA, IS, YOU, WIN], "");
    folder.write("1.babalint", "kind: map\n");
    let mut child = folder.command("check --watch --format concise").spawn().unwrap();
    let (output, (sender, lines)) =
        (BufReader::new(child.stdout.take().unwrap()), std::sync::mpsc::channel());
    std::thread::spawn(move || {
        output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let next = || lines.recv_timeout(std::time::Duration::from_secs(30)).unwrap_or_default();
    let first = next();
    folder.write("1.l", level(&[THING, YOU, IS, BABA, WIN]));
    let second = next();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(
        first.ends_with("no findings.") && second.contains("YOU IS BABA is broken"),
        "{first}\n{second}"
    );
}

#[test]
#[cfg(unix)]
fn git_diff_shows_each_version_with_the_names_that_it_had() {
    let folder = pack(&[BABA, IS, YOU], "object020_name=text_fofo");
    folder.write(".gitattributes", "*.l diff=baba\n");
    let textconv = format!("diff.baba.textconv='{}' textconv", env!("CARGO_BIN_EXE_babalint"));
    let git = |args: &str| {
        let mut git = std::process::Command::new("git");
        git.current_dir(folder.path("")).args([
            "-c",
            "user.name=t",
            "-c",
            "user.email=t@example.com",
            "-c",
            &textconv,
        ]);
        crate::folder::run(git.args(args.split(' ')), "").out
    };
    ["init", "add .", "commit -m one"].into_iter().for_each(|args| drop(git(args)));
    folder.write("1.l", level(&[BABA, IS, WIN]));
    folder.write("1.ld", "[tiles]\nobject020_name=text_jiji");
    let is_readable = |diff: String| {
        diff.contains("-// FOFO IS YOU\n") && diff.contains("+JIJI   IS     WIN    // row 0")
    };
    assert!(is_readable(git("diff")), "{}", git("diff"));
    git("commit -am two");
    assert!(is_readable(git("show")), "{}", git("show"));

    // A rename in the .ld alone is no change of any board.
    folder.write("1.ld", "[tiles]\nobject020_name=text_zaza");
    git("commit -am three");
    folder.write("1.l", level(&[BABA, IS, YOU]));
    git("commit -am four");
    assert!(
        git("show").contains("-ZAZA   IS     WIN    // row 0\n+// ZAZA IS YOU")
            && !git("show").contains("JIJI"),
        "{}",
        git("show")
    );
}

#[test]
fn textconv_hands_git_no_control_characters() {
    let folder = pack(&[BABA, IS, YOU], "object020_name=text_fo\x1b[2Jfo");
    folder.write("damaged.l", "one\x1b[2J\x07\ntwo\n");
    for name in ["1.l", "damaged.l"] {
        let run = folder.run(&format!("textconv {name}"));
        assert!(run.code == 0 && run.out.contains("[2J"), "{run:?}");
        assert!(!run.out.contains(['\x1b', '\x07']), "{run:?}");
    }
}
