//! The input is a `.ld`, a zero byte, and a `.l`. Few changes survive zlib's checksum, so without
//! the format's signature the rest is taken for a width and some tiles, and is packed here.
#![no_main]

use std::io::Read;

use flate2::Compression;
use flate2::read::ZlibEncoder;

fn pack(width: u8, tiles: &[u8]) -> Vec<u8> {
    let block = |bytes: &[u8]| {
        let mut packed = Vec::new();
        ZlibEncoder::new(bytes, Compression::none()).read_to_end(&mut packed).unwrap();
        [&(packed.len() as u32).to_le_bytes()[..], &packed].concat()
    };
    let width = usize::from(width % 8 + 3);
    let height = tiles.len() / 2 / width;
    [
        &b"ACHTUNG!\x05\x01MAP \x02\0\0\0\0\0LAYR\0\0\0\0\x01\0"[..],
        &(width as u32).to_le_bytes(),
        &(height as u32).to_le_bytes(),
        &[0; 32],
        b"\x02MAIN",
        &block(&tiles[..width * height * 2]),
        b"DATA\0\0\0\0\0",
        &block(&tiles[..tiles.len() / 2]),
    ]
    .concat()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (description, rest) = bytes.split_at(bytes.iter().position(|it| *it == 0).unwrap_or(0));
    let level = match rest {
        [_, level @ ..] if level.starts_with(b"ACHTUNG!") => level.to_vec(),
        [_, width, tiles @ ..] => pack(*width, tiles),
        _ => return,
    };
    babalint_fuzz::read_game(&level, description);
});
