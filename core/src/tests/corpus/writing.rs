//! Every public pair, written back onto itself and as a new level.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

use super::{game_levels, open, path, table};
use crate::{Document, FileKind, GameFiles, Target, Workspace};

pub fn as_text(document: &Document) -> Document {
    let conversion =
        Workspace::new(BTreeMap::new(), None).conversion(Target::Baba, "a.baba".as_ref()).unwrap();
    Document::from_text(document.levels()[0].convert(&conversion, "").unwrap(), FileKind::Baba)
}

pub fn reopened(files: &GameFiles) -> Document {
    let files = BTreeMap::from([
        ("a.l".into(), files.board.clone()),
        ("a.ld".into(), files.description.clone()),
    ]);
    Workspace::new(files, None).open("a.l".as_ref())
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs BABALINT_CORPUS")]
fn a_pair_comes_back_byte_for_byte_also_through_text() {
    for name in game_levels() {
        let (document, bytes) = (
            open(&name),
            ["", "d"].map(|end| std::fs::read(path(&format!("{name}{end}"))).unwrap()),
        );
        for source in [&document, &as_text(&document)] {
            let files =
                source.levels()[0].to_game(&document).unwrap_or_else(|it| panic!("{name}: {it}"));
            assert!([files.board, files.description] == bytes && files.sidecar.is_none(), "{name}");
        }
    }
}

/// Checks a `.l` field by field, with none of the reader's code, and gives the values on its board.
fn values(file: &[u8]) -> BTreeSet<u16> {
    let number = |at: usize| u32::from_le_bytes(file[at..at + 4].try_into().unwrap()) as usize;
    assert_eq!(&file[..24], b"ACHTUNG!\x05\x01MAP \x02\0\0\0\0\0LAYR");
    assert_eq!((number(24), &file[28..30]), (file.len() - 28, &[3, 0][..]));
    let (width, height, mut at, mut values) = (number(30), number(34), 30, BTreeSet::new());
    let block = |at: &mut usize, tag: &[u8]| {
        assert_eq!(&file[*at..][..tag.len()], tag);
        let (start, mut content) = (*at + tag.len() + 4, Vec::new());
        *at = start + number(start - 4);
        flate2::read::ZlibDecoder::new(&file[start..*at]).read_to_end(&mut content).unwrap();
        content
    };
    for layer in 0..3 {
        assert_eq!((number(at), number(at + 4)), (width, height));
        at += 8;
        let tiles = block(&mut at, b"\x0c\0\x0c\0\0\xff\0\0\0\0\0\0\0\0\0\0\x80\x3f\0\0\x80\x3f\0\0\x01\0\0\x80\x3f\xff\xff\xff\x02MAIN");
        let facings = block(&mut at, b"DATA\x01\0\0\0\0");
        assert!(
            tiles.len() == 2 * width * height
                && facings.len() == width * height
                && facings.iter().all(|it| *it < 4)
        );
        for (cell, value) in
            tiles.chunks(2).map(|it| u16::from_le_bytes([it[0], it[1]])).enumerate()
        {
            let is_ring = [0, width - 1].contains(&(cell % width))
                || [0, height - 1].contains(&(cell / width));
            assert!(if is_ring {
                value == if layer == 0 { 0 } else { 0xFFFF }
            } else {
                value != 0
            });
            values.extend((!is_ring && value != 0xFFFF).then_some(value));
        }
    }
    assert_eq!(at, file.len());
    values
}

fn keys(description: &[u8]) -> BTreeMap<String, String> {
    let (text, mut section) = (std::str::from_utf8(description).unwrap(), "");
    let mut keys = BTreeMap::new();
    for line in text.lines().filter(|it| !it.is_empty()) {
        match line.split_once('=') {
            Some((key, value)) => {
                assert!(keys.insert(format!("{section}{key}"), value.to_owned()).is_none())
            }
            None => section = Some(line).filter(|it| it.starts_with('[')).unwrap(),
        }
    }
    keys
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs BABALINT_CORPUS")]
fn a_new_pair_has_all_that_the_editor_needs() {
    let (slots, catalogue) = (table("formats/game-objects.tsv"), table("formats/catalogue.tsv"));
    let (nowhere, mut refusals) = (Document::from_text("", FileKind::Baba), Vec::new());
    for name in game_levels() {
        let text = as_text(&open(&name));
        let Ok(files) =
            text.levels()[0].to_game(&nowhere).map_err(|it| refusals.push(format!("{name}: {it}")))
        else {
            continue;
        };
        let picture = |it: &Document| crate::tests::fixture::picture(&it.levels()[0]);
        assert_eq!(picture(&reopened(&files)), picture(&text), "{name}");

        let keys = keys(&files.description);
        let fixed = "palette=default.png paletteroot=1 leveltype=0 levels=0 paths=0 specials=0 unlockcount=0 customparent= selectorX=-1 selectorY=-1";
        let level = &text.levels()[0].analysis.level;
        let is_plain =
            level.landmarks.is_empty() && level.header.parent.is_none() && !level.header.is_map;
        assert!(
            fixed
                .split(' ')
                .filter_map(|it| it.split_once('='))
                .all(|(key, value)| keys[&format!("[general]{key}")] == value || !is_plain)
                && keys.contains_key("[general]name")
        );
        let pieces = (1..=keys["[tiles]changed_count"].parse().unwrap())
            .map(|it: usize| &keys[&format!("[tiles]changed{it}").replace("d1", "d")]);
        let changed: String = pieces.inspect(|it| assert!(it.len() <= 600)).cloned().collect();
        assert_eq!(changed.replace("object", ""), keys["[tiles]changed_short"]);
        let total: usize = keys["[general]currobjlist_total"].parse().unwrap();
        let record = |number: usize, field: &str| &keys[&format!("[currobjlist]{number}{field}")];
        let mut on_board = values(&files.board);
        for number in 1..=total {
            let slot = slots.iter().find(|it| it[0] == *record(number, "object")).unwrap();
            let field = |key: &str| keys.get(&format!("[tiles]{}_{key}", slot[0]));
            assert!(
                changed.contains(&format!("{},", slot[0]))
                    && *record(number, "tile") == format!("{},{}", slot[2], slot[3])
            );
            assert_eq!(record(number, "name"), field("name").unwrap_or(&slot[1]));
            assert!(
                field("name").is_none()
                    || "unittype type image root colour activecolour tiling layer"
                        .split(' ')
                        .all(|it| field(it).is_some())
            );
            let entry = catalogue.iter().find(|it| it[1] == *record(number, "name"));
            assert_eq!(
                record(number, "id"),
                &entry.or(catalogue.iter().find(|it| it[0] == *record(number, "id"))).unwrap()[0]
            );
            assert!(
                record(number, "pair")
                    .parse()
                    .ok()
                    .is_none_or(|other| *record(other, "pair") == number.to_string()
                        && record(other, "gox") == record(number, "gox"))
            );
            assert!(
                record(number, "gfy").len() == 1
                    && (1..number).all(|it| ["gfx", "gfy"]
                        .iter()
                        .any(|key| record(it, key) != record(number, key)))
            );
            on_board
                .remove(&(slot[3].parse::<u16>().unwrap() << 8 | slot[2].parse::<u16>().unwrap()));
        }
        assert!(on_board.is_empty() && total <= 150, "{name}");
    }
    let is_expected =
        |it: &String| it.contains("which the game lacks") || it.contains("objects in one cell");
    assert!(refusals.len() < 50 && refusals.iter().all(is_expected), "{refusals:#?}");
}
