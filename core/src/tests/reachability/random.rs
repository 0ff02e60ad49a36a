//! Seeded boards with every word in the mix, searched for a contradiction.

use babalint_model::moves::Move;
use babalint_model::words::{Class, Lexicon};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::Witness;
use crate::Dialect;
use crate::tests::fixture::check;

const WIDTH: usize = 7;

struct Maker {
    random: TestRng,
    lexicon: Lexicon,
}

impl Maker {
    fn below(&mut self, end: usize) -> usize {
        self.random.next_u32() as usize % end
    }

    fn one_of(&mut self, words: &str) -> String {
        let words: Vec<_> = words.split(' ').collect();
        words[self.below(words.len())].to_owned()
    }

    /// A word of this class, or IS in a dialect that has none.
    fn of_class(&mut self, class: Class) -> String {
        let words: Vec<_> =
            self.lexicon.words().filter(|it| self.lexicon.class(*it) == class).collect();
        let at = self.below(words.len().max(1));
        words.get(at).map_or("IS", |name| self.lexicon.word(*name)).to_owned()
    }

    /// One of these words that the dialect has.
    fn known(&mut self, words: &str) -> String {
        loop {
            let word = self.one_of(words);
            if self.lexicon.find(&word).is_some_and(|it| self.lexicon.class(it) != Class::Unknown) {
                return word;
            }
        }
    }

    fn noun(&mut self) -> String {
        match self.below(5) {
            0 => self.known("TEXT TEXT EMPTY LEVEL ALL GROUP GROUP GROUP2 ROCK"),
            _ => self.one_of("BABA ROCK KEKE WALL ME"),
        }
    }

    fn property(&mut self) -> String {
        match self.below(2) {
            0 => self.known(
                "YOU WIN STOP PUSH DEFEAT HOT MELT SINK MOVE SHIFT PULL SWAP WORD FLOAT OPEN SHUT",
            ),
            _ => self.of_class(Class::Property),
        }
    }

    fn word(&mut self) -> String {
        match self.below(16) {
            0..4 => self.noun(),
            4..7 => self.property(),
            7..10 => "IS".into(),
            10 => self.of_class(Class::Verb),
            11 => self.of_class(Class::Prefix),
            12 => self.of_class(Class::Infix),
            13 => self.known("M E I S IS"),
            _ => self.known("NOT NOT AND IS"),
        }
    }

    fn sentence(&mut self) -> Vec<String> {
        let mut words = vec![self.noun(), "IS".into(), self.property()];
        match self.below(6) {
            0 => words[2] = self.noun(),
            1 => (words[1], words[2]) = (self.of_class(Class::Verb), self.noun()),
            _ => {}
        }
        match self.below(18) {
            0 => words.insert(0, self.known("NOT IS")),
            1 | 2 => words.insert(2, self.known("NOT IS")),
            3 => words.insert(0, self.of_class(Class::Prefix)),
            4 => _ = words.splice(1..1, [self.of_class(Class::Infix), self.noun()]),
            5 => _ = words.splice(1..1, [self.known("AND IS"), self.noun()]),
            6 | 7 => words.extend([self.known("AND IS"), self.property()]),
            8 => _ = words.splice(0..1, [self.known("M IS"), self.known("E IS")]),
            9..12 => {
                let condition = self.known("ON ON NEAR NEXTTO WITHOUT FACING IS");
                words.splice(1..1, [condition, self.noun()]);
                match self.below(4) {
                    0 => words.insert(1, self.known("NOT IS")),
                    1 => words.insert(4, self.known("NOT IS")),
                    _ => {}
                }
            }
            12 => words.extend([self.known("AND IS"), words[2].clone()]),
            _ => {}
        }
        words
    }

    fn thing(&mut self) -> String {
        self.one_of("rock keke wall wall me") + &self.one_of(":up :down :left :right")
    }

