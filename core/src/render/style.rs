//! The colours of a drawn board. No CSS variables: many SVG viewers have none.

/// Each hue on a light ground and on a dark one.
pub(super) const HUES: [(&str, &str, &str); 10] = [
    ("pink", "#c2276f", "#ff8fc0"),
    ("red", "#c62f2f", "#ff7b72"),
    ("orange", "#b85500", "#ffa657"),
    ("yellow", "#8f6c00", "#f2d35b"),
    ("green", "#2b7d33", "#7ed686"),
    ("teal", "#0b7a80", "#5fd8d8"),
    ("blue", "#1f62c9", "#79b8ff"),
    ("violet", "#7a44c9", "#c6a4ff"),
    ("brown", "#86552b", "#d4a574"),
    ("grey", "#5d6673", "#9aa5b4"),
];

const LAYOUT: &str = "\
.baba{font-family:ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace;font-weight:700;text-anchor:middle}\
.baba .thing,.baba .word{fill:currentColor}\
.baba .lines{fill:none}\
.baba .ruler{font-size:11px;font-weight:400}\
.baba .name{font-size:11px}\
.baba .word rect{stroke:currentColor;stroke-width:1.5}\
.baba .operator rect{stroke-opacity:.25}\
.baba .property.active rect{fill:currentColor}\
.baba .loose,.baba .cancelled{opacity:.72}\
.baba .loose rect{stroke-dasharray:3 3}\
.baba .landmark{fill:currentColor;font-size:9px}\
.baba .landmark rect,.baba .landmark circle{fill-opacity:.15;stroke:currentColor;stroke-opacity:.6}\
.baba .landmark.locked{stroke-dasharray:3 2}\
.baba .scenery{opacity:.38}\
.baba image{image-rendering:pixelated}\
.baba .ground.night.night{fill:#0b0c10}\
.baba .night+.lines.lines{stroke:#1a1d24}\
.baba .strike{stroke-width:2.5}\
.baba .glow{fill-opacity:.3}\
.baba .finding{fill:none;stroke-width:2.5}\
.baba .finding.info{stroke-width:1.5;stroke-dasharray:5 4}";

/// The light theme; or the dark one, for pictures inside the selector `dark_within`, if any.
pub fn stylesheet(dark_within: Option<&str>) -> String {
    let pick = |light, dark| if dark_within.is_some() { dark } else { light };
    let (page, ground, ink) =
        (pick("#ffffff", "#1b1d23"), pick("#f6f5f1", "#14161b"), pick("#23272e", "#e8eaee"));
    let (error, glow) = (pick("#d92525", "#ff5c57"), pick("#ffc933", "#8d96b8"));
    let rules = [
        format!(".page{{fill:{page}}}"),
        format!(".ground{{fill:{ground}}}"),
        format!(".lines{{stroke:{}}}", pick("#e2e0d8", "#262a33")),
        format!(".ruler{{fill:{}}}", pick("#6b7280", "#8b94a3")),
        format!(".ink{{color:{ink}}}"),
        format!(".facing{{fill:{ink}}}"),
        format!(".word>rect{{fill:{page}}}"),
        format!(".property.active text{{fill:{page}}}"),
        format!(".glow{{fill:{glow};stroke:{glow}}}"),
        format!(".strike,.error{{stroke:{error}}}"),
        format!(".warning{{stroke:{}}}", pick("#c77700", "#ffb224")),
        format!(".info{{stroke:{}}}", pick("#1f7ae0", "#58a6ff")),
    ];
    let hues =
        HUES.iter().map(|(name, light, dark)| format!(".{name}{{color:{}}}", pick(light, dark)));
    // `:where` adds no weight, so the layout's more exact rules win in both themes.
    let scope = dark_within
        .filter(|it| !it.is_empty())
        .map_or(String::new(), |it| format!(":where({it}) "));
    let scoped = rules
        .into_iter()
        .chain(hues)
        .map(|rule| format!("{scope}.baba {}", rule.replace(",.", &format!(",{scope}.baba ."))));
    let layout = if dark_within.is_some() { "" } else { LAYOUT };
    scoped.chain([layout.to_owned()]).collect()
}
