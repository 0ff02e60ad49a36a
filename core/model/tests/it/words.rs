//! The table of words, and what is derived from it.

use babalint_model::Dialect;
use babalint_model::cell::Facing;
use babalint_model::words::{
    Alone, Behaviour, Lexicon, Modelling, Name, OnWalker, OrderUse, ToVisitor,
};

#[test]
fn a_mask_has_the_flags_of_the_words_with_its_trait() {
    for flag in Behaviour::all().iter() {
        let Some(name) = flag.word() else { continue };
        let traits = name.traits().unwrap();
        assert_eq!(name.behaviour(), flag);
        assert_eq!(Behaviour::RESTLESS.contains(flag), traits.alone == Alone::Moves, "{flag:?}");
        let widens = traits.reachability == Modelling::Widens;
        assert_eq!(Behaviour::WIDENING.contains(flag), widens, "{flag:?}");
    }
}

/// No mask could hold such a word, so its trait would be passed over.
#[test]
fn a_word_with_no_behaviour_has_no_trait_that_needs_a_flag() {
    let lexicon = Lexicon::new(Dialect::Game);
    // IS acts through the word after it.
    for name in lexicon.words().filter(|it| it.behaviour().is_empty() && *it != Name::IS) {
        let traits = name.traits().unwrap();
        let is_inert = traits.alone == Alone::Rests
            && traits.on_walker == OnWalker::Allows
            && matches!(traits.to_visitor, ToVisitor::Ignores | ToVisitor::Watches)
            && traits.order == OrderUse::Never
            && traits.reachability == Modelling::Known;
        assert!(is_inert, "{}", lexicon.word(name));
    }
}

#[test]
fn the_flags_of_four_directions_are_in_the_order_of_the_facings() {
    use Behaviour as B;
    for flags in [
        [B::RIGHT, B::UP, B::LEFT, B::DOWN],
        [B::NUDGERIGHT, B::NUDGEUP, B::NUDGELEFT, B::NUDGEDOWN],
        [B::LOCKEDRIGHT, B::LOCKEDUP, B::LOCKEDLEFT, B::LOCKEDDOWN],
        [B::FALLRIGHT, B::FALLUP, B::FALLLEFT, B::FALL],
    ] {
        assert_eq!(Facing::ALL.map(|facing| flags[0].toward(facing)), flags);
    }
}
