//! The one table of words: the grammar of each, its dialects, and its [`Traits`].

use super::Name;
use super::traits::{
    Alone, FacingUse, MemoryUse, Modelling, OnWalker, OrderUse, ToVisitor, Traits,
};
use crate::Dialect;

/// Some words that are alike in all of this.
pub(super) struct Row {
    /// Between spaces, in either case.
    pub words: &'static str,
    /// As a `word:` line would give it.
    pub definition: &'static str,
    pub dialects: &'static [Dialect],
    pub traits: Traits,
}

/// A row that leaves out a column does not compile.
macro_rules! row {
    ($words:expr, $definition:tt $dialects:ident $alone:ident $on_walker:ident $to_visitor:ident
     $facing:ident $order:ident $memory:ident $reachability:ident) => {
        Row {
            words: $words,
            definition: $definition,
            dialects: $dialects,
            traits: Traits {
                alone: Alone::$alone,
                on_walker: OnWalker::$on_walker,
                to_visitor: ToVisitor::$to_visitor,
                facing: FacingUse::$facing,
                order: OrderUse::$order,
                memory: MemoryUse::$memory,
                reachability: Modelling::$reachability,
            },
        }
    };
}

macro_rules! words {
    (
        with_flags { $($word:ident [$($column:tt)*])* }
        without_flags { $($words:tt [$($other_column:tt)*])* }
    ) => {
        super::behaviour::behaviours! { $($word)* }

        /// In the order of the bits of [`Behaviour`].
        pub(super) const WITH_FLAGS: &[Row] = &[$(row!(stringify!($word), $($column)*)),*];
        pub(super) const WITHOUT_FLAGS: &[Row] = &[$(row!($words, $($other_column)*)),*];
    };
}

