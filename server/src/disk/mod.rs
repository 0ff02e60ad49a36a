//! The file system: finding levels, reading them and writing them back.

mod file;
mod repository;
mod walk;
mod write;

pub use file::{Disk, LevelFile, Origin};
pub use repository::{path_in_repository, repository_of};
pub use walk::walk;
pub use write::{create_folder_of, read_pair, replace, replace_pair, save, update};
