//! What the picture of a level shows.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::Workspace;
use crate::tests::fixture::check;

fn png(width: u32, height: u32, pixel: [u8; 4]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let pixels = pixel.repeat((width * height) as usize);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

/// The first pixel of each sprite in the picture.
fn sprites(svg: &str) -> Vec<[u8; 4]> {
    let files = svg.split("data:image/png;base64,").skip(1).map(|it| it.split('"').next().unwrap());
    files
        .map(|it| {
            let file = std::io::Cursor::new(BASE64_STANDARD.decode(it).unwrap());
            let mut reader = png::Decoder::new(file).read_info().unwrap();
            reader.next_row().unwrap().unwrap().data()[..4].try_into().unwrap()
        })
        .collect()
}

fn game() -> BTreeMap<PathBuf, Vec<u8>> {
    let files = [
        ("game/Data/Palettes/default.png", png(7, 5, [255, 0, 255, 255])),
        ("game/Data/Sprites/baba_0_1.png", png(24, 24, [10, 10, 10, 255])),
        ("game/Data/Sprites/baba_16_1.png", png(24, 24, [20, 20, 20, 255])),
        ("game/Data/Sprites/rock_0_1.png", b"no picture".into()),
        ("pack/Sprites/mine_0_1.png", png(24, 24, [30, 30, 30, 255])),
        ("pack/a.baba", b"dialect: game\nbaba:right baba:left rock flag\n".into()),
    ];
    files.into_iter().map(|(path, bytes)| (path.into(), bytes)).collect()
}

fn draw(files: BTreeMap<PathBuf, Vec<u8>>, level: &str) -> String {
    let workspace = Workspace::new(files, None).with_game(Path::new("game")).unwrap();
    workspace.open(Path::new(level)).levels()[0].svg()
}

#[test]
fn the_games_sprites_are_tinted_and_face_their_way_and_icons_stand_in_for_the_rest() {
    let svg = draw(game(), "pack/a.baba");
    assert_eq!(sprites(&svg), [[10, 0, 10, 255], [20, 0, 20, 255]]);
    assert!(svg.contains("rock") && svg.contains("flag"));
    assert!(Workspace::new(game(), None).with_game(Path::new("elsewhere")).is_err());
}

#[test]
fn a_packs_own_sprite_is_taken_from_the_pack() {
    let workspace = Workspace::new(game(), None);
    let nowhere = workspace.open(Path::new("pack/1.l"));
    let pair = check("dialect: game\nbaba:right .\n").to_game(&nowhere).unwrap();
    let own = "[tiles]\nchanged=object000,\nobject000_name=baba\nobject000_image=mine\nobject000_root=0\n";
    let mut files = game();
    files.insert("pack/1.l".into(), pair.board);
    files.insert("pack/1.ld".into(), own.into());
    assert_eq!(sprites(&draw(files.clone(), "pack/1.l")), [[30, 0, 30, 255]]);
    // Without the game there is no palette to tint it with.
    let alone = Workspace::new(files, None).open(Path::new("pack/1.l")).levels()[0].svg();
    assert_eq!(sprites(&alone), [[30, 30, 30, 255]]);
}

#[test]
fn stacks_and_facings_that_matter_can_be_told_apart() {
    let drawn = |cell: &str| {
        let svg = check(&format!("dialect: game\nBELT IS SHIFT {cell}\n")).svg();
        // Without the names that show on pointing.
        String::from_iter(svg.split("<title>").map(|it| it.rsplit("</title>").next().unwrap()))
    };
    assert_ne!(drawn("belt:right"), drawn("belt:left"));
    assert_eq!(drawn("grass:right"), drawn("grass:left"));
    let forbidden = |cell| drawn(&format!("\nALL IS NOT MOVE {cell}"));
    assert_eq!(forbidden("wall:right"), forbidden("wall:left"));
    let alone = drawn("keke");
    let keke = alone.lines().rfind(|it| it.contains("thing")).unwrap();
    assert!(!drawn("baba&keke").contains(keke), "a stacked keke makes room");
}
