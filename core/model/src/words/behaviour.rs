//! What words do in a turn, as flags, and the masks that follow from their traits.
//!
//! A property or a verb with no behaviour changes nothing on the board by itself: a colour, PLAY,
//! or POWER and HIDE, which only conditions look at.

use super::table::{Behaviour, WITH_FLAGS};
use super::traits::{Alone, FacingUse, Modelling, OnWalker, OrderUse, ToVisitor};
use crate::cell::Facing;

/// Gives each of these words a flag of its own name.
macro_rules! behaviours {
    ($($word:ident)*) => {
        #[allow(clippy::upper_case_acronyms)]
        enum Bit { $($word),* }

        bitflags::bitflags! {
            /// A set of the things that rules make an object do.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
            pub struct Behaviour: u64 {
                $(const $word = 1 << Bit::$word as u32;)*
                /// X IS Y, X WRITE W, X IS NOT X and X IS REVERT.
                const CONVERT = 1 << 61;
                /// The game's hidden mark on an object whose rules never settle.
                const CRASH = 1 << 62;
                /// Something that babalint cannot play: 3D, SELECT, or a mod's word.
                const UNKNOWN = 1 << 63;
            }
        }

        impl Behaviour {
            /// The word of this one flag.
            pub fn word(self) -> Option<Name> {
                match self {
                    $(Self::$word => Some(Name::$word),)*
                    _ => None,
                }
            }
        }

        impl Name {
            /// What this property or verb of the vocabulary does.
            pub fn behaviour(self) -> Behaviour {
                match self {
                    $(Self::$word => Behaviour::$word,)*
                    Self::THREE_D | Self::SELECT => Behaviour::UNKNOWN,
                    Self::WRITE | Self::REVERT => Behaviour::CONVERT,
                    _ => Behaviour::empty(),
                }
            }
        }
    };
}
pub(super) use behaviours;

/// The flags of the words that have this trait in the table.
macro_rules! having {
    ($column:ident: $value:pat) => {{
        let mut bits = 0;
        let mut bit = 0;
        while bit < WITH_FLAGS.len() {
            if matches!(WITH_FLAGS[bit].traits.$column, $value) {
                bits |= 1 << bit;
            }
            bit += 1;
        }
        Behaviour::from_bits_retain(bits)
    }};
}

const _: () = assert!(
    WITH_FLAGS.len() <= Behaviour::CONVERT.bits().trailing_zeros() as usize,
    "the words' flags must stay below the three that are no word's"
);

impl Behaviour {
    /// Under the control of either player.
    pub const PLAYER: Self = Self::YOU.union(Self::YOU2);
    /// What cannot simply be walked onto.
    pub const SOLID: Self = Self::STOP.union(Self::PUSH).union(Self::PULL);
    pub const ANY_DIRECTION: Self = Self::RIGHT.in_any_direction();
    pub const ANY_NUDGE: Self = Self::NUDGERIGHT.in_any_direction();
    pub const ANY_LOCK: Self = Self::LOCKEDRIGHT.in_any_direction();
    pub const ANY_FALL: Self = Self::FALLRIGHT.in_any_direction();

    /// What moves an object with no key pressed and nothing touching it.
    pub const RESTLESS: Self = having!(alone: Alone::Moves);
    /// What keeps a walk from being one step, wherever on the board it is.
    pub const UNSETTLING: Self = having!(alone: Alone::Moves | Alone::Stirs);
    /// What the player may be, for a walk to be one step.
    pub const ALLOWED_ON_WALKER: Self = having!(on_walker: OnWalker::Allows);
    /// What acts on a visitor at any height.
    pub const AT_ANY_HEIGHT: Self = having!(to_visitor: ToVisitor::Always);
    /// What acts on a visitor that is level with it, whatever that is.
    pub const WHEN_LEVEL: Self = having!(to_visitor: ToVisitor::IfLevel);
    /// What acts on a visitor that is level with it and has its partner.
    pub const WHEN_PAIRED: Self = having!(to_visitor: ToVisitor::IfPaired);
    /// What moves something the way that its object faces.
    pub const STEERING: Self = having!(facing: FacingUse::Steers);
    /// The effects in cells that depend on the order of the objects whenever they act.
    pub const ORDERED_WHEN_ACTING: Self = having!(order: OrderUse::Acting);
    /// What depends on that order when several objects are destroyed together.
    pub const ORDERED_WHEN_DYING: Self = having!(order: OrderUse::Dying);
    /// What depends on that order when it is given under a condition.
    pub const ORDERED_IF_ASKED: Self = having!(order: OrderUse::IfAsked);
    /// What the reachability analysis has no model of.
    pub const WIDENING: Self = having!(reachability: Modelling::Widens);

    const fn in_any_direction(self) -> Self {
        Self::from_bits_retain(self.bits() * 0b1111)
    }

    /// For the flag of a word that says "right", that of the word for another direction.
    #[inline]
    pub fn toward(self, facing: Facing) -> Self {
        Self::from_bits_retain(self.bits() << (facing as u32 & 3))
    }
}
