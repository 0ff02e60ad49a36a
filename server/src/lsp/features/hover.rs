//! What the tile under the pointer is, and why.

use babalint_core::CellFacts;
use babalint_core::text::printable;
use tower_lsp::lsp_types::*;

use crate::lsp::document::View;
use crate::markdown::escape;

/// Markdown, unless the client says that it has only plain text.
pub fn markup(capabilities: &ClientCapabilities) -> MarkupKind {
    let offered = capabilities
        .text_document
        .as_ref()
        .and_then(|it| it.hover.as_ref()?.content_format.as_ref());
    offered.and_then(|kinds| kinds.first().cloned()).unwrap_or(MarkupKind::Markdown)
}

pub fn at(view: &View, position: Position, kind: MarkupKind) -> Option<Hover> {
    let (level, offset) = view.level_at(position)?;
    let CellFacts { name: address, objects, span, .. } = level.hover(offset)?;
    let is_markdown = kind == MarkupKind::Markdown;
    let plain = |text: &str| if is_markdown { escape(text) } else { printable(text).into_owned() };
    let bold = |text: &str| if is_markdown { format!("**{}**", escape(text)) } else { plain(text) };

    let address =
        level.id().map_or(address.clone(), |id| format!("{address} of level {}", plain(id)));
    // The editor itself tells of a finding only on its first word.
    let findings = level
        .findings()
        .iter()
        .filter(|it| it.mark.spans.iter().skip(1).any(|span| span.touches(offset)));
    let findings = findings.take(5).map(|it| format!("{}: {}", bold(it.lint), plain(&it.message)));
    let sections = objects.iter().map(|object| {
        let facts = object.lines().map(|it| {
            let claim = if it.holds { bold(&it.claim) } else { plain(&it.claim) };
            format!("\n- {claim}: {}", plain(&it.reason))
        });
        let none = "\nNo rule applies to it.".to_owned();
        let facts = if object.facts.is_empty() { none } else { facts.collect() };
        format!("{} at {address}: {}\n{facts}", bold(&object.label), object.kind)
    });
    let value = match findings.chain(sections).collect::<Vec<_>>() {
        none if none.is_empty() => format!("{address} is empty"),
        sections => sections.join(if is_markdown { "\n\n---\n\n" } else { "\n\n" }),
    };
    let range = span.map(|span| view.buffer.range(span));
    Some(Hover { contents: HoverContents::Markup(MarkupContent { kind, value }), range })
}
