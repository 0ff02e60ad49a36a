//! `babalint convert`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use babalint_core::text::{count, printable};
use babalint_core::{CheckedLevel, Conversion, FileKind, Target, Workspace, keke_set};
use clap::ValueEnum;
use rustc_hash::FxHashSet;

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

#[derive(Clone, Copy, ValueEnum)]
enum To {
    Baba,
    /// A level set of the Keke AI Competition
    Keke,
    /// A baba-is-auto map
    Auto,
    Csv,
    /// babalint's own JSON form
    Json,
}

impl To {
    fn target(self) -> Target {
        match self {
            Self::Baba => Target::Baba,
            Self::Keke => Target::Keke,
            Self::Auto => Target::Auto,
            Self::Csv => Target::Csv,
            Self::Json => Target::Json,
        }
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
    let workspace = Workspace::new(Disk, None);
    let destination = out.unwrap_or(&args.path);
    let destination = if destination.is_dir() { &destination.join("level") } else { destination };
    let mut conversion = workspace.conversion(args.to.target(), destination)?;
    conversion.drops_header = args.drop_header;
    let selected = selection.of(std::slice::from_ref(&args.path))?;
    let (results, exit) = levels::each(&selected, |level| convert_one(args, &conversion, &level))?;
    let mut is_many = results.len() > 1 || args.path.is_dir();
    let refusals = results
        .iter()
        .filter_map(|it| it.as_ref().err())
        .inspect(|it| output::complain(it))
        .count();
    let mut levels: Vec<_> = results.into_iter().flatten().collect();
    let notes: BTreeSet<_> = levels.iter().flat_map(|it| &it.notes).collect();
    notes.into_iter().for_each(|note| output::note(&format!("note: {note}\n")));

    if args.to.target() == Target::Keke && !levels.is_empty() {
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
        (Some(out), [only]) if !is_many && !is_folder(out) => {
            write(args, &workspace, &[(out.to_owned(), &only.text)])?
        }
        (Some(out), _) => write(args, &workspace, &in_folder(out, &levels, args.to.target()))?,
    }
    Ok(exit.max(Exit::failing_if(refusals > 0)))
}

fn convert_one(
    args: &Args,
    conversion: &Conversion,
    level: &CheckedLevel,
) -> Result<Converted, String> {
    let format = args.to.name();
    if level.misread().is_some() {
        return Err(format!("{} is not converted, since it could not be read whole", level.name()));
    }
    let place = place(&args.path, level);
    let text = level
        .convert(conversion, &place.to_string_lossy())
        .map_err(|lost| format!("{}: `{format}` cannot hold {lost}", level.name()))?;
    let dialect = conversion.target.dialect().filter(|it| *it != level.dialect());
    let dialect =
        dialect.map(|it| format!("`{format}` levels are read and played in the `{it}` dialect"));
    let comments = level.has_comments().then(|| "comments are not carried over".to_owned());
    Ok(Converted { place, text, notes: dialect.into_iter().chain(comments).collect() })
}

fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

/// A folder keeps its shape, and a level of a set is named by its id.
fn place(root: &Path, level: &CheckedLevel) -> PathBuf {
    let file = level.path();
    let stem = if root.is_dir() {
        file.strip_prefix(root).unwrap_or(file)
    } else {
        file.file_name().unwrap_or_default().as_ref()
    };
    let stem = stem.with_extension("");
    let Some(id) = level.id() else { return stem };
    // An id is a user's text, and must not lead out of the folder.
    let safe =
        id.chars().take(60).map(|it| if it.is_alphanumeric() || it == '-' { it } else { '_' });
    let safe = Some(String::from_iter(safe)).filter(|it| !it.is_empty()).unwrap_or("_".into());
    if root.is_dir() { stem.join(safe) } else { safe.into() }
}

/// Levels that would share a name get `-2`, `-3` and so on.
fn in_folder<'a>(
    folder: &Path,
    levels: &'a [Converted],
    target: Target,
) -> Vec<(PathBuf, &'a String)> {
    let mut taken = FxHashSet::default();
    let name = |level: &'a Converted| {
        let base = level.place.to_string_lossy();
        let mut names = (1..)
            .map(|number| if number == 1 { base.to_string() } else { format!("{base}-{number}") });
        let name = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
        (folder.join(format!("{name}.{}", target.extension())), &level.text)
    };
    levels.iter().map(name).collect()
}

/// Writes nothing if any of the files is in the way.
fn write(args: &Args, workspace: &Workspace, files: &[(PathBuf, &String)]) -> Result<()> {
    for (path, _) in files {
        let is_in_the_way = path.is_file() || path.is_symlink() && !path.exists();
        ensure!(
            args.force || !is_in_the_way,
            "{} exists; pass --force to replace it",
            path.display()
        );
    }
    for (path, text) in files {
        disk::create_folder_of(path)?;
        let old = path.is_file().then(|| workspace.open(path));
        disk::replace(path, &old.map_or_else(|| text.as_bytes().to_vec(), |old| old.encode(text)))?;
    }
    let out = args.output.as_deref().unwrap_or(&args.path).to_string_lossy();
    output::note(&format!("Wrote {} to {}.\n", count(files.len(), "file"), printable(&out)));
    Ok(())
}
