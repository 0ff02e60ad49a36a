//! Tests of the real binary, in one test program so that it is linked once.

mod cli;
mod client;
mod config;
mod features;
mod folder;
mod manual;
mod protocol;
mod workspace;
