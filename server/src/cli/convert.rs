//! `babalint convert`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use babalint_core::formats::convert::{self, Target};
use babalint_core::text::{count, printable};
use clap::ValueEnum;
use rustc_hash::FxHashSet;

use super::selection::Picked;
use super::{Selection, Verdict, output};
use crate::workspace::{self, Configs};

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
}

#[derive(Clone, Copy, ValueEnum)]
enum To {
    Baba,
    Json,
}

impl To {
    fn target(self) -> Target {
        match self {
            Self::Baba => Target::Baba,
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
}

pub fn run(args: &Args, selection: &Selection) -> Result<Verdict> {
    let out = args.output.as_deref().filter(|out| out.as_os_str() != "-");
    let configs = Configs::new(None);
    let destination = out.unwrap_or(&args.path);
    // The result is read under the configuration of the place where it goes.
    let settings = configs.settings(&if destination.is_dir() {
        destination.join("level")
    } else {
        destination.to_owned()
    })?;
    let (results, verdict) = selection.each_level(std::slice::from_ref(&args.path), |picked| {
        if picked.checked.misread.is_some() {
            return Err(format!(
                "{} is not converted, since it could not be read whole",
                picked.name()
            ));
        }
        let text = convert::write(&picked.checked.analysis, args.to.target(), &settings);
        let text = text.map_err(|lost| {
            format!("{}: `{}` cannot hold {lost}", picked.name(), args.to.name())
        })?;
        Ok((
            Converted { place: place(&args.path, &picked), text },
            picked.checked.source.has_comments,
        ))
    })?;
    let is_many = results.len() > 1 || args.path.is_dir();
    let refusals = results
        .iter()
        .filter_map(|it| it.as_ref().err())
        .inspect(|it| output::complain(it))
        .count();
    let (levels, comments): (Vec<_>, Vec<bool>) = results.into_iter().flatten().unzip();
    if comments.contains(&true) {
        output::note("note: comments are not carried over\n");
    }
    match (out, &levels[..]) {
        (_, []) => {}
        (None, [only]) if !is_many => output::print_bytes(only.text.as_bytes())?,
        (None, _) => bail!(
            "{} holds many levels: give a folder with -o, or choose one with --level",
            args.path.display()
        ),
        (Some(out), [only]) if !is_many && !is_folder(out) => {
            write(args, &[(out.to_owned(), &only.text)])?
        }
        (Some(out), _) => write(args, &in_folder(out, &levels, args.to.target()))?,
    }
    Ok(verdict.max(Verdict::failing_if(refusals > 0)))
}

fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

/// A folder keeps its shape, and a level of a set is named by its id.
fn place(root: &Path, picked: &Picked) -> PathBuf {
    let file = Path::new(&picked.path);
    let stem = if root.is_dir() {
        file.strip_prefix(root).unwrap_or(file)
    } else {
        file.file_name().unwrap_or_default().as_ref()
    };
    let stem = stem.with_extension("");
    let Some(id) = &picked.checked.source.id else { return stem };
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
fn write(args: &Args, files: &[(PathBuf, &String)]) -> Result<()> {
    for (path, _) in files {
        let is_in_the_way = path.is_file() || path.is_symlink() && !path.exists();
        ensure!(
            args.force || !is_in_the_way,
            "{} exists; pass --force to replace it",
            path.display()
        );
    }
    for (path, text) in files {
        workspace::create_folder_of(path)?;
        workspace::replace(path, text.as_bytes())?;
    }
    let out = args.output.as_deref().unwrap_or(&args.path).to_string_lossy();
    output::note(&format!("Wrote {} to {}.\n", count(files.len(), "file"), printable(&out)));
    Ok(())
}
