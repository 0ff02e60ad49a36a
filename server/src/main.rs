//! The `babalint` binary: a command line and a language server over `babalint-core`.

mod cli;
mod disk;
mod lanes;
mod lsp;
mod markdown;

fn main() -> std::process::ExitCode {
    cli::run()
}
