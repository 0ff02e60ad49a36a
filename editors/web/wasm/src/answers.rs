//! What the page is told, beyond the protocol that it shares with the server.

use std::path::PathBuf;

use babalint_core::{CellFacts, PackOutcome, Replay, Review, Search, Severity};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Serialize;

/// The answer to the call or the question of the same name. Null stands for any where there is none.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "ask", content = "value", rename_all = "camelCase")]
pub enum Answer {
    List(Vec<Listed>),
    Progress(PackProgress),
    Text(FileText),
    Svg(String),
    Replay(#[cfg_attr(test, ts(type = "Replay"))] Replay),
    Convert(Converted),
    WithSolution(Rewritten),
    Without(Rewritten),
    Playtest(String),
    Attempt(Vec<String>),
    Solve(#[cfg_attr(test, ts(type = "Search"))] Search),
    Review(#[cfg_attr(test, ts(type = "Review"))] Box<Review>),
    Findings(Vec<TextFinding>),
    Tokens(Vec<Token>),
    Fixes(Vec<Fix>),
    Hover(#[cfg_attr(test, ts(type = "CellFacts"))] CellFacts),
    Complete(Completion),
}

/// A stretch of the text, as CodeMirror counts: in UTF-16 units, with one for each line ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Stretch(pub usize, pub usize);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Edit {
    pub from: usize,
    pub to: usize,
    pub insert: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Finding {
    pub code: &'static str,
    #[cfg_attr(test, ts(type = r#""error" | "warning" | "info""#))]
    pub severity: Severity,
    pub message: String,
}

impl From<&babalint_core::Finding> for Finding {
    fn from(finding: &babalint_core::Finding) -> Self {
        Self { code: finding.lint, severity: finding.severity, message: finding.message.clone() }
    }
}

/// A level in a list, or a file of a pack that has findings.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Listed {
    pub path: PathBuf,
    /// A digest of its board.
    pub mark: String,
    /// A digest of all that a search of it depends on.
    pub digest: String,
    pub id: Option<String>,
    pub title: Option<String>,
    pub is_level: bool,
    pub is_playable: bool,
    /// Whether it has a stored solution, and whether that wins.
    pub has_solution: bool,
    pub is_won: bool,
    /// Whether its `played` line is for the board as it stands.
    pub is_played: bool,
    pub findings: Vec<Finding>,
}

/// Whether a pack can be finished, and its graph.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PackProgress {
    #[cfg_attr(test, ts(type = r#""completable" | "stuck" | "unknown""#))]
    pub outcome: PackOutcome,
    pub reason: Option<String>,
    pub svg: String,
}

/// For a level of the game's editor, its sidecar.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct FileText {
    pub path: PathBuf,
    /// With the file's own line endings.
    pub text: String,
    /// Whether the text is the whole file.
    pub is_editable: bool,
}

pub fn base64(bytes: impl AsRef<[u8]>) -> String {
    BASE64_STANDARD.encode(bytes)
}

/// A level's text after an edit, for the page to keep.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rewritten {
    pub path: PathBuf,
    pub base64: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Converted {
    pub files: Vec<ConvertedFile>,
    /// What changes on the way, though no tile does.
    pub notes: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ConvertedFile {
    pub extension: &'static str,
    pub base64: String,
}

/// A finding that has a place in the text.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TextFinding {
    #[serde(flatten)]
    pub finding: Finding,
    pub ranges: Vec<Stretch>,
    pub help: Option<String>,
}

/// A word, and the CSS classes that colour it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Token(pub Stretch, pub String);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Fix {
    pub title: String,
    /// That of the finding which it mends.
    pub message: String,
    pub edits: Vec<Edit>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Completion {
    /// What a suggestion replaces.
    pub range: Stretch,
    pub options: Vec<Suggestion>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Suggestion {
    pub label: String,
    pub detail: String,
    /// The highest comes first.
    pub boost: i32,
}
