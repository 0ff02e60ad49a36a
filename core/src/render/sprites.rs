//! The sprites of the user's own copy of the game, and of a pack.

use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use babalint_formats::game::catalogue::{self, Appearance};
use babalint_formats::game::{Ini, Pair};
use babalint_model::level::{Level, Object};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rustc_hash::FxHashMap;

use crate::{Facing, Files};

type Colour = [u8; 4];
/// A sprite's file, and the palette's file with a place in it.
type Key = (PathBuf, Option<PathBuf>, (u8, u8));

/// The tinted sprites that have been asked for, as `data:` URIs.
pub(crate) struct Sprites {
    /// They are only read, so a panic leaves nothing half done.
    files: AssertUnwindSafe<Arc<dyn Files>>,
    made: Mutex<FxHashMap<Key, Option<Arc<str>>>>,
}

/// Where one level's sprites are.
pub(crate) struct Wardrobe<'a> {
    sprites: &'a Sprites,
    /// The game's folder of sprites and palettes, if there is one.
    data: Option<PathBuf>,
    pack: &'a Path,
    palette: Option<PathBuf>,
    /// By name, and whether it is the word.
    own: FxHashMap<(String, bool), Appearance>,
}

impl Sprites {
    pub fn new(files: Arc<dyn Files>) -> Self {
        Self { files: AssertUnwindSafe(files), made: Mutex::default() }
    }

    /// The folder with `Sprites` and `Palettes` in it, given the game's folder or that one.
    pub fn data_folder(&self, game: &Path) -> Option<PathBuf> {
        let places =
            ["Data", "Contents/Resources/Data", "Baba Is You.app/Contents/Resources/Data", ""];
        places
            .into_iter()
            .map(|it| game.join(it))
            .find(|it| !self.files.list(&it.join("Sprites")).is_empty())
    }

    /// Nothing with neither a copy of the game, nor a sprite of the pack's own on the board.
    pub fn wardrobe<'a>(
        &'a self,
        game: Option<&Path>,
        level: &'a Path,
        pair: Option<&Pair>,
    ) -> Option<Wardrobe<'a>> {
        let data = game.and_then(|it| self.data_folder(it));
        let pack = level.parent().unwrap_or(level);
        if data.is_none() && (pair.is_none() || self.files.list(&pack.join("Sprites")).is_empty()) {
            return None;
        }
        let looks = pair.into_iter().flat_map(Pair::appearances);
        let own: FxHashMap<_, _> =
            looks.map(|(_, name, is_word, look)| ((name, is_word), look)).collect();
        let is_in_pack = |look: &Appearance| {
            look.is_own && is_plain(&look.image) && self.files.is_file(&sprite_file(pack, look, 0))
        };
        if data.is_none() && !own.values().any(is_in_pack) {
            return None;
        }
        let description = pair.map(Pair::text).unwrap_or_default();
        let ini = Ini::read(&description);
        let root =
            if ini.general("paletteroot") == Some("0") { Some(pack) } else { data.as_deref() };
        let name = ini.general("palette").filter(|it| is_plain(it));
        let named = root.zip(name).map(|(root, name)| root.join("Palettes").join(name));
        let palette = named
            .filter(|it| self.files.is_file(it))
            .or_else(|| Some(data.as_ref()?.join("Palettes/default.png")));
        Some(Wardrobe { sprites: self, own, data, pack, palette })
    }

    /// Its width, and its pixels.
    fn read(&self, path: &Path) -> Option<(usize, Vec<Colour>)> {
        const LARGEST: u32 = 256;
        let bytes = self.files.is_file(path).then(|| self.files.read(path))?.ok()?;
        let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
        decoder.set_transformations(
            png::Transformations::normalize_to_color8() | png::Transformations::ALPHA,
        );
        let mut reader = decoder
            .read_info()
            .ok()
            .filter(|it| it.info().width.max(it.info().height) <= LARGEST)?;
        let mut samples = vec![0; reader.output_buffer_size()?];
        let frame = reader.next_frame(&mut samples).ok()?;
        let pixels = samples.chunks(frame.color_type.samples()).filter_map(|pixel| match *pixel {
            [red, green, blue, alpha] => Some([red, green, blue, alpha]),
            [grey, alpha] => Some([grey, grey, grey, alpha]),
            _ => None,
        });
        Some((frame.width as usize, pixels.collect()))
    }

    /// The game multiplies a sprite by a pixel of the palette.
    fn tint(&self, (sprite, palette, (column, row)): &Key) -> Option<Arc<str>> {
        let colour = palette.as_ref().and_then(|it| self.read(it)).and_then(|(width, pixels)| {
            pixels.get(usize::from(*row) * width + usize::from(*column)).copied()
        });
        let [red, green, blue, _] = colour.unwrap_or([255; 4]);
        let (width, pixels) = self.read(sprite)?;
        let tinted = pixels.iter().flatten().zip([red, green, blue, 255].into_iter().cycle());
        let tinted: Vec<u8> =
            tinted.map(|(own, by)| (u16::from(*own) * u16::from(by) / 255) as u8).collect();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width as u32, (pixels.len() / width) as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().and_then(|mut it| it.write_image_data(&tinted)).ok()?;
        Some(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(file)).into())
    }
}

/// The first frame of one variant, in a pack or in the game's data.
fn sprite_file(root: &Path, look: &Appearance, variant: usize) -> PathBuf {
    root.join("Sprites").join(format!("{}_{variant}_1.png", look.image))
}

/// A name in a level must not lead out of its folder.
fn is_plain(name: &str) -> bool {
    !name.contains(['/', '\\', ':'])
}

impl Wardrobe<'_> {
    /// Nothing where the files have no sprite for it.
    pub fn sprite(
        &self,
        level: &Level,
        Object { tile, cell, .. }: Object,
        is_active: bool,
    ) -> Option<Arc<str>> {
        let name = level.lexicon.thing(tile.name);
        let look = self
            .own
            .get(&(name.into(), tile.is_word))
            .cloned()
            .or_else(|| Some(catalogue::entry(name, tile.is_word)?.appearance));
        let look = look.filter(|it| is_plain(&it.image))?;
        let is_joined = |facing: &Facing| {
            level.step(cell, *facing).is_none_or(|it| {
                level.tiles_at(it).any(|other| {
                    other.is_edge() || (other.name, other.is_word) == (tile.name, tile.is_word)
                })
            })
        };
        let variant = match look.tiling {
            0 | 2 | 3 => 8 * (tile.facing as usize & 3),
            1 => Facing::ALL.into_iter().filter(is_joined).map(|it| 1 << it as usize).sum(),
            _ => 0,
        };
        let root = if look.is_own { self.pack } else { self.data.as_deref()? };
        let colour = if is_active && tile.is_word { look.active_colour } else { look.colour };
        let mut made = self.sprites.made.lock().unwrap_or_else(PoisonError::into_inner);
        [variant, 0].into_iter().find_map(|variant| {
            let key = (sprite_file(root, &look, variant), self.palette.clone(), colour);
            made.entry(key).or_insert_with_key(|key| self.sprites.tint(key)).clone()
        })
    }
}
