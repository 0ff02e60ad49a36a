//! A level as a playtester gets it, and what a playtester's moves come to.

use babalint_model::analysis::Analysis;
use babalint_model::level::Header;
use babalint_model::text::count;

use crate::{CheckedLevel, KeyFrame, Moves, ReplayOutcome};

impl CheckedLevel {
    /// The level with only the header lines that play needs, and its title and author. Any other
    /// might give the answer away.
    pub fn without_spoilers(&self) -> Self {
        let mut level = self.analysis.level.clone();
        let Header { title, author, goal, is_map, origin, .. } = level.header;
        level.header = Header { title, author, goal, is_map, origin, ..Header::default() };
        self.with_board(Analysis::new(level, self.analysis.convention.clone()))
    }

    /// A line for how some moves end, and then one for each that changes a rule or destroys something.
    pub fn tell_attempt(&self, moves: &Moves) -> Vec<String> {
        let replay = self.replay(moves);
        let played = count(replay.moves, "move");
        let mut lines = vec![match replay.outcome {
            ReplayOutcome::Won => format!("won in {played}"),
            ReplayOutcome::Unknown => format!("not settled after {played}"),
            _ => format!("not won after {played}"),
        }];
        self.watch_key_moves(moves, |KeyFrame { frame, gone, .. }| {
            let broken = frame.broken.iter().map(|rule| format!("breaks {rule}"));
            let made = frame.made.iter().map(|rule| format!("forms {rule}"));
            let events: Vec<_> =
                broken.chain(made).chain(gone.iter().map(|it| format!("loses {it}"))).collect();
            if !events.is_empty() {
                lines.push(format!("{}: {}", frame.heading(), events.join(", ")));
            }
        });
        lines
    }
}