words! {
    // Each of these gets a flag of `Behaviour`, and needs a constant of `Name`. Each set of four
    // directions is in the order of `Facing::ALL`.
    with_flags {
        // word      class    dialect alone walker visitor  facing  order   memory   reachability
        YOU         [PROPERTY EVERY  Rests Allows  Ignores  Blind   ByPhase Nothing  Known]
        YOU2        [PROPERTY SHARED Stirs Forbids Ignores  Blind   ByPhase Nothing  Known]
        WIN         [PROPERTY EVERY  Rests Forbids IfLevel  Blind   Never   Nothing  Known]
        END         [PROPERTY SHARED Rests Forbids IfLevel  Blind   Never   Nothing  Known]
        DONE        [PROPERTY SHARED Rests Forbids Ignores  Blind   Never   Nothing  Known]
        BONUS       [PROPERTY SHARED Rests Forbids IfLevel  Blind   ByPhase Nothing  Known]
        PUSH        [PROPERTY EVERY  Rests Allows  Always   Blind   ByPhase Nothing  Known]
        PULL        [PROPERTY SHARED Rests Allows  Always   Blind   ByPhase Nothing  Known]
        STOP        [PROPERTY EVERY  Rests Allows  Always   Blind   Never   Nothing  Known]
        SWAP        [PROPERTY SHARED Rests Forbids Always   Blind   ByPhase Nothing  Known]
        MOVE        [PROPERTY EVERY  Moves Forbids Ignores  Steers  ByPhase Nothing  Known]
        AUTO        [PROPERTY SHARED Moves Forbids Ignores  Steers  ByPhase Nothing  Known]
        CHILL       [PROPERTY SHARED Moves Forbids Ignores  Blind   ByPhase Nothing  Known]
        SHIFT       [PROPERTY SHARED Rests Forbids IfLevel  Steers  ByPhase Nothing  Known]
        RIGHT       [PROPERTY SHARED Rests Forbids Ignores  Blind   IfAsked Nothing  Known]
        UP          [PROPERTY SHARED Rests Forbids Ignores  Blind   IfAsked Nothing  Known]
        LEFT        [PROPERTY SHARED Rests Forbids Ignores  Blind   IfAsked Nothing  Known]
        DOWN        [PROPERTY SHARED Rests Forbids Ignores  Blind   IfAsked Nothing  Known]
        NUDGERIGHT  [PROPERTY SHARED Moves Forbids Ignores  Blind   ByPhase Nothing  Known]
        NUDGEUP     [PROPERTY SHARED Moves Forbids Ignores  Blind   ByPhase Nothing  Known]
        NUDGELEFT   [PROPERTY SHARED Moves Forbids Ignores  Blind   ByPhase Nothing  Known]
        NUDGEDOWN   [PROPERTY SHARED Moves Forbids Ignores  Blind   ByPhase Nothing  Known]
        LOCKEDRIGHT [PROPERTY SHARED Rests Forbids Ignores  Blind   Never   Nothing  Known]
        LOCKEDUP    [PROPERTY SHARED Rests Forbids Ignores  Blind   Never   Nothing  Known]
        LOCKEDLEFT  [PROPERTY SHARED Rests Forbids Ignores  Blind   Never   Nothing  Known]
        LOCKEDDOWN  [PROPERTY SHARED Rests Forbids Ignores  Blind   Never   Nothing  Known]
        FALLRIGHT   [PROPERTY SHARED Moves Forbids Ignores  Blind   ByPhase Nothing  Known]
        FALLUP      [PROPERTY SHARED Moves Forbids Ignores  Blind   ByPhase Nothing  Known]
        FALLLEFT    [PROPERTY SHARED Moves Forbids Ignores  Blind   ByPhase Nothing  Known]
        FALL        [PROPERTY SHARED Moves Forbids Ignores  Blind   ByPhase Nothing  Known]
        STILL       [PROPERTY SHARED Rests Forbids Ignores  Blind   Never   Nothing  Known]
        SLEEP       [PROPERTY SHARED Rests Forbids Ignores  Blind   Never   Nothing  Known]
        REVERSE     [PROPERTY SHARED Rests Forbids Ignores  Blind   Never   Nothing  Known]
        PHANTOM     [PROPERTY SHARED Rests Forbids Ignores  Blind   Never   Nothing  Widens]
        TURN        [PROPERTY SHARED Rests Forbids Ignores  Blind   IfAsked Nothing  Known]
        DETURN      [PROPERTY SHARED Rests Forbids Ignores  Blind   IfAsked Nothing  Known]
        SINK        [PROPERTY EVERY  Rests Allows  IfLevel  Blind   ByPhase Nothing  Known]
        HOT         [PROPERTY EVERY  Rests Allows  IfPaired Blind   ByPhase Nothing  Known]
        MELT        [PROPERTY EVERY  Rests Allows  IfPaired Blind   ByPhase Nothing  Known]
        DEFEAT      [PROPERTY SHARED Rests Forbids IfLevel  Blind   ByPhase Nothing  Known]
        KILL        [PROPERTY KEKE   Rests Forbids IfLevel  Blind   ByPhase Nothing  Known]
        OPEN        [PROPERTY SHARED Rests Allows  IfPaired Blind   ByPhase Nothing  Known]
        SHUT        [PROPERTY SHARED Rests Allows  IfPaired Blind   ByPhase Nothing  Known]
        WEAK        [PROPERTY SHARED Rests Forbids IfLevel  Blind   ByPhase Nothing  Known]
        BOOM        [PROPERTY SHARED Stirs Forbids IfLevel  Blind   Acting  Nothing  Known]
        SAFE        [PROPERTY SHARED Rests Allows  Ignores  Blind   Never   Nothing  Known]
        FLOAT       [PROPERTY SHARED Rests Allows  Ignores  Blind   Never   Nothing  Known]
        BROKEN      [PROPERTY SHARED Stirs Forbids Ignores  Blind   Never   Nothing  Known]
        WORD        [PROPERTY GAME   Rests Forbids Ignores  Notices ByPhase Nothing  Known]
        TELE        [PROPERTY SHARED Rests Forbids IfLevel  Blind   ByPhase Nothing  Known]
        MORE        [PROPERTY SHARED Stirs Forbids Ignores  Blind   Acting  Nothing  Known]
        BACK        [PROPERTY SHARED Moves Forbids Ignores  Notices Never   Identity Widens]
        HOLD        [PROPERTY SHARED Rests Forbids IfLevel  Blind   ByPhase Identity Widens]
        HAS         [VERB     GAME   Rests Allows  Ignores  Blind   Dying   Nothing  Known]
        MAKE        [VERB     GAME   Rests Forbids Always   Blind   Never   Nothing  Known]
        EAT         [VERB     GAME   Rests Allows  Always   Blind   ByPhase Nothing  Known]
        FEAR        [VERB     GAME   Moves Forbids Ignores  Steers  ByPhase Nothing  Known]
        FOLLOW      [VERB     GAME   Stirs Forbids Ignores  Blind   ByPhase Identity Known]
    }
    without_flags {
        // word      class    dialect alone walker visitor  facing  order   memory   reachability
        NOUNS       [NOUN     EVERY  Rests Allows  Ignores  Blind   Never   Nothing  Known]
        "text"      [NOUN     SHARED Rests Allows  Ignores  Blind   Never   Nothing  Known]
        BROAD_NOUNS [NOUN     GAME   Rests Allows  Ignores  Blind   Never   Nothing  Known]
        PASSIVE     [PROPERTY SHARED Rests Allows  Ignores  Blind   Never   Nothing  Known]
        "revert"    [PROPERTY SHARED Rests Forbids Ignores  Blind   ByPhase Original Known]
        "3d select" [PROPERTY SHARED Stirs Forbids Ignores  Blind   Never   Nothing  Widens]
        "is"        [LINK     EVERY  Rests Forbids Ignores  Blind   ByPhase Nothing  Known]
        "write"     [LINK     GAME   Rests Forbids Ignores  Blind   ByPhase Nothing  Known]
        "mimic"     [VERB     GAME   Rests Allows  Ignores  Blind   Never   Nothing  Known]
        "play"      [PLAY     GAME   Rests Allows  Ignores  Blind   Never   Nothing  Known]
        "and"       ["and"    SHARED Rests Allows  Ignores  Blind   Never   Nothing  Known]
        "not"       ["not"    SHARED Rests Allows  Ignores  Blind   Never   Nothing  Known]
        "idle"      [PREFIX   GAME   Rests Allows  Watches  Blind   Never   Nothing  Known]
        "lonely"    [PREFIX   GAME   Rests Allows  Watches  Blind   Never   Nothing  Known]
        "often"     [PREFIX   GAME   Rests Allows  Watches  Blind   Never   Nothing  Known]
        "seldom"    [PREFIX   GAME   Rests Allows  Watches  Blind   Never   Nothing  Known]
        POWERED     [PREFIX   GAME   Rests Allows  Ignores  Blind   Never   Nothing  Known]
        PLACES      [INFIX    GAME   Rests Allows  Ignores  Blind   Never   Nothing  Known]
        "without"   [INFIX    GAME   Rests Allows  Ignores  Blind   Never   Nothing  Known]
        "facedby"   [INFIX    GAME   Rests Allows  Ignores  Looks   Never   Nothing  Known]
        "seeing"    [INFIX    GAME   Rests Allows  Watches  Looks   Never   Nothing  Known]
        "facing"    [FACING   GAME   Rests Allows  Ignores  Looks   Never   Nothing  Known]
        "feeling"   [FEELING  GAME   Rests Allows  Ignores  Blind   Never   Nothing  Known]
        LETTERS     ["letter" GAME   Rests Allows  Ignores  Blind   Never   Nothing  Known]
    }
}

