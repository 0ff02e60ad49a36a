//! The `babalint` binary: a command line and a language server over `babalint-core`.

mod cap;
mod cli;
mod disk;
mod lanes;
mod lsp;

fn main() -> std::process::ExitCode {
    cli::run()
}
