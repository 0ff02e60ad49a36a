//! `babalint render`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use babalint_core::render;

use super::output::{self, BOLD, styled};
use super::{Selection, Verdict, picture};
use crate::workspace;

#[derive(clap::Args)]
pub struct Args {
    /// A level's file; `-` is standard input
    file: PathBuf,
    /// Write SVG to this file, or to standard output for `-`
    #[arg(short, long, value_name = "OUT.svg")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args, selection: &Selection) -> Result<Verdict> {
    let (Some(picked), verdict) = selection.one_level(&args.file)? else {
        return Ok(Verdict::Findings);
    };
    let analysis = &picked.checked.analysis;
    let svg = || render::standalone(analysis, &picked.checked.findings.list);
    match &args.output {
        None => {
            let title =
                analysis.level.header.title.as_ref().map(|title| styled(BOLD, title) + "\n");
            output::print(&(title.unwrap_or_default() + &picture::whole(analysis)))?;
        }
        Some(path) if path.as_os_str() == "-" => output::print_file(svg().as_bytes())?,
        Some(path) => {
            // This also keeps a slip of the keyboard from drawing over a level.
            let is_svg = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"));
            ensure!(
                is_svg,
                "{} does not end in .svg, the one kind of picture that babalint writes",
                path.display()
            );
            workspace::replace(path, svg().as_bytes())?;
        }
    }
    Ok(verdict)
}
