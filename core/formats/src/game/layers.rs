//! The `.l` file: one to three layers of tile numbers and facings, each compressed.

use std::io::{Read, Write};

use babalint_model::cell::Facing;
use babalint_model::limits::{self, Limit};
use flate2::bufread::ZlibDecoder;
use flate2::write::ZlibEncoder;

pub const MAGIC: &[u8] = b"ACHTUNG!";

pub(super) const EMPTY: u16 = 0xFFFF;
pub(super) const EDGE: u16 = 0;
pub(super) const MOST: usize = 3;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Layer {
    /// With the border of one cell on each side.
    pub width: usize,
    pub height: usize,
    /// Two bytes a cell, little-endian.
    pub tiles: Vec<u8>,
    /// One byte a cell. The editor sometimes writes too few or too many.
    pub facings: Vec<u8>,
    /// Tile size, offsets, scrolling and opacity, which babalint only hands on.
    pub settings: Vec<u8>,
}

impl Layer {
    /// Empty, and if it is the first, with its ring of edges.
    pub fn new(width: usize, height: usize, is_first: bool) -> Self {
        let one = 1.0_f32.to_le_bytes();
        let settings =
            [&[12, 0, 12, 0, 0, 255][..], &[0; 8], &one, &one, &[0, 0, 1], &one, &[255; 3]]
                .concat();
        let is_ring = |at: usize| {
            [0, width - 1].contains(&(at % width)) || [0, height - 1].contains(&(at / width))
        };
        let tiles = (0..width * height)
            .flat_map(|at| if is_first && is_ring(at) { EDGE } else { EMPTY }.to_le_bytes());
        Self { width, height, tiles: tiles.collect(), facings: vec![3; width * height], settings }
    }

    #[inline]
    pub fn value(&self, at: usize) -> u16 {
        u16::from_le_bytes([self.tiles[2 * at], self.tiles[2 * at + 1]])
    }

    #[inline]
    pub fn facing(&self, at: usize) -> Facing {
        self.facings
            .get(at)
            .and_then(|it| Facing::ALL.get(usize::from(*it)))
            .copied()
            .unwrap_or_default()
    }

    pub fn set(&mut self, at: usize, value: u16, facing: Facing) {
        self.tiles[2 * at..][..2].copy_from_slice(&value.to_le_bytes());
        if value != EMPTY && self.facing(at) != facing {
            self.facings.resize(self.facings.len().max(self.width * self.height), 0);
            self.facings[at] = facing as u8;
        }
    }
}

pub(super) enum Refusal {
    Damaged(String),
    Past(Limit),
}

struct Bytes<'a> {
    all: &'a [u8],
    at: usize,
    /// How much more may be decompressed.
    room: usize,
}

impl<'a> Bytes<'a> {
    fn take(&mut self, count: usize, what: &str) -> Result<&'a [u8], Refusal> {
        let cut_off = || {
            Refusal::Damaged(format!(
                "the file is cut off: it ends at byte {}, inside {what}",
                self.all.len()
            ))
        };
        let taken = self.all[self.at..].get(..count).ok_or_else(cut_off)?;
        self.at += count;
        Ok(taken)
    }

    fn number(&mut self, size: usize, what: &str) -> Result<usize, Refusal> {
        Ok(self
            .take(size, what)?
            .iter()
            .rev()
            .fold(0, |number, byte| number << 8 | usize::from(*byte)))
    }

    fn expect(&mut self, tag: &str, what: &str) -> Result<(), Refusal> {
        let at = self.at;
        let is_there = self.take(tag.len(), what)? == tag.as_bytes();
        is_there.then_some(()).ok_or_else(|| {
            Refusal::Damaged(format!(
                "the file is corrupt: `{tag}` is missing at byte {at}, in {what}"
            ))
        })
    }

    /// Decompresses a block and keeps at most `wanted` bytes of it, with the length of the whole.
    fn block(&mut self, wanted: usize, what: &str) -> Result<(Vec<u8>, usize), Refusal> {
        let (size, at) = (self.number(4, what)?, self.at);
        let mut stream = ZlibDecoder::new(self.take(size, what)?).take(self.room as u64 + 1);
        let corrupt = |cause| {
            Refusal::Damaged(format!(
                "the file is corrupt: the zlib data of {what}, at byte {at}: {cause}"
            ))
        };
        let mut kept = Vec::new();
        stream.by_ref().take(wanted as u64).read_to_end(&mut kept).map_err(corrupt)?;
        let length = kept.len()
            + std::io::copy(&mut stream, &mut std::io::sink()).map_err(corrupt)? as usize;
        self.room = self.room.checked_sub(length).ok_or(Refusal::Past(Limit::Decompressed))?;
        Ok((kept, length))
    }
}

