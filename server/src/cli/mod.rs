//! The command line: one module for each command.

mod allows;
mod check;
mod convert;
mod explain;
mod fmt;
mod generate;
mod init;
mod inspect;
mod levels;
mod output;
mod picture;
mod played;
mod progress;
mod render;
mod replay;
mod report;
mod review;
mod rules;
mod selection;
mod solve;
mod solver;
mod textconv;
mod watch;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use self::selection::Selection;

/// A linter and language server for Baba Is You-style levels.
#[derive(Parser)]
#[command(name = "babalint", version, after_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    selection: Selection,
}

const EXIT_CODES: &str = "Exit codes: 0 fine; 1 findings; 2 wrong usage, a missing path, \
                          a bad babalint.toml or no level found.";

#[derive(Subcommand)]
enum Command {
    /// Lint files and folders
    Check(check::Args),
    /// List every rule, where it is spelled, and what cancels it
    Rules(rules::Args),
    /// Say what a tile is right now, and why
    Inspect(inspect::Args),
    /// Describe a lint, or list them all
    Explain(explain::Args),
    /// Align the columns of .baba files
    Fmt(fmt::Args),
    /// Write levels in another format
    Convert(convert::Args),
    /// Draw a level in the terminal, or as SVG
    Render(render::Args),
    /// Play a level's stored solution, or some moves
    Replay(replay::Args),
    /// Search for a win
    Solve(solve::Args),
    /// Playtest: say whether a level's idea holds, and tell each way to win
    Review(review::Args),
    /// Mark levels as won by a person, so that a later change to them is a finding
    Played(played::Args),
    /// Play a pack: the order in which its levels open, and where a player is stuck
    Progress(progress::Args),
    /// Print a .l file as text, for git diff
    Textconv(textconv::Args),
    /// Write a starter babalint.toml and level
    Init(init::Args),
    /// Print the completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
    /// Print the JSON Schema of babalint.toml
    Schema,
    /// Run the language server on standard input and output
    Server {
        /// Accepted because editors pass it; there is no other transport
        #[arg(long)]
        stdio: bool,
        /// Accepted because editors pass it; the server ends when its input does
        #[arg(long = "clientProcessId", value_name = "PID")]
        client_process_id: Option<String>,
    },
}

/// How a command ended, when it was used rightly.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Fine,
    Findings,
    /// What a shell gives for Ctrl-C.
    Interrupted = 130,
}

impl Exit {
    fn failing_if(fails: bool) -> Self {
        if fails { Self::Findings } else { Self::Fine }
    }

    fn unless_interrupted(self) -> Self {
        if solver::is_interrupted() { Self::Interrupted } else { self }
    }
}

pub fn run() -> ExitCode {
    match dispatch(Cli::parse_from(wild::args_os())) {
        Ok(exit) => ExitCode::from(exit as u8),
        Err(error) => {
            output::complain(&format!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

fn dispatch(Cli { command, selection }: Cli) -> Result<Exit> {
    match command {
        Command::Check(args) => check::run(&args, &selection),
        Command::Rules(args) => rules::run(&args, &selection),
        Command::Inspect(args) => inspect::run(&args, &selection),
        Command::Explain(args) => explain::run(&args),
        Command::Fmt(args) => fmt::run(&args, &selection),
        Command::Convert(args) => convert::run(&args, &selection),
        Command::Render(args) => render::run(&args, &selection),
        Command::Replay(args) => replay::run(&args, &selection),
        Command::Solve(args) => solve::run(&args, &selection),
        Command::Review(args) => review::run(&args, &selection),
        Command::Played(args) => played::run(&args, &selection),
        Command::Progress(args) => progress::run(&args, &selection),
        Command::Textconv(args) => textconv::run(&args, &selection),
        Command::Init(args) => init::run(&args),
        Command::Completions { shell } => generate::completions(shell),
        Command::Man => generate::man(),
        Command::Schema => generate::schema(),
        Command::Server { .. } => Ok(Exit::failing_if(!crate::lsp::serve(selection.dialect)?)),
    }
}
