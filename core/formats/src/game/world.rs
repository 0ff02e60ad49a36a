//! Writes a pack's `world_data.txt`.

use babalint_model::text;

use super::ini::{Changes, Ini};

const NEW: &str = "[general]\nname=\nauthor=\nstart=\nfirstlevel=\nmods=0\nthemecount=0\n\n\
[levels]\nlevelid=0\nrolling_levelid=0\n";

/// What a pack says of itself.
pub struct World<'a> {
    pub name: &'a str,
    /// Without one, the old author stays.
    pub author: Option<&'a str>,
    pub start: &'a str,
    /// Of all its levels.
    pub stems: Vec<&'a str>,
}

/// Every other line of the `old` file stays. An error names what the game cannot hold.
pub fn write(world: &World, old: Option<&[u8]>) -> Result<Vec<u8>, String> {
    let old = old.unwrap_or(NEW.as_bytes());
    let text = text::decode(old).text;
    let (ini, mut changes) = (Ini::read(&text), Changes::default());
    let has_own_first =
        ini.general("firstlevel").is_some_and(|it| Some(it) != ini.general("start"));
    let keys = [
        ("name", Some(world.name)),
        ("author", world.author),
        ("start", Some(world.start)),
        ("firstlevel", Some(world.start).filter(|_| !has_own_first)),
    ];
    for (key, value) in keys {
        changes.set_text(&ini, key, value, "the pack's")?;
    }
    // The game's editor names a new level after this counter, which must not give a name in use.
    let numbers = world.stems.iter().filter_map(|it| it.strip_suffix("level")?.parse::<u32>().ok());
    let next = numbers.max().map_or(0, |last| i64::from(last) + 1);
    if next > ini.number("levels", "levelid").unwrap_or(0) {
        changes.set("levels", "levelid", next);
    }
    Ok(changes.apply(old))
}
