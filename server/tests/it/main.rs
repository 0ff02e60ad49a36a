//! Tests of the real binary, in one test program so that it is linked once.

mod adoption;
mod cli;
mod client;
mod config;
mod conformance;
mod convert;
mod course;
mod coverage;
mod features;
mod folder;
mod grid;
mod making;
mod manual;
mod packs;
mod pasted;
mod protocol;
mod recipients;
mod released;
mod repository;
mod review;
mod safety;
mod saving;
mod setup;
mod solving;
mod storing;
mod workspace;
