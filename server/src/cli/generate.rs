//! `babalint completions`, `man` and `schema`: descriptions of babalint for other programs.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::{Cli, Exit, output};

pub fn completions(shell: Shell) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "babalint", &mut script);
    print(&script)
}

/// One page, with a section for each command.
pub fn man() -> Result<Exit> {
    let (cli, mut page) = (Cli::command().disable_help_subcommand(true), Vec::new());
    let man = Man::new(cli.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    for command in cli.get_subcommands() {
        let title = format!("babalint {}", command.get_name());
        let about = format!("{}.", command.get_about().cloned().unwrap_or_default());
        Roff::new()
            .control("SH", [title.to_uppercase().as_str()])
            .text([roman(about)])
            .to_writer(&mut page)?;
        let (man, mut parts) =
            (Man::new(command.clone().bin_name(title).disable_help_flag(true)), Vec::new());
        man.render_synopsis_section(&mut parts)?;
        man.render_options_section(&mut parts)?;
        // Their own headings would break the command's section in three.
        let parts = String::from_utf8(parts)?;
        let lines = parts.lines().map(|line| if line.starts_with(".SH") { ".PP" } else { line });
        page.extend(lines.flat_map(|line| [line, "\n"]).flat_map(str::bytes));
    }
    man.render_extra_section(&mut page)?;
    print(String::from_utf8(page)?.replace(".SH EXTRA", ".SH EXIT STATUS").as_bytes())
}

pub fn schema() -> Result<Exit> {
    print(babalint_core::config_schema().as_bytes())
}

fn print(bytes: &[u8]) -> Result<Exit> {
    output::print_file(bytes).map(|()| Exit::Fine)
}
