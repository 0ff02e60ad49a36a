//! The whole game's grammar, published level packs, and conversion.

use std::collections::BTreeSet;

use babalint_formats::convert::{self, Options, Target};
use babalint_formats::{FileKind, Input};
use babalint_model::rules::{Condition, Term};

use super::{has, keke_levels, path, table};
use crate::settings::Settings;
use crate::tests::fixture::*;
use crate::{CheckedLevel, Dialect, Severity};

fn joined(rules: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(BTreeSet::from_iter(rules)).join(" | ")
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs BABALINT_CORPUS")]
fn resolution_holds() {
    let rows = table("rules/resolution.tsv");
    assert_eq!(rows.len(), 89);
    for row in &rows[1..] {
        let level = board(Dialect::Game, &row[0].replace('/', "/ . /"), false);
        assert_eq!(codes(&level).contains(&"rule-loop"), row[1].contains("CRASH"), "{}", row[0]);
        let (book, lexicon) = (&level.analysis.book, level.analysis.lexicon());
        let [mut plain, mut cancelled, mut conditional, mut base] = [const { Vec::new() }; 4];
        for (id, effect) in book.effects.iter().enumerate().filter(|(_, it)| !it.is_unlisted) {
            let rule = effect.statement.show([], lexicon);
            if effect.cancelled_by.is_some() {
                cancelled.push(rule);
            } else if !book.is_unconditional(id, lexicon) {
                let fails = |it: &Condition| {
                    Condition { term: Term { negated: !it.term.negated, ..it.term }, ..it.clone() }
                        .show(lexicon)
                };
                let unless = |other| {
                    format!(
                        "({})",
                        book.conditions(&book.effects[other])
                            .map(fails)
                            .collect::<Vec<_>>()
                            .join("; ")
                    )
                };
                let own = book.conditions(effect).map(|it| it.show(lexicon));
                conditional.push(format!(
                    "{rule} [{}]",
                    own.chain(book.exceptions(id, lexicon).map(unless))
                        .collect::<Vec<_>>()
                        .join("; ")
                ));
            } else if effect.rules.iter().all(|it| book.sentence_of(*it).is_none()) {
                base.push(rule);
            } else {
                plain.push(rule);
            }
        }
        assert_eq!(active(&level).join(" | "), joined([&plain[..], &base].concat()));
        let expected =
            joined(row[1].split(" | ").filter(|it| !it.ends_with("CRASH")).map(String::from));
        assert_eq!(
            [plain, cancelled, conditional, base].map(joined),
            [&expected, &row[2], &row[3], &row[4]].map(String::clone),
            "{}",
            row[0]
        );
    }
}

pub fn pack_levels() -> Vec<(CheckedLevel, Vec<String>)> {
    let levels = table("corpus/packs/expected.tsv").into_iter().skip(1).map(|row| {
        let [level, description] = ["", "d"]
            .map(|end| std::fs::read(path(&format!("corpus/packs/{}{end}", row[0]))).unwrap());
        (
            check_all(&Input::from_game(&level, Ok(&description)), &Settings::default()).remove(0),
            row,
        )
    });
    levels.collect()
}

fn auto_levels() -> Vec<CheckedLevel> {
    let files = std::fs::read_dir(path("corpus/auto"))
        .unwrap()
        .map(|it| std::fs::read(it.unwrap().path()).unwrap());
    let read = |bytes: Vec<u8>| {
        let input = Input::from_bytes(&bytes, FileKind::Text);
        input.is_level.then(|| check_all(&input, &Settings::default()).remove(0))
    };
    files.filter_map(read).collect()
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs BABALINT_CORPUS")]
fn published_levels_match_and_get_no_error() {
    let (packs, maps) = (pack_levels(), auto_levels());
    assert_eq!((packs.len(), maps.len()), (138, 6));
    for (checked, row) in &packs {
        let summary = checked.summary();
        assert_eq!(
            [summary.width, summary.height, summary.objects].map(|it| it.to_string()),
            row[1..4],
            "{}",
            row[0]
        );
        assert!(
            row[4] == "?" || spelled(checked).join(" | ") == row[4],
            "{}: {:?}",
            row[0],
            spelled(checked)
        );
    }
    assert!(
        packs.iter().map(|(level, _)| level).chain(&maps).all(|level| !has(level, Severity::Error))
    );
}

fn through(level: &CheckedLevel, target: Target) -> CheckedLevel {
    let settings = Settings::default();
    let text = convert::write(
        &level.analysis,
        &Options { target, reading: &settings.reading, drops_header: false, name: "" },
    )
    .unwrap();
    let text = if target == Target::Keke { convert::keke_set([text.as_str()]) } else { text };
    let back = check_all(
        &Input::from_text(
            text,
            FileKind::of(&std::path::Path::new("a").with_extension(target.extension())),
        ),
        &settings,
    )
    .remove(0);
    assert!(back.misread.is_none(), "{:?}", back.misread);
    let facts = |it: &CheckedLevel| {
        let header = it.analysis.level.header.clone();
        (
            picture(it),
            spelled(it),
            active(it),
            header.title,
            header.author,
            header.id,
            header.solution,
            header.is_map,
        )
    };
    assert_eq!(facts(&back), facts(level));
    back
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs BABALINT_CORPUS")]
fn every_level_survives_conversion() {
    for (level, _) in pack_levels() {
        through(&through(&through(&level, Target::Baba), Target::Csv), Target::Json);
    }
    keke_levels()
        .iter()
        .for_each(|(level, _)| drop(through(&through(level, Target::Baba), Target::Keke)));
    auto_levels()
        .iter()
        .for_each(|level| drop(through(&through(level, Target::Baba), Target::Auto)));
}
