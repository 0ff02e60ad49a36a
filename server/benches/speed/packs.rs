//! How the time and the memory of `check` grow with a pack.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::{levels, peak_memory, percentile, row, seconds};

fn babalint(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_babalint"));
    command.current_dir(folder).args(args.split(' ')).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// A pack of copies of one level, each of which gets a finding for that.
fn pack(count: usize, width: usize, height: usize) -> TempDir {
    let source = tempfile::tempdir().unwrap();
    fs::write(source.path().join("a.baba"), levels::baba(width, height, 1)).unwrap();
    let converted = babalint(source.path(), "convert a.baba --to game -o a.l").status();
    assert!(converted.unwrap().success());
    let pack = tempfile::tempdir().unwrap();
    fs::write(pack.path().join("world_data.txt"), "[general]\nstart=0level\n").unwrap();
    for number in 0..count {
        for extension in ["l", "ld"] {
            let copy = pack.path().join(format!("{number}level.{extension}"));
            fs::copy(source.path().join(format!("a.{extension}")), copy).unwrap();
        }
    }
    pack
}

fn check(pack: &TempDir) -> Command {
    babalint(pack.path(), "check --fail-on never")
}

fn time(pack: &TempDir) -> f64 {
    let once = |_| seconds(|| assert!(check(pack).status().unwrap().success()));
    percentile((0..3).map(once), 50)
}

pub fn run() {
    for count in [300, 3000] {
        let pack = pack(count, 33, 18);
        let (plain, peak) = (time(&pack), peak_memory(&mut check(&pack)));
        let mut tables = String::new();
        for number in 1..count {
            let path = format!("./{number}level.ld");
            writeln!(tables, "[[allow]]\npath = {path:?}\nlint = \"duplicate-level\"").unwrap();
        }
        fs::write(pack.path().join("babalint.toml"), tables).unwrap();
        row(
            &format!("A pack of {count} levels of 33×18; with an `[[allow]]` table for each"),
            format!("{plain:.2} s and {peak:.0} MiB; {:.2} s", time(&pack)),
        );
    }
    let [few, many] = [2, 10].map(|count| peak_memory(&mut check(&pack(count, 1024, 1024))));
    row(
        "Peak memory for a pack of two levels of 1024×1024; of ten",
        format!("{few:.0} MiB; {many:.0} MiB"),
    );
}
