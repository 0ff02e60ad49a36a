//! `babalint convert`.

mod game;
mod pack;
mod places;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use babalint_core::text::{count, printable};
use babalint_core::{CheckedLevel, Conversion, FileKind, Target, Workspace, keke_set};
use clap::ValueEnum;

use self::places::{is_folder, place};
use super::{Exit, Selection, levels, output};
use crate::disk::{self, Disk};

#[derive(clap::Args)]
pub struct Args {
    /// A file or a folder; `-` is standard input
    path: PathBuf,
    /// The format to write
    #[arg(long, value_enum, value_name = "FORMAT")]
    to: To,
    /// The file to write, or the folder for many levels; standard output by default
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    /// Leave out header lines that the format has no place for. Tiles are never left out
    #[arg(long)]
    drop_header: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum To {
    Baba,
    /// The game's editor: NAME.l with NAME.ld
    Game,
    /// A whole pack for the game, from a folder: its levels, a map and world_data.txt
    Pack,
    /// A level set of the Keke AI Competition
    Keke,
    /// A baba-is-auto map
    Auto,
    Csv,
    /// babalint's own JSON form
    Json,
}

impl To {
    /// Nothing for the game's files, which are no text.
    fn target(self) -> Option<Target> {
        Some(match self {
            Self::Baba => Target::Baba,
            Self::Keke => Target::Keke,
            Self::Auto => Target::Auto,
            Self::Csv => Target::Csv,
            Self::Json => Target::Json,
            Self::Game | Self::Pack => return None,
        })
    }

    fn extension(self) -> &'static str {
        self.target().map_or("l", Target::extension)
    }

    fn name(self) -> String {
        self.to_possible_value().map(|it| it.get_name().to_owned()).unwrap_or_default()
    }
}

struct Converted {
    /// Where it goes inside an output folder, without an extension.
    place: PathBuf,
    text: String,
    /// What changes on the way, though no tile or header line does.
    notes: Vec<String>,
}

pub fn run(args: &Args, selection: &Selection) -> Result<Exit> {
    let out = args.output.as_deref().filter(|out| out.as_os_str() != "-");
    let selected = selection.of(std::slice::from_ref(&args.path))?;
    if args.to == To::Pack {
        return pack::run(args, &selected, out);
    }
    let Some(target) = args.to.target() else { return game::run(args, &selected, out) };
    let workspace = Workspace::new(Disk, None);
    let destination = out.unwrap_or(&args.path);
    let destination = if destination.is_dir() { &destination.join("level") } else { destination };
    let mut conversion = workspace.conversion(target, destination)?;
    conversion.drops_header = args.drop_header;

    let (results, exit) = levels::each(&selected, |level| convert_one(args, &conversion, &level))?;
    let mut is_many = results.len() > 1 || args.path.is_dir();
    let refusals = results
        .iter()
        .filter_map(|it| it.as_ref().err())
        .inspect(|it| output::complain(it))
        .count();
    let mut levels: Vec<_> = results.into_iter().flatten().collect();
    let notes: BTreeSet<_> = levels.iter().flat_map(|it| &it.notes).collect();
    tell(notes, None);

    if target == Target::Keke && !levels.is_empty() {
        // A Keke file holds many levels, so they stay together unless a folder is asked for.
        if out.is_none_or(|out| !is_folder(out) && FileKind::of(out) == FileKind::Json) {
            levels[0].text = keke_set(levels.iter().map(|it| it.text.as_str()));
            levels.truncate(1);
            is_many = false;
        } else {
            levels.iter_mut().for_each(|it| it.text = keke_set([it.text.as_str()]));
        }
    }
    match (out, &levels[..]) {
        (_, []) => {}
        (None, [only]) if !is_many => output::print_file(only.text.as_bytes())?,
        (None, _) => bail!(
            "{} holds many levels: give a folder with -o, or choose one with --level",
            args.path.display()
        ),
        (Some(out), _) => {
            let in_folder = || places::in_folder(out, levels.iter().map(|it| &*it.place), args.to);
            let paths = if is_many || is_folder(out) { in_folder() } else { vec![out.into()] };
            places::ensure_free(&paths, &selected.files, args.to, args.force)?;
            for (path, Converted { text, .. }) in paths.iter().zip(&levels) {
                disk::create_folder_of(path)?;
                let old = path.is_file().then(|| workspace.open(path));
                disk::replace(
                    path,
                    &old.map_or_else(|| text.as_bytes().to_vec(), |old| old.encode(text)),
                )?;
            }
            tell([], Some((paths.len(), "file", out)));
        }
    }
    Ok(exit.max(Exit::failing_if(refusals > 0)))
}

fn convert_one(
    args: &Args,
    conversion: &Conversion,
    level: &CheckedLevel,
) -> Result<Converted, String> {
    let format = args.to.name();
    ensure_whole(level)?;
    let place = place(&args.path, level);
    let text = level
        .convert(conversion, &place.to_string_lossy())
        .map_err(|lost| format!("{}: `{format}` cannot hold {lost}", level.name()))?;
    Ok(Converted { place, text, notes: level.conversion_notes(Some(conversion.target)) })
}

fn ensure_whole(level: &CheckedLevel) -> Result<(), String> {
    match level.misread() {
        Some(_) => {
            Err(format!("{} is not converted, since it could not be read whole", level.name()))
        }
        None => Ok(()),
    }
}

fn tell<'a>(notes: impl IntoIterator<Item = &'a String>, written: Option<(usize, &str, &Path)>) {
    notes.into_iter().for_each(|note| output::note(&format!("note: {}\n", printable(note))));
    if let Some((number, what, out)) = written {
        output::note(&format!(
            "Wrote {} to {}.\n",
            count(number, what),
            printable(&out.to_string_lossy())
        ));
    }
}
