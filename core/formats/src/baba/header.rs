//! Gives the header's lines their effect on the level.

use std::borrow::Cow;

use babalint_model::grid::{Address, Convention};
use babalint_model::level::{Allow, Demand, Expectation, ForbiddenRule, Goal, Level, Requirement};
use babalint_model::limits::{self, Limit};
use babalint_model::moves::Move;
use babalint_model::rules::wildcards::{self, WILDCARD};
use babalint_model::text::{Span, excerpt};
use babalint_model::words::{Lexicon, Name};
use unicode_segmentation::UnicodeSegmentation;

use super::header_line::Escapes;
use super::tile::CellReader;
use super::{HeaderLine, Key, PlanVerb, line, map};
use crate::{Alias, Fault, FaultKind, Faults, Loaded, ReadOptions, Style};

pub fn apply(text: &str, lines: Vec<HeaderLine>, faults: Faults, options: &ReadOptions) -> Loaded {
    let declared = lines
        .iter()
        .find(|it| it.key == Some(Key::Dialect))
        .and_then(|it| it.value(text).parse().ok());
    let dialect = declared.or(options.dialect).unwrap_or_default();
    let loaded = Loaded { faults, ..Loaded::new(options, dialect, Style::Spaced) };
    apply_to(text, lines, loaded, options)
}

/// The same for a level that has its words already.
pub fn apply_to(
    text: &str,
    lines: Vec<HeaderLine>,
    loaded: Loaded,
    options: &ReadOptions,
) -> Loaded {
    let convention = &*options.convention;
    let mut reader = Reader { text, loaded, cells: CellReader::new(&[], convention), convention };
    let mut ordered: Vec<(Key, &HeaderLine)> =
        lines.iter().filter_map(|l| Some((l.key?, l))).collect();
    ordered.sort_by_key(|(key, _)| *key);
    let mut previous = None;
    for (key, line) in ordered {
        let result = if previous.replace(key) == Some(key) && !key.repeats() {
            Err(format!("`{}` is given twice", key.name()))
        } else {
            reader.apply(key, line)
        };
        if let Err(cause) = result {
            let (cause, span) = match line.value.is_empty() {
                true => (format!("`{}` needs a value", line.name.of(text)), line.name),
                false => (cause, line.value),
            };
            reader.loaded.faults.push(Fault::at(FaultKind::BadValue(cause), span));
        }
    }
    reader.loaded.source.header = lines;
    reader.loaded
}

/// The level with one more `must-…` or `never-form` line, unless it has that line already.
pub fn with_requirement(level: Level, line: &str, options: &ReadOptions) -> Result<Level, String> {
    let refusal = || format!("`{}` is no `must-…` line that this level can take", excerpt(line));
    let parsed = HeaderLine::read(line, Span::new(0, line.len()), line, false)
        .filter(|it| it.key.is_some_and(Key::is_guard))
        .ok_or_else(refusal)?;
    let known = level.header.forbidden.len();
    let loaded = Loaded { level, ..Loaded::new(options, Default::default(), Style::Spaced) };
    let Loaded { mut level, faults, .. } = apply_to(line, vec![parsed], loaded, options);
    if !faults.list.is_empty() || line.contains(char::is_control) {
        return Err(refusal());
    }
    let added = level.header.forbidden.split_off(known);
    if let Some(first) = added.first() {
        if level.header.forbidden.iter().all(|it| it.sentence != first.sentence) {
            let unplaced = |rule| ForbiddenRule { span: Span::default(), ..rule };
            level.header.forbidden.extend(added.into_iter().map(unplaced));
        }
        return Ok(level);
    }
    let requirements = &mut level.header.requirements;
    let Requirement { demand, .. } = requirements.pop().ok_or_else(refusal)?;
    if requirements.iter().all(|it| it.demand != demand) {
        requirements.push(Requirement { demand, span: Span::default() });
    }
    Ok(level)
}

