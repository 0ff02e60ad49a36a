//! `convert FOLDER --to pack`. Nothing is written unless every level can be.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use babalint_core::text::{count, printable};
use babalint_core::{GameFiles, PACK_NAME};

use super::{Args, To, places, tell};
use crate::cli::selection::Selected;
use crate::cli::{Exit, output};
use crate::disk;

pub fn run(args: &Args, selected: &Selected, out: Option<&Path>) -> Result<Exit> {
    let (folder, out) = (&args.path, out.context("a pack is a folder: name it with -o")?);
    ensure!(
        folder.is_dir(),
        "a pack is made of a folder of levels, and {} is none",
        folder.display()
    );
    ensure!(!out.is_file(), "a pack is a folder, and {} is a file", out.display());
    ensure!(
        out.canonicalize().ok() != folder.canonicalize().ok(),
        "{} is the folder being converted; write the pack to another",
        out.display()
    );
    let world = out.join(PACK_NAME);
    selected.workspace.check_config(&world)?;
    ensure!(
        args.force || !world.exists(),
        "{} exists; pass --force to update the pack",
        world.display()
    );
    let old_world = std::fs::read(&world).unwrap_or_default();
    let mut pack = match selected.workspace.to_pack(folder, out) {
        Ok(pack) => pack,
        Err(refusals) => {
            refusals.to_string().lines().for_each(output::complain);
            output::note("Nothing was written.\n");
            return Ok(Exit::Findings);
        }
    };
    let paths: Vec<PathBuf> = pack.levels.iter().map(|(path, _)| path.clone()).collect();
    places::ensure_free(&paths, &selected.files, To::Game, args.force)?;
    disk::create_folder_of(&world)?;
    let mut changed = 0;
    for (path, files) in &pack.levels {
        let old = disk::read_pair(path)?;
        if !is_same(&old, files) {
            disk::replace_pair(path, &old, files)?;
            changed += 1;
        }
    }
    // Last, so that the game never sees a pack whose start is not there yet.
    if pack.world != old_world {
        disk::update(&world, &old_world, &pack.world)?;
    }
    let (whole, inside) = (folder.canonicalize()?, out.canonicalize()?);
    let mut folders = selected.files.iter().filter_map(|it| it.path.canonicalize().ok());
    if folders.any(|it| it.parent() != Some(&whole) && !it.starts_with(&inside)) {
        pack.notes
            .insert("a pack is one flat folder, so the levels in subfolders are left out".into());
    }
    tell(&pack.notes, None);
    let same = match pack.levels.len() - changed {
        0 => String::new(),
        same => format!("; {same} had not changed"),
    };
    let out = printable(&out.to_string_lossy()).into_owned();
    output::note(&format!("Wrote {} to the pack {out}{same}.\n", count(changed, "level")));
    Ok(Exit::Fine)
}

/// A sidecar that does not change is none.
fn is_same(old: &GameFiles, new: &GameFiles) -> bool {
    (&old.board, &old.description) == (&new.board, &new.description) && new.sidecar.is_none()
}
