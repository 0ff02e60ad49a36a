//! Go-Explore's macro actions, played in the engine.

use std::collections::BTreeSet;

use babalint_engine::{Outcome, Replay};
use babalint_model::grid::Spot;

use super::macro_actions::Scene;
use super::pushes::Pushes;
use super::rarity::Rarity;
use super::sentence::Sentences;
use super::*;
use crate::evaluators::condition_gap::gap_to_win;
use crate::random::Random;
use crate::space::aim::Aim;
use crate::tests::{analyse, explore};

fn start(text: &str) -> (Explorer<'static>, Survey) {
    let explorer = explore(&analyse(text));
    let mut survey = Survey::new(&explorer.world().board);
    assert!(survey.look(&*explorer.engine, 0));
    (explorer, survey)
}

/// The words of each sentence that gets planned, in the order of their cells.
fn planned(text: &str) -> BTreeSet<String> {
    let (explorer, survey) = start(text);
    let (world, mut random, mut pushes) = (explorer.world(), Random(0), Pushes::default());
    let mut sentences = Sentences::new(world, Config::default());
    let word = |id| world.lexicon().word(world.kinds.name(world.board.object(id).kind.named()));
    (0..2000)
        .filter_map(|_| sentences.plan(world, None, &survey, &mut random, &mut pushes))
        .map(|plan| plan.map(|(id, _)| word(id)).collect::<Vec<_>>().join(" "))
        .collect()
}

fn is_won_within(text: &str, states: usize) -> bool {
    let analysis = analyse(text);
    let mut explorer = explore(&analysis);
    let mut search = GoExplore::new(&mut explorer, &[]);
    while explorer.states < states {
        if let Advance::Found(moves) = search.advance(&mut explorer, usize::MAX) {
            return Replay::of(&analysis, &moves).outcome == Outcome::Won;
        }
    }
    false
}

#[test]
fn a_push_takes_the_long_way_round_where_there_is_one() {
    let (mut explorer, survey) = start(
        "BABA IS   YOU  edge ROCK IS   PUSH
         edge edge edge edge edge edge edge
         edge edge .    .    .    .    edge
         edge edge .    edge .    edge edge
         baba .    .    rock .    edge edge
         edge edge edge edge .    edge edge
         edge edge edge edge .    edge edge",
    );
    let board = &explorer.world().board;
    let origin = board.object(survey.lead).at + 3;
    let (rock, mut pushes) = (board.at(origin).next().unwrap(), Pushes::default());
    pushes.plan(board, &survey, origin, None);
    let ends: Vec<_> = pushes.ends().collect();
    let mut push_to = |column, row| {
        explorer.restart();
        let (board, mut moves) = (&explorer.world().board, Vec::new());
        let push = *ends.iter().find(|it| it.to == board.index(Spot { column, row }))?;
        pushes.spell(board, &survey, push, &mut moves);
        explorer.play(&moves);
        let board = &explorer.world().board;
        let spot = board.spot(board.object(rock).at);
        Some((spot.column, spot.row, push.count))
    };
    assert_eq!(push_to(4, 6), Some((4, 6, 3)));
    assert_eq!(push_to(0, 4), Some((0, 4, 3)));
    assert_eq!(push_to(3, 3), None);
    // The rock comes to block the way behind it, so the moves stop short.
    assert_eq!(push_to(4, 3), Some((4, 4, 2)));
}

#[test]
fn a_pull_goes_round_corners_and_leaves_the_player_room() {
    let (mut explorer, survey) = start(
        "BABA IS   YOU  ROCK IS   PULL
         edge edge edge edge edge edge
         rock baba .    .    .    .
         edge edge .    .    .    .
         edge edge .    .    .    .",
    );
    let board = &explorer.world().board;
    let origin = board.object(survey.lead).at - 1;
    let (rock, mut pushes) = (board.at(origin).next().unwrap(), Pushes::default());
    pushes.plan_pulls(board, &survey, origin);
    let mut reached = BTreeSet::new();
    for pull in pushes.ends() {
        explorer.restart();
        let mut moves = Vec::new();
        pushes.spell_pulls(&explorer.world().board, &survey, pull, &mut moves);
        explorer.play(&moves);
        let board = &explorer.world().board;
        assert_eq!(board.object(rock).at, pull.to);
        reached.insert((board.spot(pull.to).column, board.spot(pull.to).row));
    }
    assert_eq!(reached, [(1, 2), (2, 2), (3, 2), (4, 2), (2, 3), (3, 3), (4, 3)].into());
}

#[test]
fn the_rarest_fact_is_visited_until_it_is_as_common_as_the_next() {
    let (mut rarity, config) = (Rarity::new(), Config::default());
    for (node, fact, sightings) in [(1, "common", 100), (2, "rare", 1)] {
        assert!(rarity.see(&[fact], 0));
        rarity.put(Entry { node, ..Entry::START }, &config);
        assert!((1..sightings).all(|_| !rarity.see(&[fact], 0)));
    }
    let mut take = || rarity.take(&mut Random(0), usize::MAX, &config).unwrap().node;
    let taken: Vec<_> = (0..12).map(|_| take()).collect();
    assert_eq!(taken, [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 2]);
}

