//! The file system: finding levels and their configuration, reading them and writing them back.

mod config;
mod configs;
mod file;
mod globs;
mod walk;
mod write;

pub use config::config_schema;
pub use configs::{CONFIG_NAME, ConfigError, Configs};
pub use file::{LevelFile, Origin, encoding_of, kind_of, level_of, read_into};
pub use walk::walk;
pub use write::{create_folder_of, replace};
