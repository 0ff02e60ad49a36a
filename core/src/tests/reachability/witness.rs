//! Holds boards that play has reached against all that the analysis claims.

use std::collections::{BTreeSet, HashSet, VecDeque};

use babalint_engine::{Assumptions, Engine, Event, MoveReport, Reachability, TableId, World};
use babalint_model::cell::Cell;
use babalint_model::level::{Goal, Tile};
use babalint_model::moves::Move;
use babalint_model::rules::{Condition, RulePattern, Statement};
use babalint_model::words::Name;

pub struct Witness {
    pub claims: Reachability,
    fixed_rules: Vec<String>,
    possible_rules: Vec<String>,
    /// Each object on the analysed board: its id, its cell, whether it is fixed, and its reach.
    objects: Vec<(u32, Cell, bool, BTreeSet<Cell>)>,
    checked: HashSet<TableId>,
}

impl Witness {
    pub fn of(world: &World) -> Option<Self> {
        let claims = Reachability::of(world, &Assumptions::default())?;
        let objects = world.board.ids().map(|id| {
            let (tile, cell) = place(world, id);
            let reach = if tile.is_word { claims.cells_in_reach(tile, cell) } else { Vec::new() };
            (id, cell, claims.is_fixed(tile, cell), reach.into_iter().collect())
        });
        Some(Self {
            objects: objects.collect(),
            fixed_rules: claims.fixed_rules(),
            possible_rules: claims.possible_rules(),
            checked: HashSet::new(),
            claims,
        })
    }

    /// Makes a move, and says which claim it contradicts. Nothing for a move that cannot be played.
    pub fn play(
        &mut self,
        engine: &mut dyn Engine,
        key: Move,
    ) -> Result<Option<MoveReport>, String> {
        let mut tables = vec![engine.world().table_id()];
        let mut note = |event| {
            if let Event::Read(table) = event {
                tables.push(table);
            }
        };
        let Ok(step) = engine.step(key, Some(&mut note)) else { return Ok(None) };
        if let Some(goal) =
            Goal::ALL.into_iter().find(|it| step.reaches(*it) && !self.claims.may_reach(*it))
        {
            return Err(format!("{goal:?} is reached"));
        }
        if step.ending.is_none()
            || step.reached(&Goal::ALL).is_some() && engine.world().board.count() > 0
        {
            self.check_board(engine.world())?;
            tables.into_iter().try_for_each(|table| self.check_rules(engine.world(), table))?;
        }
        Ok(Some(step))
    }

    /// Tries every move from so many boards, nearest first, and says whether those were all.
    pub fn explore(&mut self, engine: &mut dyn Engine, most: usize) -> Result<bool, String> {
        let mut start = Vec::new();
        engine.save(&mut start);
        let (mut seen, mut queue) =
            (HashSet::from([start.clone()]), VecDeque::from([(start, String::new())]));
        while let Some((board, moves)) = queue.pop_front() {
            if seen.len() > most {
                return Ok(false);
            }
            for key in Move::ALL {
                if !engine.keys().contains(&key) && key as usize > Move::Wait as usize {
                    continue;
                }
                engine.load(&board);
                let moves = moves.clone() + &Move::spell(&[key]);
                let step =
                    self.play(engine, key).map_err(|claim| format!("after {moves}, {claim}"))?;
                let mut next = Vec::new();
                if step.is_some_and(|it| it.ending.is_none()) {
                    engine.save(&mut next);
                    if seen.insert(next.clone()) {
                        queue.push_back((next, moves));
                    }
                }
            }
        }
        Ok(true)
    }

    fn check_board(&self, world: &World) -> Result<(), String> {
        let show = |tile: Tile| {
            format!(
                "{}{}",
                if tile.is_word { "text_" } else { "" },
                world.lexicon().thing(tile.name)
            )
        };
        for &id in world.board.touched().iter().filter(|id| world.board.object(**id).exists) {
            let (tile, cell) = place(world, id);
            if !self.claims.may_hold(tile, cell) {
                return Err(format!("{} is at {cell:?}", show(tile)));
            }
        }
        // A snapshot numbers created objects afresh, so only the level's own are followed.
        for (id, cell, is_fixed, reach) in &self.objects {
            let Some(start) = world.board.at_start(*id) else { continue };
            let (now, tile) = (world.board.object(*id), world.kinds.tile(start.kind));
            let here = world.board.cell(now.at).filter(|_| now.exists);
            let is_trimmed = || world.board.count_at(world.board.index((*cell).into())) >= 6;
            if *is_fixed && here != Some(*cell) && !is_trimmed() {
                return Err(format!("{} has left {cell:?}", show(tile)));
            }
            if tile.is_word && here.is_some_and(|it| !reach.contains(&it)) {
                return Err(format!("{} has got from {cell:?} to {here:?}", show(tile)));
            }
        }
        Ok(())
    }

    fn check_rules(&mut self, world: &World, table: TableId) -> Result<(), String> {
        if !self.checked.insert(table) {
            return Ok(());
        }
        let (book, lexicon) = (&world.table_with_id(table).book, world.lexicon());
        let mut in_force: Vec<(Statement, Vec<Condition>, bool)> = Vec::new();
        for (id, rule) in book.rules.iter().enumerate().filter(|(id, _)| !book.is_cancelled(*id)) {
            in_force.push((
                rule.statement,
                book.conditions_of(id).to_vec(),
                rule.sentence.is_none(),
            ));
        }
        for (_, effect) in
            book.standing().filter(|(_, it)| it.statement != book.rules[it.rule()].statement)
        {
            in_force.push((effect.statement, book.conditions(effect).cloned().collect(), false));
        }
        let mut texts = Vec::new();
        for (statement, conditions, is_base) in in_force {
            let (words, text) =
                (statement.words(&conditions), statement.show(&conditions, lexicon));
            let is_listed = is_base
                || words.len() > 3
                || statement.verb != Name::IS
                || self.possible_rules.contains(&text);
            let is_note = lexicon.definition(statement.object.name).is_none();
            if !is_listed || !is_note && !self.claims.may_form(&RulePattern::exactly(words), &[]) {
                return Err(format!("{text} is formed"));
            }
            texts.push(text);
        }
        match self.fixed_rules.iter().find(|rule| !texts.contains(rule)) {
            Some(rule) => Err(format!("{rule} is broken")),
            None => Ok(()),
        }
    }
}

fn place(world: &World, id: u32) -> (Tile, Cell) {
    let object = world.board.object(id);
    (world.kinds.tile(object.kind), world.board.cell(object.at).unwrap())
}
