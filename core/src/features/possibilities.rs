//! Which rules can never change, and which may come to hold, as far as is known with no search.

use babalint_engine::Unknown;
use serde::Serialize;

use crate::CheckedLevel;

/// What `rules --possible` adds. Base rules are left out.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Possibilities {
    /// The rules of the start that can never go out of force, sorted.
    pub fixed: Vec<String>,
    /// Each rule of the form NOUN IS WORD that is not ruled out, those of the start included, sorted.
    /// Nothing if nothing is known.
    pub possible: Option<Vec<String>>,
    /// Why nothing is known, or why less is known than usual.
    pub reason: Option<String>,
}

impl CheckedLevel {
    /// What is proved of its rules with no search.
    pub fn possibilities(&self) -> Possibilities {
        let Some(reachability) = self.reachability() else {
            return Possibilities {
                reason: Some(self.why_nothing_is_known()),
                ..Default::default()
            };
        };
        let widening = |word| {
            let word = self.analysis.lexicon().word(word);
            format!(
                "{word} may act, and the analysis has no model of it, so any word may be anywhere"
            )
        };
        Possibilities {
            fixed: reachability.fixed_rules(),
            possible: Some(reachability.possible_rules()),
            reason: reachability.widened_by().map(widening),
        }
    }

    fn why_nothing_is_known(&self) -> String {
        let analysis = &self.analysis;
        if !self.is_playable() {
            return Unknown::Misread.show(analysis.lexicon());
        }
        match Unknown::hidden_in(&analysis.level) {
            Some(Unknown::Mod) => "a mod may change the rules".to_owned(),
            Some(_) => "the level's art is an IMAGE thing that is not modelled".to_owned(),
            None => match babalint_engine::start(analysis, 0) {
                Err(why) => why.show(analysis.lexicon()),
                Ok(_) => {
                    "the level is too large, or has words or stacks that the analysis cannot follow"
                        .to_owned()
                }
            },
        }
    }
}