#[test]
fn only_a_push_out_of_an_area_is_a_new_fact() {
    let facts = |moves: &str| {
        let (mut explorer, _) = start(
            "BABA IS   YOU  ROCK  IS   PUSH
             edge edge edge SKULL IS   DEFEAT
             edge edge edge edge  edge edge
             baba rock .    .     skull .
             .    .    .    .     skull .",
        );
        let mut search = GoExplore::new(&mut explorer, &[]);
        let before = explorer.world().checkpoint();
        explorer.play(&Move::parse_all(moves).unwrap());
        search.look(&mut explorer, before);
        search.features.facts
    };
    assert!(facts("R") == facts("RR"));
    assert!(facts("RR") != facts("RRR"));
}

#[test]
fn a_player_that_a_mover_brings_about_is_waited_for() {
    // Baba's only move loses control. Some turns later, keke completes ROCK IS YOU.
    let text = "dialect: game
        FLAG IS   WIN  edge KEKE IS   .    edge edge
        edge edge edge edge edge edge MOVE edge edge
        edge edge edge edge BABA IS   YOU  edge edge
        edge edge edge edge edge edge baba edge edge
        edge edge edge edge edge edge edge edge edge
        keke .    .    .    .    .    .    ROCK .
        edge edge edge edge edge edge edge edge IS
        rock .    flag edge edge edge edge edge YOU";
    assert!(is_won_within(text, 1000));
}

#[test]
fn the_estimate_names_the_first_sentence_of_the_cheapest_plan() {
    let next = |words: &str, across: &str| {
        let (explorer, _) = start(&format!(
            "dialect: game
             BABA IS   YOU  WALL IS   STOP edge
             edge edge edge edge edge edge edge
             .    .    .    .    .    wall .
             .    {words}             wall flag
             baba .    .    .    .    wall {across}
             edge edge edge edge edge edge edge
             FLAG IS   WIN  edge edge edge edge"
        ));
        let (world, mut heuristic) = (explorer.world(), Heuristic::new(&explorer));
        heuristic.visit(world);
        let words = heuristic.estimate(world, &Aim::Win).next_sentence?;
        Some(words.map(|it| world.lexicon().word(world.kinds.name(it.named()))).join(" "))
    };
    assert_eq!(next("BABA . IS WIN", ".").as_deref(), Some("BABA IS WIN"));
    assert_eq!(next("KEKE . IS YOU", "keke").as_deref(), Some("KEKE IS YOU"));
    assert_eq!(next("KEKE . IS YOU", "."), None);
}

#[test]
fn sentences_are_planned_from_the_words_that_can_come_together() {
    let plans = planned(
        "dialect: game
         BABA IS   YOU  edge KEKE edge PUSH
         edge edge edge edge edge edge edge
         .    .    .    .    .    .    .
         .    FLAG .    IS   .    NOT  .
         .    .    .    .    .    .    .
         baba .    WIN  .    ROCK .    flag
         .    .    .    .    .    .    .",
    );
    let subjects = ["FLAG IS", "FLAG IS NOT", "NOT FLAG IS"];
    let all = subjects.iter().flat_map(|it| [format!("{it} WIN"), format!("{it} ROCK")]);
    assert_eq!(plans, all.collect());
}

#[test]
fn letters_are_spelled_into_a_sentence() {
    let row = format!("{}\n", ". ".repeat(12));
    let text = format!(
        "dialect: game
         BABA IS YOU . . . . . . . . baba
         {row}{row}. . N . . FLAG . . . W . .
         {row}{row}. . . IS . . . I . . . .
         {row}flag . . . . . . . . . . ."
    );
    assert!(planned(&text).contains("FLAG IS W I N"));
    assert!(is_won_within(&text, 2000));
}

#[test]
fn a_column_of_players_charges_through_what_each_one_dies_of() {
    let text = format!(
        "dialect: game
         BABA IS YOU FLAG IS WIN WATER IS SINK
         edge edge edge edge edge edge edge edge edge
         water water water water water water water flag water
         {}{}{}",
        format!("{}\n", "water ".repeat(9)).repeat(11),
        format!("{}\n", ". ".repeat(9)).repeat(2),
        "baba . . . . . . . .\n".repeat(12),
    );
    let (mut explorer, mut survey) = start(&text);
    survey.look(&*explorer.engine, 11);
    let mut actions = MacroActions::new(explorer.world(), Config::default());
    assert!((0..200).any(|_| {
        explorer.restart();
        let scene = Scene { aim: &Aim::Win, context: 0, is_still: false };
        actions.choose(explorer.world(), &survey, scene);
        explorer.play(&actions.moves).0 == MoveResult::Goal
    }));
}

