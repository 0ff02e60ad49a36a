//! The file system: finding levels, reading them and writing them back.

mod file;
mod walk;
mod write;

pub use file::{Disk, LevelFile, Origin};
pub use walk::walk;
pub use write::{create_folder_of, read_pair, replace, replace_pair, save, update};
