//! The `babalint` binary: a command line and a language server over `babalint-core`.

mod cli;
mod lsp;
mod workspace;

fn main() -> std::process::ExitCode {
    cli::run()
}