const EVERY: &[Dialect] = Dialect::ALL;
const SHARED: &[Dialect] = &[Dialect::Course, Dialect::Game];
const GAME: &[Dialect] = &[Dialect::Game];
const KEKE: &[Dialect] = &[Dialect::Keke];

const NOUN: &str = "noun";
const PROPERTY: &str = "property";
const VERB: &str = "verb noun";
const LINK: &str = "verb noun property";
const PLAY: &str = "verb note";
const PREFIX: &str = "prefix";
const INFIX: &str = "infix noun";
const FACING: &str = "infix noun RIGHT UP LEFT DOWN";
const FEELING: &str = "infix property";

/// The game's nouns, with those of the Keke and baba-is-auto formats.
const NOUNS: &str = "\
    algae anni arm arrow baba badbad banana bat bed bee belt bird blob boat boba bog bolt bomb \
    book bottle box brick bubble bucket bug bunny burger cake car cart cash cat chair cheese \
    circle cliff clock cloud cog crab crystal cup cursor dog donut door dot drink drum dust ear \
    egg eye fence fire fish flag floor flower fofo foliage foot fort frog fruit fungi fungus \
    gate gem ghost goop grass guitar hand hedge hihat house husk husks ice image it jelly jiji \
    keke key knight ladder lamp lava leaf lever lift lily line lizard lock love me mirror \
    monitor monster moon nose orb pants paper pawn piano pillar pipe pixel pizza plane planet \
    plank potato pumpkin reed ring road robot rock rocket rose rubble sax scissors seed shell \
    shirt shovel sign skull snail spike sprout square star statue stick stump sun sword table \
    teeth tile tower track train tree trees triangle trumpet turnip turtle ufo vase vine violet \
    wall water what wind worm";
const BROAD_NOUNS: &str = "all empty level group group2 group3";
/// The properties that change nothing on the board by themselves. Only conditions look at them.
const PASSIVE: &str = "\
    best black blue brown cyan green grey hide lime orange party pet pink power power2 power3 \
    purple red rosy sad silver white wonder yellow";
const POWERED: &str = "powered powered2 powered3";
/// The conditions that ask only where their arguments stand.
const PLACES: &str = "above below besideleft besideright near nextto on";
const LETTERS: &str = "\
    0 1 2 3 4 5 6 7 8 9 a b c d e f flat g h i j k l m n o p q r s sharp t u v w x y z";