/// A header line below a row is still applied, so that the one slip gives one fault.
pub(super) fn report_late_lines(mut loaded: Loaded) -> Loaded {
    let Loaded { source, faults, .. } = &mut loaded;
    if let Some(first) = source.rows.first() {
        for line in source.header.iter().filter(|line| line.line > first.line) {
            let kind = FaultKind::LateLine { line: line.clone(), first_row: first.line };
            faults.push(Fault::at(kind, line.name));
        }
    }
    loaded
}

struct Reader<'a> {
    text: &'a str,
    loaded: Loaded,
    cells: CellReader<'a>,
    convention: &'a Convention,
}

impl Reader<'_> {
    fn apply(&mut self, key: Key, line: &HeaderLine) -> Result<(), String> {
        let value = line.value(self.text);
        let Loaded { level, source, .. } = &mut self.loaded;
        let header = &mut level.header;
        let unquoted = || line::unquote(&value).filter(|_| line.escapes != Escapes::Json);
        let prose = || unquoted().unwrap_or(Cow::Borrowed(&value)).into_owned();
        let choose = |no: &str, yes: &str| match value.to_lowercase() {
            it if it == no || it == yes => Ok(it == yes),
            _ => Err(format!("`{}` is `{no}` or `{yes}`, not `{}`", key.name(), excerpt(&value))),
        };
        if matches!(key, Key::MustForm | Key::MustBreak | Key::MustUse)
            && header.requirements.len() == limits::REQUIREMENTS
        {
            return Err(format!("a level has at most {} `must-…` lines", limits::REQUIREMENTS));
        }
        match key {
            Key::Title => header.title = Some(prose()).filter(|title| !title.is_empty()),
            Key::Author => header.author = Some(prose()).filter(|author| !author.is_empty()),
            Key::Id => header.id = Some(prose()).filter(|id| !id.is_empty()),
            Key::Extra => header.extras.push((line.name.of(self.text).to_owned(), prose())),
            Key::Dialect => _ = excerpt(&value).parse::<babalint_model::Dialect>()?,
            Key::Kind => header.is_map |= choose("level", "map")?,
            Key::Goal => {
                let goal =
                    Goal::ALL.into_iter().find(|goal| value.eq_ignore_ascii_case(goal.name()));
                let refusal = || {
                    format!("`goal` is `win`, `bonus` or `transform`, not `{}`", excerpt(&value))
                };
                header.goal = Some(goal.ok_or_else(refusal)?);
            }
            Key::Cells if choose("words", "chars")? => source.style = Style::Chars,
            Key::Cells => {}
            Key::Origin => {
                header.origin = Some(excerpt(&value).parse().map(|Address(x, y)| (x, y))?)
            }
            Key::Solution => {
                source.solution = Some(line.value);
                header.solution = Some(Move::parse_all(&value)?).filter(|moves| !moves.is_empty());
            }
            Key::Played => {
                let mark = u64::from_str_radix(&value, 16).ok().filter(|_| value.len() == 16);
                header.played =
                    Some(mark.ok_or("`played` is a mark that `babalint played` writes")?);
            }
            Key::Parent => {
                header.parent = Some(map::level_name(&value)?).filter(|it| !it.is_empty())
            }
            Key::ClearedAt => {
                let wins = value.parse::<u32>().map_err(|_| "`cleared-at` is a number of wins")?;
                header.wins_to_clear = Some(wins as usize).filter(|wins| *wins > 0);
            }
            Key::Cursor | Key::Icon | Key::Entrance | Key::Path | Key::Gate => {
                self.loaded.map_lines.push(map::read(key, &value, line.value)?);
            }
            Key::Allow => header.allows.push(allow(&value, line, self.convention)?),
            Key::Word => {
                let (word, definition) = equation(&value).ok_or("write `word: GOBLIN = noun`")?;
                let quoted = line::unquote(word);
                if quoted.is_none()
                    && word.contains(|c: char| c.is_whitespace() || "&:\"".contains(c))
                {
                    return Err(format!("put the name `{}` in double quotes", excerpt(word)));
                }
                level.lexicon.declare(quoted.as_deref().unwrap_or(word), definition.parse()?);
            }
            Key::MustForm | Key::MustBreak => {
                let words = sentence(&value, &level.lexicon)?;
                let demand =
                    if key == Key::MustForm { Demand::Form(words) } else { Demand::Break(words) };
                header.requirements.push(Requirement { demand, span: line.value });
            }
            Key::MustUse => {
                let in_text = matches!(value, Cow::Borrowed(_));
                let demand = self.used_tile("must-use:", line, &value, in_text)?;
                self.loaded
                    .level
                    .header
                    .requirements
                    .push(Requirement { demand, span: line.value });
            }
            Key::Plan => self.plan(line, &value, matches!(value, Cow::Borrowed(_)))?,
            Key::NeverForm => never_form(&value, line.value, level)?,
            Key::Expect | Key::ExpectNot => {
                let words = sentence(&value, &level.lexicon)?;
                let span = Some(line.value);
                header.expectations.push(Expectation { words, active: key == Key::Expect, span });
            }
            Key::Legend => self.legend(line, &value, matches!(value, Cow::Borrowed(_)))?,
        }
        Ok(())
    }

    fn plan(&mut self, line: &HeaderLine, value: &str, in_text: bool) -> Result<(), String> {
        const FORM: &str = "write one step a line: `plan: form RULE`, `plan: break RULE`, \
                            `plan: use TILE` or `plan: reach 3,2`";
        let level = &self.loaded.level;
        if level.header.plan.len() == limits::PLAN_LINES {
            return Err(format!("a level has at most {} `plan` lines", limits::PLAN_LINES));
        }
        let (verb, rest) = PlanVerb::split(value).ok_or(FORM)?;
        if rest.is_empty() {
            return Err(FORM.into());
        }
        let demand = match verb {
            PlanVerb::Form => Demand::Form(sentence(rest, &level.lexicon)?),
            PlanVerb::Break => Demand::Break(sentence(rest, &level.lexicon)?),
            PlanVerb::Use => self.used_tile("plan: use", line, rest, in_text)?,
            PlanVerb::Reach => Demand::Reach(self.address(rest)?),
        };
        self.loaded.level.header.plan.push(Requirement { demand, span: line.value });
        Ok(())
    }

    fn address(&self, text: &str) -> Result<Address, String> {
        self.convention.reads_pairs().map_err(|cause| cause.to_string())?;
        excerpt(text.trim()).parse()
    }

    /// Reads `rock` or `ROCK at 3,2`, which follows `lead` in its line.
    fn used_tile(
        &mut self,
        lead: &str,
        line: &HeaderLine,
        value: &str,
        in_text: bool,
    ) -> Result<Demand, String> {
        let form = || format!("write one tile a line: `{lead} rock` or `{lead} ROCK at 3,2`");
        let mut words = line::words(value);
        let spelling = words.next().ok_or_else(form)?;
        let at = match words.next() {
            None => None,
            Some(at) if at.eq_ignore_ascii_case("at") => {
                Some(self.address(&value[Span::within(value, at).end()..])?)
            }
            Some(_) => return Err(form()),
        };
        let Loaded { level, faults, .. } = &mut self.loaded;
        let (mut tiles, locate) =
            (Vec::new(), |part: &str| in_text.then(|| Span::within(self.text, part)));
        self.cells.read(spelling, &mut level.lexicon, |tile, _| {
            tiles.push(tile.unwrap_or_else(|slip| slip.report(line.value, None, locate, faults)));
        });
        let [tile] = tiles[..] else { return Err(form()) };
        Ok(Demand::Use(tile, at))
    }

    fn legend(&mut self, line: &HeaderLine, value: &str, in_text: bool) -> Result<(), String> {
        let Loaded { level, source, faults, .. } = &mut self.loaded;
        let (spelling, cell) = equation(value).ok_or("write `legend: # = wall`")?;
        let is_chars = source.style == Style::Chars;
        let fault = match spelling {
            "." => Some("always means an empty cell"),
            _ if self.cells.alias(spelling).is_some() => Some("is in the legend twice"),
            _ if spelling.contains(char::is_whitespace) => {
                Some("holds a space, so it is no one cell")
            }
            _ if is_chars && spelling.graphemes(true).count() > 1 => {
                Some("is more than the one character that `cells: chars` reads")
            }
            _ if !is_chars && spelling.contains('"') => Some("would start a quoted name"),
            _ => None,
        };
        if let Some(fault) = fault {
            return Err(format!("`{}` {fault}", excerpt(spelling)));
        }
        let mut alias =
            Alias { spelling: spelling.to_owned(), tiles: Vec::new(), spans: Vec::new() };
        let locate = |part: &str| in_text.then(|| Span::within(self.text, part));
        self.cells.read(cell, &mut level.lexicon, |tile, part| {
            alias
                .tiles
                .push(tile.unwrap_or_else(|slip| slip.report(line.value, None, locate, faults)));
            alias.spans.push(locate(part).unwrap_or(line.value));
        });
        if alias.tiles.len() > limits::OBJECTS_PER_CELL {
            return Err(Limit::ObjectsPerCell.to_string());
        }
        self.cells.add(&alias);
        source.legend.push(alias);
        Ok(())
    }
}

