//! A scratch folder to run babalint in.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn command(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_babalint"));
    command.current_dir(folder).args(args.split_whitespace());
    command.env_remove("CLICOLOR_FORCE").env_remove("CLICOLOR").env_remove("NO_COLOR");
    piped(&mut command);
    command
}

fn piped(command: &mut Command) -> &mut Command {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped())
}

pub fn run(command: &mut Command, input: &str) -> Run {
    let mut child = piped(command).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        code: output.status.code().unwrap_or(-1),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::Builder::new().prefix("my levels ").tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, args: &str) -> Command {
        command(self.0.path(), args)
    }

    pub fn run(&self, args: &str) -> Run {
        run(&mut self.command(args), "")
    }

    #[track_caller]
    pub fn json(&self, args: &str) -> Value {
        let run = self.run(&format!("{args} --format json"));
        serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{run:?}"))
    }

    /// Each finding as `path code severity`.
    pub fn findings(&self, args: &str) -> Vec<String> {
        let field = |it: &Value, name: &str| it[name].as_str().unwrap().to_owned();
        let report = self.json(&format!("check {args}"));
        let findings = report["diagnostics"].as_array().unwrap().iter();
        findings
            .map(|it| ["path", "code", "severity"].map(|name| field(it, name)).join(" "))
            .collect()
    }
}
