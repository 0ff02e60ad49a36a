//! A review's detail, as a playtester would write it: short enough for one screen.

use babalint_model::text::{count, list};

use super::{Approach, Difficulty, Review, StoryStep};

/// Longer lists are for a program to read.
const MOST_APPROACHES: usize = 4;
const MOST_STEPS: usize = 8;
const MOST_ITEMS: usize = 6;

/// The first few items, and how many more there are.
fn brief(items: &[String]) -> String {
    match items.len() {
        all if all > MOST_ITEMS + 1 => {
            format!("{}, and {} more", items[..MOST_ITEMS].join(", "), all - MOST_ITEMS)
        }
        _ => items.join(", "),
    }
}

/// A line for each move of a story: "move 10: form KEKE IS MOVE".
fn tell(story: &[StoryStep]) -> Vec<String> {
    let line = |steps: &[StoryStep]| {
        let texts: Vec<String> = steps.iter().map(|it| it.step.clone()).collect();
        format!("move {}: {}", steps[0].at, brief(&texts))
    };
    let mut lines: Vec<String> = story.chunk_by(|one, next| one.at == next.at).map(line).collect();
    if lines.len() > MOST_STEPS {
        let hidden = lines.len() - (MOST_STEPS - 1);
        let more = format!("… and {hidden} more moves that matter …");
        lines.splice(MOST_STEPS / 2..MOST_STEPS / 2 + hidden, [more]);
    }
    if lines.is_empty() {
        lines.push("It only walks.".to_owned());
    }
    lines
}

fn parting(leaves_after: Option<usize>) -> String {
    match leaves_after {
        None => String::new(),
        Some(0) => ", leaving the stored solution at once".to_owned(),
        Some(moves) => format!(", leaving the stored solution after move {moves}"),
    }
}

impl Difficulty {
    /// What the rating is made of.
    pub fn explain(&self) -> String {
        let mut parts = vec![format!("{} for the steps needed", self.steps)];
        if self.irreversible > 0 {
            parts.push(format!("{} for those that cannot be undone", self.irreversible));
        }
        if self.decoys > 0 {
            let (points, rules) =
                (self.rating - self.steps - self.irreversible, count(self.decoys, "rule"));
            parts.push(format!("{points} for {rules} that can be formed to no use"));
        }
        list(parts, "and")
    }
}

impl Review {
    /// What follows the summary: headings, each with its lines.
    pub fn note(&self) -> Vec<(String, Vec<String>)> {
        let mut sections = self.approach_sections();
        for shortcut in &self.shortcuts {
            if self
                .approaches
                .iter()
                .take(MOST_APPROACHES)
                .all(|it| it.solution != shortcut.solution)
            {
                let (moves, leaves) =
                    (count(shortcut.solution.len(), "move"), parting(shortcut.leaves_after));
                let mut lines = tell(&shortcut.story);
                lines.push(shortcut.solution.to_string());
                sections.push((
                    format!("A win that skips `{}`: {moves}{leaves}", shortcut.step),
                    lines,
                ));
            }
        }
        sections.dedup_by(|one, other| one.1 == other.1);
        for forbidden in &self.forbidden {
            sections.push((
                format!("Moves that form {}", forbidden.rule),
                vec![forbidden.solution.to_string()],
            ));
        }
        if let Some(nearest) = &self.nearest {
            let heading = format!("The nearest miss: {}", count(nearest.solution.len(), "move"));
            sections.push((heading, vec![nearest.solution.to_string()]));
        }
        let needed = self
            .needed
            .iter()
            .map(|it| format!("{} ({})", it.step, if it.proved { "proved" } else { "so far" }));
        sections.push(("What every win does".to_owned(), needed.take(MOST_STEPS).collect()));
        let spare: Vec<_> =
            self.spare.iter().map(|it| format!("{} at {}", it.tile, it.cell)).collect();
        if !spare.is_empty() {
            sections.push((
                "Spare: no new way was found without these".to_owned(),
                vec![brief(&spare)],
            ));
        }
        let idle = self.idle_rules.iter().map(|it| format!("{}: {}", it.rule, it.reason));
        sections.push(("Rules that can never matter".to_owned(), idle.take(MOST_ITEMS).collect()));
        sections.push(("Other rules".to_owned(), self.other_rules()));
        if let Some(difficulty) = &self.difficulty {
            sections
                .push((format!("Difficulty {}", difficulty.rating), vec![difficulty.explain()]));
        }
        sections.retain(|(_, lines)| !lines.is_empty());
        sections
    }

    fn approach_sections(&self) -> Vec<(String, Vec<String>)> {
        let mut sections = Vec::new();
        for (number, approach) in (1..).zip(&self.approaches).take(MOST_APPROACHES) {
            let mut lines = tell(&approach.story);
            let skips = self.shortcuts.iter().filter(|it| it.solution == approach.solution);
            let skips = list(skips.map(|it| format!("`{}`", it.step)), "and");
            if !skips.is_empty() {
                lines.push(format!("It skips {skips}."));
            } else if let Some(line) = approach.lacks.first() {
                lines.push(format!("`{line}` would tell it from the stored solution."));
            }
            lines.push(approach.solution.to_string());
            sections.push((self.heading(number, approach), lines));
        }
        let hidden = self.approaches.len().saturating_sub(MOST_APPROACHES);
        if hidden > 0 {
            sections
                .push((format!("And {hidden} more"), vec!["`--format json` has them all.".into()]));
        }
        sections
    }

    fn heading(&self, number: usize, approach: &Approach) -> String {
        let moves = count(approach.solution.len(), "move");
        let stored = if approach.stored { ", the stored solution" } else { "" };
        let quality = match &self.solution {
            Some(best) if best.len() == approach.solution.len() && self.shortest => {
                ", the shortest".to_owned()
            }
            Some(best)
                if approach.stored
                    && self.approaches.iter().all(|it| it.solution.len() > best.len()) =>
            {
                format!(", where {} will do", best.len())
            }
            _ => String::new(),
        };
        format!("Approach {number}{stored}: {moves}{quality}{}", parting(approach.leaves_after))
    }

    fn other_rules(&self) -> Vec<String> {
        let formable = match self.approaches.is_empty() {
            true => ("Can be formed", &self.formable),
            false => ("Can be formed, to no known use", &self.decoys),
        };
        let lists = [formable, ("Not settled", &self.unsettled)];
        let lists = lists.into_iter().filter(|(_, rules)| !rules.is_empty());
        let mut lines: Vec<_> =
            lists.map(|(what, rules)| format!("{what}: {}", brief(rules))).collect();
        match self.ruled_out.len() {
            0 => {}
            1..=MOST_ITEMS => {
                lines.push(format!("Can never be formed: {}", brief(&self.ruled_out)))
            }
            all => lines.push(format!("{all} that its words could spell can never be formed.")),
        }
        lines
    }
}