#[test]
fn boards_differ_in_situation_only_by_what_their_things_do() {
    let situation = |rule: &str, row: &str| {
        let text = format!("dialect: game\nBABA IS YOU KEKE ROCK\n{rule} . .\n{row}\n. . . . .");
        let (mut explorer, _) = start(&text);
        GoExplore::new(&mut explorer, &[]).features.situation
    };
    let plain = situation("IS KEKE PUSH", "baba rock . . .");
    assert_eq!(situation("IS KEKE PUSH", "baba . . rock ."), plain);
    assert_eq!(situation("KEKE IS PUSH", "baba rock . . ."), plain);
    assert_ne!(situation("ROCK IS PUSH", "baba rock . . ."), plain);
}

#[test]
fn the_gap_to_a_win_counts_steps_and_objects_in_the_way() {
    let gap = |rule: &str| {
        let text =
            format!("dialect: game\n{rule}\nBABA IS YOU . .\nbaba . rock . keke\nkeke . . . flag");
        gap_to_win(start(&text).0.world(), &Config::default())
    };
    assert_eq!(gap("FLAG IS WIN . ."), 0);
    assert_eq!(gap("ROCK ON FLAG IS WIN"), 3);
    assert_eq!(gap("KEKE NEAR KEKE IS WIN"), 5);
    assert_eq!(gap("ROCK ON LOVE IS WIN"), 20);
    assert_eq!(gap("LEVEL WITHOUT KEKE IS WIN"), 6);
}

#[test]
fn a_goal_that_a_walk_does_not_win_leaves_room_for_other_actions() {
    // With two flags, there is always another to walk to.
    let level = "dialect: game
        BABA IS   YOU .    .   .
        FLAG IS   WIN .    .   .
        .    .    .   .    .   .
        .    FLAG IS  BROKEN . .
        baba flag flag .   .   .";
    assert!(is_won_within(level, 2000));
}

#[test]
fn walks_come_to_avoid_a_hazard_that_a_condition_makes() {
    let (mut explorer, survey) = start(
        "dialect: game
         BABA IS   YOU   edge edge
         BABA NEAR GRASS IS   DEFEAT
         edge edge edge  edge edge
         baba .    .     .    grass",
    );
    let first = explorer.world().board.object(survey.lead).at;
    assert!(survey.can_reach(first + 3));
    let mut search = GoExplore::new(&mut explorer, &[]);
    for _ in 0..100 {
        search.advance(&mut explorer, usize::MAX);
    }
    search.go_to(&mut explorer, Entry::START);
    assert_eq!(search.survey.region, [first, first + 1, first + 2]);
}

#[test]
fn the_words_from_the_players_noun_to_you_give_control() {
    let (explorer, survey) = start(
        "dialect: game
         KEKE AND BABA IS MOVE AND YOU AND HOT
         .    .   IS   .  .    .   .   .   .
         baba .   PUSH .  .    .   .   .   .",
    );
    let (world, board) = (explorer.world(), &explorer.world().board);
    let cells = (0..board.cell_count() as u32).filter(|at| board.has_word(*at));
    let giving = cells.filter(|at| control::gives_control(world, &survey, *at));
    let spots: Vec<_> = giving.map(|at| (board.spot(at).column, board.spot(at).row)).collect();
    assert_eq!(spots, [(2, 0), (3, 0), (4, 0), (5, 0), (6, 0)]);
}

#[test]
fn a_step_that_meets_a_passing_hazard_is_made_after_a_wait() {
    let (mut explorer, _) = start(
        "dialect: game
         BABA  IS   YOU        edge edge
         SKULL IS   DEFEAT     AND  MOVE
         edge  edge skull:down edge edge
         edge  baba .          .    edge
         edge  edge .          edge edge
         edge  edge .          edge edge",
    );
    let mut search = GoExplore::new(&mut explorer, &[]);
    search.actions.moves = vec![Move::Right; 2];
    let before = explorer.world().checkpoint();
    search.play_action(&mut explorer, before);
    assert_eq!(search.moves(), [Move::Wait, Move::Right, Move::Right]);
}

#[test]
fn the_water_that_alone_shuts_the_player_out_is_worth_most() {
    let (explorer, survey) = start(
        "BABA  IS   YOU  ROCK  IS   PUSH
         WATER IS   SINK edge  edge edge
         edge  edge edge edge  edge edge
         baba  rock .    water .    .
         .     .    .    water water .",
    );
    let (world, board) = (explorer.world(), &explorer.world().board);
    let origin = board.object(survey.lead).at + 1;
    let kind = board.object(board.at(origin).next().unwrap()).kind;
    let weight = |column, row| {
        let to = board.index(Spot { column, row });
        worth::worth(world, &survey, kind, origin, to, &Config::default()).weight
    };
    assert_eq!([weight(3, 3), weight(3, 4), weight(2, 3), weight(1, 4)], [36, 6, 2, 1]);
}