    /// Sentences behind a wall of edges, and a yard with more of them along its sides.
    fn level(&mut self) -> String {
        let mut rows = Vec::new();
        let mut sentences = vec![vec!["BABA".into(), "IS".into(), "YOU".into()]];
        let is_player_sealed = self.below(4) > 0;
        for _ in 0..self.below(6) {
            sentences.push(self.sentence());
        }
        if self.below(2) == 0 {
            sentences.push(vec!["WALL".into(), "IS".into(), self.known("STOP STOP DEFEAT HOT")]);
        }
        let yard_rule = if is_player_sealed { self.sentence() } else { sentences.remove(0) };
        for mut sentence in sentences {
            sentence.resize(WIDTH, "edge".into());
            rows.extend([sentence, vec!["edge".into(); WIDTH]]);
        }
        let (width, height) = (4 + self.below(4), 2 + self.below(3));
        let mut yard = vec![vec!["edge".to_owned(); WIDTH]; height];
        for cell in yard.iter_mut().flat_map(|row| &mut row[..width]) {
            *cell = match self.below(20) {
                0..10 => ".".into(),
                10 => "edge".into(),
                11..15 => self.thing(),
                // A Keke level has one object in a cell.
                _ if self.lexicon.dialect() == Dialect::Keke => self.word(),
                15 => format!("{}&{}", self.thing(), self.word()),
                16 if self.below(3) == 0 => format!("{}&{}", self.word(), self.word()),
                _ => self.word(),
            };
        }
        let (row, column) = (self.below(height), self.below(3));
        for (cell, word) in yard[row][column..].iter_mut().zip(yard_rule) {
            *cell = word;
        }
        let row = (row + 1 + self.below(height - 1)) % height;
        yard[row][self.below(width)] = "baba".into();
        rows.extend(yard);
        if self.below(2) == 0 {
            rows = (0..WIDTH).map(|at| rows.iter().map(|row| row[at].clone()).collect()).collect();
        }
        let rows = rows.iter().map(|row| row.join(" ") + "\n");
        format!("dialect: {}\n{}", self.lexicon.dialect(), rows.collect::<String>())
    }
}

/// `PROPTEST_CASES` scales the number of boards.
#[test]
fn no_game_on_a_random_board_contradicts_the_analysis() {
    let scale = std::env::var("PROPTEST_CASES").map_or(150, |it| it.parse().unwrap());
    for (dialect, count) in
        [(Dialect::Game, 8 * scale), (Dialect::Course, scale), (Dialect::Keke, scale)]
    {
        let random = TestRng::deterministic_rng(RngAlgorithm::default());
        let mut maker = Maker { random, lexicon: Lexicon::new(dialect) };
        let (mut exhausted, mut with_fixed_rules, mut wrong) = (0, 0, Vec::new());
        for _ in 0..count {
            let text = maker.level();
            let Ok(mut engine) = babalint_engine::start(&check(&text).analysis, 0) else {
                continue;
            };
            // The search also asks about boards in play.
            let moves: Vec<Move> =
                (0..maker.below(3) * 3).map(|_| Move::FIRST[maker.below(5)]).collect();
            if !moves.iter().all(|key| engine.step(*key, None).is_ok_and(|it| it.ending.is_none()))
            {
                continue;
            }
            let Some(mut witness) = Witness::of(engine.world()) else { continue };
            with_fixed_rules += usize::from(!witness.claims.fixed_rules().is_empty());
            match witness.explore(&mut *engine, 300) {
                Ok(is_exhausted) => exhausted += usize::from(is_exhausted),
                Err(claim) => {
                    wrong.push(format!("from {:?}, {claim}:\n{text}", Move::spell(&moves)))
                }
            }
        }
        assert!(
            wrong.is_empty(),
            "{} wrong:\n{}",
            wrong.len(),
            wrong[..wrong.len().min(6)].join("\n")
        );
        assert!(
            exhausted > count / 4 && with_fixed_rules > count / 4,
            "{dialect}: {exhausted}, {with_fixed_rules}"
        );
    }
}
