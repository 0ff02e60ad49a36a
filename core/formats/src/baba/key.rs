//! The keys of the header.

/// In the order that they are applied: the legend needs the words, which need the dialect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Title,
    Author,
    Id,
    Dialect,
    Kind,
    Goal,
    Origin,
    Cells,
    Parent,
    ClearedAt,
    Cursor,
    Word,
    Legend,
    Icon,
    Entrance,
    Path,
    Gate,
    Allow,
    Expect,
    ExpectNot,
    MustForm,
    MustBreak,
    MustUse,
    NeverForm,
    Plan,
    Solution,
    Played,
    /// Any key that starts with `x-`.
    Extra,
}

impl Key {
    /// Each key with its spelling and its meaning.
    pub const ALL: [(Self, &str, &str); 27] = [
        (Self::Title, "title", "The level's name"),
        (Self::Author, "author", "Who made it"),
        (Self::Id, "id", "Its id in a level set"),
        (Self::Dialect, "dialect", "The grammar: course, game or keke"),
        (Self::Kind, "kind", "`map` for an overworld or a fragment, which needs no YOU or WIN"),
        (Self::Goal, "goal", "What counts as won: win, bonus or transform"),
        (Self::Origin, "origin", "The zero cell of an unbounded grid, as COLUMN,ROW in the file"),
        (Self::Cells, "cells", "`chars` makes each character one cell, through the legend"),
        (Self::Parent, "parent", "The level that leaving this one leads to, if not its map"),
        (Self::ClearedAt, "cleared-at", "How many wins on this map clear it"),
        (Self::Cursor, "cursor", "The cell of a map where the cursor starts"),
        (Self::Word, "word", "A word of your own: GOBLIN = noun"),
        (Self::Legend, "legend", "An alias for a cell: # = wall"),
        (Self::Icon, "icon", "A level's icon on this map: LEVEL at X,Y open"),
        (Self::Entrance, "entrance", "Makes the objects of a cell an icon: LEVEL at X,Y"),
        (Self::Path, "path", "A path that a win reveals: X,Y or X,Y to X,Y"),
        (Self::Gate, "gate", "A gate on this map: 4 wins at X,Y"),
        (Self::Allow, "allow", "Accepts a lint's faults, everywhere or `at` one cell"),
        (Self::Expect, "expect", "A rule that must be active"),
        (Self::ExpectNot, "expect-not", "A rule that must not be active"),
        (Self::MustForm, "must-form", "A rule that every win must bring into force"),
        (Self::MustBreak, "must-break", "A rule that every win must put out of force"),
        (Self::MustUse, "must-use", "A tile that every win must move, convert or destroy"),
        (Self::NeverForm, "never-form", "A rule that no moves may form; `*` is any one word"),
        (Self::Plan, "plan", "The next step of your own way to win, which guides the search"),
        (Self::Solution, "solution", "Moves that win: U, D, L, R, and S to wait"),
        (Self::Played, "played", "A person won this very board; `babalint played` writes it"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL.get(self as usize).map_or("x-", |(_, name, _)| name)
    }

    pub fn named(name: &str) -> Option<Self> {
        let known = Self::ALL.into_iter().find(|(_, other, _)| other.eq_ignore_ascii_case(name));
        known
            .map(|(key, ..)| key)
            .or((name.starts_with("x-") || name.starts_with("X-")).then_some(Self::Extra))
    }

    /// Whether its value is a sentence, whose words are completed and renamed.
    pub fn holds_sentence(self) -> bool {
        matches!(
            self,
            Self::Expect | Self::ExpectNot | Self::MustForm | Self::MustBreak | Self::NeverForm
        )
    }

    /// Whether it says what all play must do, or must not.
    pub fn is_guard(self) -> bool {
        matches!(self, Self::MustForm | Self::MustBreak | Self::MustUse | Self::NeverForm)
    }

    /// Whether it says how a player gets round a pack.
    pub fn is_of_map(self) -> bool {
        self.names_level()
            || matches!(self, Self::ClearedAt | Self::Cursor | Self::Path | Self::Gate)
    }

    /// Whether its value starts with the name of another level.
    pub fn names_level(self) -> bool {
        matches!(self, Self::Parent | Self::Icon | Self::Entrance)
    }

    /// Whether it may have several lines, and so is a list in JSON.
    pub(crate) fn repeats(self) -> bool {
        self >= Self::Word && !matches!(self, Self::Solution | Self::Played)
    }
}

/// The first word of a `plan` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlanVerb {
    Form,
    Break,
    Use,
    Reach,
}

impl PlanVerb {
    /// Each verb with its spelling and its meaning.
    pub const ALL: [(Self, &str, &str); 4] = [
        (Self::Form, "form", "A rule comes into force"),
        (Self::Break, "break", "A rule goes out of force"),
        (Self::Use, "use", "A tile moves, converts or is destroyed"),
        (Self::Reach, "reach", "The player gets to a cell"),
    ];

    /// The verb of a line's value, and what follows it.
    pub fn split(value: &str) -> Option<(Self, &str)> {
        let value = value.trim_start();
        let (word, rest) = value.split_at(value.find(char::is_whitespace).unwrap_or(value.len()));
        let (verb, ..) = Self::ALL.into_iter().find(|it| it.1.eq_ignore_ascii_case(word))?;
        Some((verb, rest.trim_start()))
    }
}
