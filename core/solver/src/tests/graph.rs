//! Small seeded levels, each with a plain list of every move from every board.

use std::collections::{BTreeSet, HashMap};

use babalint_engine::{Engine, Event, TableId};

use super::*;

/// A yard with a few words to push, under rules that cannot move.
pub fn yards() -> impl Strategy<Value = String> {
    let list = |words: &str| select(words.split(',').map(String::from).collect::<Vec<_>>());
    let rule = list(
        "ROCK IS PUSH,ROCK IS PUSH,KEKE IS SINK,KEKE IS MOVE,ROCK IS PULL,KEKE IS STOP,FLAG IS WIN,FLAG IS WIN",
    );
    let cell = list(".,.,.,.,.,edge,rock,rock,keke,flag,flag,WIN,ROCK");
    let sentence = list("FLAG IS . .,. IS WIN .,KEKE IS STOP .,FLAG IS WIN .,ROCK IS . WIN");
    let parts = (vec(rule, 2), sentence, vec(cell, 7), 0..8_usize);
    parts.prop_map(|(rules, sentence, mut cells, at)| {
        cells.insert(at, "baba".into());
        let fixed = format!("BABA IS YOU edge\n{} edge", rules.join(" edge\n"));
        let [top, bottom] = [cells[..4].join(" "), cells[4..].join(" ")];
        format!("dialect: game\n{fixed}\nedge edge edge edge\n{top}\n{sentence}\n{bottom}\n")
    })
}

/// For each board, what each move from it does, and the board that it leads to; nothing for a win.
pub struct Graph(Vec<Vec<(BTreeSet<Step>, Option<usize>)>>);

fn rules(engine: &dyn Engine, table: TableId) -> BTreeSet<String> {
    let (book, lexicon) = (&engine.world().table_with_id(table).book, engine.world().lexicon());
    (0..book.rules.len())
        .filter(|it| !book.is_cancelled(*it))
        .map(|it| book.show_rule(it, lexicon))
        .collect()
}

impl Graph {
    /// Nothing if the level has too many boards.
    pub fn of(analysis: &Analysis) -> Option<Self> {
        let mut engine = babalint_engine::start(analysis, 0).ok()?;
        let start = engine.world().checkpoint();
        let (mut paths, mut numbers, mut boards) = (vec![Vec::new()], HashMap::new(), Vec::new());
        while let Some(path) = paths.get(boards.len()).cloned().filter(|_| paths.len() < 500) {
            engine.undo(start);
            path.iter().for_each(|key| _ = engine.step(*key, None));
            let (here, mut edges) = (engine.world().checkpoint(), Vec::new());
            for key in Move::FIRST {
                let (mut table, mut events, mut steps) =
                    (engine.world().table_id(), Vec::new(), BTreeSet::new());
                let step = engine.step(key, Some(&mut |event| events.push(event))).ok()?;
                for event in events {
                    match event {
                        Event::Used { kind, .. } => {
                            let tile = engine.world().kinds.tile(kind);
                            steps.insert(Step::Use {
                                name: tile.name,
                                is_word: tile.is_word,
                                at: None,
                            });
                        }
                        Event::Read(next) => {
                            let (old, new) = (
                                rules(&*engine, std::mem::replace(&mut table, next)),
                                rules(&*engine, next),
                            );
                            steps.extend(new.difference(&old).cloned().map(Step::Form));
                            steps.extend(old.difference(&new).cloned().map(Step::Break));
                        }
                    }
                }
                let to = step.ending.is_none().then(|| {
                    *numbers.entry(engine.world().in_full()).or_insert_with(|| {
                        paths.push([&path[..], &[key]].concat());
                        paths.len() - 1
                    })
                });
                edges.push((steps, to));
                engine.undo(here);
            }
            boards.push(edges);
        }
        (boards.len() == paths.len()).then_some(Self(boards))
    }

    pub fn can_win_without(&self, step: Option<&Step>) -> bool {
        let (mut seen, mut stack) = (HashSet::from([0]), vec![0]);
        while let Some(board) = stack.pop() {
            for (_, to) in
                self.0[board].iter().filter(|it| step.is_none_or(|step| !it.0.contains(step)))
            {
                let Some(to) = *to else { return true };
                stack.extend(seen.insert(to).then_some(to));
            }
        }
        false
    }

    /// The length of a shortest win that takes the steps of a plan in order, and a required one.
    pub fn shortest_with(&self, plan: &[Step], required: &Step) -> Option<usize> {
        let start = (0, 0, false);
        let (mut seen, mut queue) = (HashSet::from([start]), VecDeque::from([(start, 1)]));
        while let Some(((board, planned, has_required), length)) = queue.pop_front() {
            for (steps, to) in &self.0[board] {
                let taken = plan[planned..].iter().take_while(|it| steps.contains(it)).count();
                let (planned, has_required) =
                    (planned + taken, has_required || steps.contains(required));
                match *to {
                    None if planned == plan.len() && has_required => return Some(length),
                    Some(to) if seen.insert((to, planned, has_required)) => {
                        queue.push_back(((to, planned, has_required), length + 1));
                    }
                    _ => {}
                }
            }
        }
        None
    }

    pub fn steps(&self) -> BTreeSet<Step> {
        self.0.iter().flatten().flat_map(|it| it.0.clone()).collect()
    }
}