fn sentence(value: &str, lexicon: &Lexicon) -> Result<Vec<Name>, String> {
    let words = line::words(value).map(|word| line::unquote(word).unwrap_or(word.into()));
    babalint_model::rules::written::read(words, lexicon)
}

fn never_form(value: &str, span: Span, level: &mut Level) -> Result<(), String> {
    let words = line::words(value).map(|word| match word {
        WILDCARD => None,
        _ => Some(line::unquote(word).unwrap_or(word.into())),
    });
    let sentence = wildcards::read(words, &level.lexicon)?;
    let patterns = wildcards::patterns(&sentence, &level.lexicon)?;
    let forbidden = &mut level.header.forbidden;
    if forbidden.len() + patterns.len() > limits::FORBIDDEN_RULES {
        let most = limits::FORBIDDEN_RULES;
        return Err(format!("a level has at most {most} rules in its `never-form` lines"));
    }
    for pattern in patterns {
        forbidden.push(ForbiddenRule { pattern, sentence: sentence.clone(), span });
    }
    Ok(())
}

/// The two sides of `name = meaning`. The name may itself be `=`.
pub(crate) fn equation(value: &str) -> Option<(&str, &str)> {
    let (at, _) = line::unquoted(value).find(|(at, character)| *character == '=' && *at > 0)?;
    Some((value[..at].trim(), value[at + 1..].trim())).filter(|(_, meaning)| !meaning.is_empty())
}

fn allow(value: &str, line: &HeaderLine, convention: &Convention) -> Result<Allow, String> {
    let (name, rest) = value.split_once(char::is_whitespace).unwrap_or((value, ""));
    let lint = name.to_ascii_lowercase();
    if lint.is_empty() {
        return Err("name a lint".into());
    }
    let (at, to) = match rest.trim().split_at_checked(2) {
        _ if rest.trim().is_empty() => (None, None),
        Some((at, cells)) if at.eq_ignore_ascii_case("at") => {
            let (cells, parse) =
                (cells.to_ascii_lowercase(), |cell: &str| excerpt(cell.trim()).parse());
            let (first, last) =
                cells.split_once(" to ").map_or((&cells[..], None), |it| (it.0, Some(it.1)));
            (Some(parse(first)?), last.map(parse).transpose()?)
        }
        _ => {
            return Err(format!(
                "write one lint a line: `allow: {0}` or `allow: {0} at 3,2`",
                excerpt(&lint)
            ));
        }
    };
    if at.is_some() {
        convention.reads_pairs().map_err(|cause| cause.to_string())?;
    }
    Ok(Allow { lint, at, to, span: Some(line.value), line: Some(line.line) })
}
