//! What a search or a proof may assume of a word. [`super::table`] states it for each word.

/// Has no `Default`: a word that was harmless unless told otherwise would make proofs wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traits {
    pub alone: Alone,
    pub on_walker: OnWalker,
    pub to_visitor: ToVisitor,
    pub facing: FacingUse,
    pub order: OrderUse,
    pub memory: MemoryUse,
    pub reachability: Modelling,
}

/// What the word does to an object that nothing touches, while the player walks elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alone {
    /// Nothing, or only what it would also do during a wait.
    Rests,
    /// It moves the object with no key pressed.
    Moves,
    /// It may act in a way that a wait does not show, so that no walk is one step.
    Stirs,
}

/// Whether a walk can still be one step when the player has the word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnWalker {
    /// It acts only on what shares the player's cell or walks into it.
    Allows,
    Forbids,
}

/// What the word does about a player that walks into its object's cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToVisitor {
    Ignores,
    /// It acts at any height.
    Always,
    /// It acts if the two agree on FLOAT.
    IfLevel,
    /// The same, if the player has its partner: HOT and MELT, or OPEN and SHUT.
    IfPaired,
    /// A condition that any move may change, whichever nouns it names.
    Watches,
}

/// How the word depends on the way that an object faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FacingUse {
    /// It may turn an object, but nothing else follows from the facing.
    Blind,
    /// Something moves the way that its object faces.
    Steers,
    /// A condition that looks the way that an object faces.
    Looks,
    /// It notices that a thing or a word has turned: BACK records it, and WORD is read again.
    Notices,
}

/// When the word makes a move depend on the order of the objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrderUse {
    Never,
    /// Whenever it acts, among the effects in cells.
    Acting,
    /// When several objects are destroyed together.
    Dying,
    /// When a rule gives it under a condition, in a refresh.
    IfAsked,
    /// The engine's phase for it tells, case by case.
    ByPhase,
}

/// What a snapshot must hold of each object, in a level that has the word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemoryUse {
    Nothing,
    /// Which object it is, through any conversion.
    Identity,
    /// What it was before its first conversion.
    Original,
}

/// Whether the reachability analysis has a model of the word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modelling {
    Known,
    /// Once it may act, anything may go anywhere and be destroyed.
    Widens,
}
