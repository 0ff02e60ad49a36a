//! What a map has besides its tiles: icons, paths and gates.

use crate::cell::{Cell, Facing};
use crate::text::Span;

/// Something in one cell of a map. It takes no part in the play of the map's own rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Landmark {
    pub cell: Cell,
    pub kind: LandmarkKind,
    pub facing: Facing,
    /// The value of its header line. Empty for a new one, and for one of a `.ld` file.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LandmarkKind {
    Icon(Icon),
    /// It makes the objects in its cell act as an icon.
    Entrance(Icon),
    Path(Path),
    /// Where the player's cursor starts.
    Cursor,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Icon {
    /// The name of the level's file, without its extension.
    pub level: String,
    /// Without one, an icon is hidden and an entrance is open.
    pub state: Option<IconState>,
    /// Without one, it has its place among the map's icons, from 1.
    pub number: Option<i64>,
    /// How the number is drawn: see [`Self::STYLES`].
    pub style: i64,
    /// Before and after the level is won, each as a column and a row of the game's palette.
    pub colours: [(i64, i64); 2],
    /// The level's title, where that is known.
    pub title: Option<String>,
}

impl Icon {
    pub const STYLES: [(i64, &str); 4] =
        [(0, "number"), (1, "letter"), (2, "dots"), (-1, "picture")];
    pub const WHITE: (i64, i64) = (0, 3);

    pub fn to(level: impl Into<String>) -> Self {
        let (level, colours) = (level.into(), [Self::WHITE; 2]);
        Self { level, state: None, number: None, style: 0, colours, title: None }
    }
}

/// Numbered as the game numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IconState {
    Hidden,
    Shown,
    Open,
}

impl IconState {
    pub const ALL: [Self; 3] = [Self::Hidden, Self::Shown, Self::Open];

    pub fn name(self) -> &'static str {
        ["hidden", "shown", "open"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(name))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    pub is_shown: bool,
    pub gate: Option<Gate>,
    /// What it becomes once it is revealed, in lower case.
    pub name: String,
    pub is_word: bool,
}

impl Path {
    pub const LINE: &str = "line";

    pub fn new(is_shown: bool, gate: Option<Gate>) -> Self {
        Self { is_shown, gate, name: Self::LINE.into(), is_word: false }
    }

    pub fn is_line(&self) -> bool {
        self.name == Self::LINE && !self.is_word
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    pub kind: GateKind,
    pub count: usize,
}

/// What a gate counts. The game numbers these from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GateKind {
    Wins,
    Maps,
    Bonuses,
    WinsHere,
}

impl GateKind {
    pub const ALL: [Self; 4] = [Self::Wins, Self::Maps, Self::Bonuses, Self::WinsHere];

    /// As a `gate` line has it.
    pub fn name(self) -> &'static str {
        ["wins", "maps", "bonuses", "wins-here"][self as usize]
    }

    /// The singular is taken too.
    pub fn named(name: &str) -> Option<Self> {
        let singular = |kind: Self| ["win", "map", "bonus", "win-here"][kind as usize];
        let name = name.to_ascii_lowercase();
        Self::ALL.into_iter().find(|kind| name == kind.name() || name == singular(*kind))
    }
}

impl Gate {
    /// "4 wins", or "1 cleared map".
    pub fn price(self) -> String {
        let (one, many) = match self.kind {
            GateKind::Wins => ("win", "wins"),
            GateKind::Maps => ("cleared map", "cleared maps"),
            GateKind::Bonuses => ("bonus", "bonuses"),
            GateKind::WinsHere => ("win on its map", "wins on its map"),
        };
        format!("{} {}", self.count, if self.count == 1 { one } else { many })
    }
}

impl Landmark {
    pub fn new(cell: Cell, kind: LandmarkKind) -> Self {
        Self { cell, kind, facing: Facing::Right, span: Span::default() }
    }

    /// For an icon or an entrance.
    pub fn icon(&self) -> Option<&Icon> {
        match &self.kind {
            LandmarkKind::Icon(icon) | LandmarkKind::Entrance(icon) => Some(icon),
            _ => None,
        }
    }

    /// For a path or a gate.
    pub fn path(&self) -> Option<&Path> {
        match &self.kind {
            LandmarkKind::Path(path) => Some(path),
            _ => None,
        }
    }

    /// Whether the cursor can step onto it before anything is won.
    pub fn starts_open(&self) -> bool {
        match &self.kind {
            LandmarkKind::Icon(icon) => icon.state == Some(IconState::Open),
            LandmarkKind::Entrance(icon) => icon.state.is_none_or(|it| it == IconState::Open),
            LandmarkKind::Path(path) => path.is_shown && path.gate.is_none(),
            LandmarkKind::Cursor => false,
        }
    }

    /// A word or two.
    pub fn label(&self) -> String {
        match &self.kind {
            LandmarkKind::Icon(icon) | LandmarkKind::Entrance(icon) => icon.level.clone(),
            LandmarkKind::Path(Path { gate: Some(gate), .. }) => format!("gate {}", gate.count),
            LandmarkKind::Path(_) => "path".into(),
            LandmarkKind::Cursor => "cursor".into(),
        }
    }

    /// A phrase.
    pub fn meaning(&self) -> String {
        match &self.kind {
            LandmarkKind::Icon(icon) | LandmarkKind::Entrance(icon) => {
                let title = icon.title.iter().map(|title| format!(", {title}")).collect::<String>();
                let state = if self.starts_open() { "open" } else { "locked" };
                format!("leads to {}{title}; {state} at the start", icon.level)
            }
            LandmarkKind::Path(Path { gate: Some(gate), .. }) => {
                format!("a gate that opens at {}", gate.price())
            }
            LandmarkKind::Path(Path { is_shown, name, is_word, .. }) => {
                let hidden = if *is_shown { "" } else { "hidden " };
                let name = if *is_word { name.to_uppercase() } else { name.clone() };
                format!("a {hidden}path of {name}")
            }
            LandmarkKind::Cursor => "the cursor starts here".into(),
        }
    }
}

/// Where the cursor starts on a map that does not say: on the first open icon, or else the first.
pub fn default_cursor(landmarks: &[Landmark]) -> Option<Cell> {
    let icons = || landmarks.iter().filter(|it| it.icon().is_some());
    icons().find(|it| it.starts_open()).or(icons().next()).map(|it| it.cell)
}

/// The cells from one to another of the same row or column.
pub fn straight_line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let columns = from.column.min(to.column)..=from.column.max(to.column);
    let rows = from.row.min(to.row)..=from.row.max(to.row);
    rows.flat_map(move |row| columns.clone().map(move |column| Cell { column, row }))
}