pub(super) fn read(file: &[u8]) -> Result<Vec<Layer>, Refusal> {
    if !file.starts_with(MAGIC) && !MAGIC.starts_with(file) {
        return Err(Refusal::Damaged(
            "this is no level of the game's editor: it does not start with ACHTUNG!".into(),
        ));
    }
    let (mut bytes, header) = (Bytes { all: file, at: 0, room: limits::FILE_BYTES }, "the header");
    bytes.take(MAGIC.len() + 2, header)?;
    bytes.expect("MAP ", header)?;
    bytes.take(6, header)?;
    bytes.expect("LAYR", header)?;
    // The length that stands here is often wrong.
    bytes.take(4, header)?;
    let count = bytes.number(2, header)?;
    if !(1..=MOST).contains(&count) {
        return Err(Refusal::Damaged(format!(
            "the file is corrupt: it claims {count} layers, and a level has 1 to 3"
        )));
    }
    let layers = (1..=count)
        .map(|number| layer(&mut bytes, &format!("layer {number}")))
        .collect::<Result<Vec<_>, _>>()?;
    if layers.iter().any(|it| (it.width, it.height) != (layers[0].width, layers[0].height)) {
        return Err(Refusal::Damaged("the file is corrupt: its layers differ in size".into()));
    }
    Ok(layers)
}

fn layer(bytes: &mut Bytes, what: &str) -> Result<Layer, Refusal> {
    let (width, height) = (bytes.number(4, what)?, bytes.number(4, what)?);
    if width.max(height) > limits::SIDE + 2 {
        return Err(Refusal::Past(Limit::Side));
    }
    let settings = bytes.take(32, what)?.to_vec();
    let blocks = bytes.number(1, what)?;
    if !(1..=2).contains(&blocks) {
        return Err(Refusal::Damaged(format!(
            "the file is corrupt: {what} claims {blocks} blocks, and a layer has 1 or 2"
        )));
    }
    bytes.expect("MAIN", what)?;
    let (tiles, length) = bytes.block(2 * width * height, what)?;
    if length != 2 * width * height {
        return Err(Refusal::Damaged(format!(
            "the size is false: {what} claims {width} by {height} cells, and holds {}",
            length / 2
        )));
    }
    let mut facings = Vec::new();
    if blocks == 2 {
        bytes.expect("DATA", what)?;
        bytes.take(5, what)?;
        facings = bytes.block(width * height, what)?.0;
    }
    Ok(Layer { width, height, tiles, facings, settings })
}

pub(super) fn write(layers: &[Layer]) -> Vec<u8> {
    let number = |number: usize| (number as u32).to_le_bytes();
    let block = |content: &[u8]| {
        let mut stream = ZlibEncoder::new(Vec::new(), flate2::Compression::default());
        // Writing to memory cannot fail.
        let packed = stream.write_all(content).and_then(|()| stream.finish()).unwrap_or_default();
        [&number(packed.len())[..], &packed].concat()
    };
    let mut body = vec![layers.len() as u8, 0];
    for layer in layers {
        body.extend([number(layer.width), number(layer.height)].concat());
        body.extend(
            [
                &layer.settings[..],
                b"\x02MAIN",
                &block(&layer.tiles),
                b"DATA\x01\0\0\0\0",
                &block(&layer.facings),
            ]
            .concat(),
        );
    }
    [MAGIC, b"\x05\x01MAP \x02\0\0\0\0\0LAYR", &number(body.len()), &body].concat()
}
