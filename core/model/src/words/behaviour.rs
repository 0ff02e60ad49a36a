//! The one table of what words do in a turn.
//!
//! A property or a verb that is not here changes nothing on the board by itself: a colour, PLAY,
//! or POWER and HIDE, which only conditions look at.

use super::Name;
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

// Each set of four directions is in the order of `Facing::ALL`.
behaviours! {
    YOU YOU2 WIN END DONE BONUS PUSH PULL STOP SWAP MOVE AUTO CHILL SHIFT RIGHT UP LEFT DOWN
    NUDGERIGHT NUDGEUP NUDGELEFT NUDGEDOWN LOCKEDRIGHT LOCKEDUP LOCKEDLEFT LOCKEDDOWN FALLRIGHT
    FALLUP FALLLEFT FALL STILL SLEEP REVERSE PHANTOM TURN DETURN SINK HOT MELT DEFEAT KILL OPEN SHUT
    WEAK BOOM SAFE FLOAT BROKEN WORD TELE MORE BACK HOLD HAS MAKE EAT FEAR FOLLOW
}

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
    pub const RESTLESS: Self = Self::MOVE
        .union(Self::AUTO)
        .union(Self::CHILL)
        .union(Self::ANY_NUDGE)
        .union(Self::ANY_FALL)
        .union(Self::FEAR)
        .union(Self::BACK);

    /// What the reachability analysis has no model of.
    pub const WIDENING: Self = Self::PHANTOM.union(Self::HOLD).union(Self::BACK).union(Self::BOOM);

    const fn in_any_direction(self) -> Self {
        Self::from_bits_retain(self.bits() * 0b1111)
    }

    /// For the flag of a word that says "right", that of the word for another direction.
    #[inline]
    pub fn toward(self, facing: Facing) -> Self {
        Self::from_bits_retain(self.bits() << (facing as u32 & 3))
    }
}
