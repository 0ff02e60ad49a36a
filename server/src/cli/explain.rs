//! `babalint explain`.

use anyhow::Result;
use babalint_core::Lint;
use serde_json::{Value, json};

use super::Exit;
use super::output::{self, BOLD, Format, colour, styled};

#[derive(clap::Args)]
pub struct Args {
    /// A lint's name, such as cancelled-rule
    lint: Option<String>,
    /// How to print it
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: &Args) -> Result<Exit> {
    let named = args.lint.as_deref().map(Lint::named).transpose()?;
    let chosen = Lint::all().iter().filter(|lint| named.is_none_or(|named| named == **lint));
    let text = match (args.format, named) {
        (Format::Json, _) => {
            output::json(&json!({"lints": chosen.map(|lint| record(lint)).collect::<Value>()}))?
        }
        (Format::Text, Some(lint)) => lint.page(),
        (Format::Text, None) => chosen.map(|lint| line(lint)).collect(),
    };
    output::print(&text).map(|()| Exit::Fine)
}

fn line(lint: &Lint) -> String {
    let severity = styled(colour(lint.severity), &format!("{:7}", lint.default_level()));
    format!("{} {severity} {}\n", styled(BOLD, &format!("{:21}", lint.name)), lint.summary)
}

fn record(lint: &Lint) -> Value {
    json!({
        "code": lint.name,
        "severity": lint.default_level(),
        "summary": lint.summary,
        "explanation": lint.explanation,
        "example": lint.example,
    })
}
