//! Every weight and switch of the search. None of them can make an answer wrong.

/// Declares each setting once: its field, its default, and its name for [`Config::set`].
macro_rules! config {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $default:expr,)*) => {
        #[derive(Clone, Copy, Debug)]
        pub struct Config {
            $($(#[$doc])* pub $name: $type,)*
        }

        impl Default for Config {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Config {
            /// Changes the setting of this name, as the benchmark does.
            pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
                let refusal = |_| format!("{name} cannot be {value}");
                match name {
                    $(stringify!($name) => {
                        self.$name = value.parse().map_err(drop).map_err(refusal)?;
                    })*
                    _ => return Err(format!("the search has no setting {name}")),
                }
                Ok(())
            }
        }
    };
}

config! {
    seed: u64 = 0,

    // The portfolio. A strategy's work counts against it times its toll, after its head start. Work
    // is in slices of about 0.4 ms.

    best_first: bool = true,
    go_explore: bool = true,
    vicinity: bool = true,
    vicinity_toll: usize = 2,
    /// The shares of the work of making moves shorter.
    breadth_first_share: usize = 1,
    cuts_share: usize = 4,
    vicinity_share: usize = 3,
    go_explore_share: usize = 3,
    afresh_share: usize = 3,
    afresh_toll: usize = 1,
    repair_head_start: usize = 30,
    repair_toll: usize = 2,
    breadth_first_head_start: usize = 4,
    /// After so much work, breadth-first search pays its late toll.
    breadth_first_trial: usize = 30,
    breadth_first_toll: usize = 4,
    breadth_first_late_toll: usize = 32,
    best_first_toll: usize = 7,
    /// The work for making a win shorter, where any win will do.
    shortening: usize = 150,
    /// How much of the work, in hundredths, may go into finding the boards that are dead ends.
    dead_end_percent: usize = 5,
    /// So much may go into that at once, since a dead end near the start cuts off the most.
    dead_end_head_start: usize = 20_000,

    // The evaluators. A cost is roughly a number of pushes.

    sentence_cost: bool = true,
    condition_gap: bool = true,
    /// Each step between a player and what is WIN, in quarters.
    step_quarters: usize = 3,
    /// Getting past a thing, whose rule must be broken.
    barrier_cost: u8 = 10,
    /// Getting a word out of the one sentence that gives the player control.
    pinned_cost: u8 = 12,
    /// Getting rid of an object, and getting one that is missing, as a condition on WIN may ask.
    removal_cost: usize = 3,
    missing_cost: usize = 20,

    // Vicinity search: what each difference from a known board costs, in moves. Each search multiplies
    // these by a scale from 1 up.

    vicinity_scales: usize = 3,
    /// An object that the known moves go on to use is out of place: so much, and more for each cell,
    /// up to a limit.
    misplaced_cost: i16 = 2,
    misplaced_cell_cost: i16 = 2,
    most_misplaced_cost: i16 = 10,
    /// An object that they are done with is, or one that they never touch.
    stray_cost: i16 = 2,
    other_rules_cost: i16 = 5,

    // Go-Explore's rollouts.

    /// A rollout ends after so many macro actions that show nothing new, or after so many in all.
    patience: usize = 2,
    longest_rollout: usize = 20,
    /// Whether a move that loses is taken back, so that the rollout goes on.
    takes_back_losses: bool = true,
    /// Whether walks come to avoid the cells in which the player keeps being lost.
    learns_pitfalls: bool = true,
    /// How often in one macro action a step that loses is tried again, after a wait.
    dodges: usize = 3,
    /// After so many failures, each of these is tried only half the time: waiting for a player to come
    /// back, and forming the sentence that the estimate asks for.
    waiting_tries: usize = 2,
    own_plan_tries: usize = 8,
    /// Where a plan's next step breaks a rule: how many actions in eight go for a later sentence.
    later_sentence_eighths: usize = 5,

    // Its choice from the archive. The lowest score among a few candidates is taken.

    /// Each earlier stage of a plan gets so many times fewer visits, up to a limit.
    stage_toll: usize = 3,
    most_stage_toll: usize = 27,
    /// The shares of the three orders.
    fact_share: usize = 4,
    place_share: usize = 3,
    situation_share: usize = 3,
    /// The score of a board that takes as many moves as the best known win. Others are in proportion.
    length_weight: u32 = 60,

    // The orders by rare facts and by rare places. Each doubling of a count scores 64.

    /// A fact counts as seen so often before it is, and so often for each visit to one of its boards.
    first_sightings: u32 = 8,
    sightings_of_a_visit: u32 = 10,
    /// For the lowest damage and the lowest estimate of a fact's boards.
    fact_damage_weight: u32 = 3,
    fact_cost_weight: u32 = 6,
    /// The choice among those boards.
    rare_candidates: usize = 4,
    rare_damage_weight: u32 = 8,
    rare_cost_weight: u32 = 4,
    rare_length_weight: u32 = 8,

    // The order by situations.

    /// How many choices in eight are among the boards for an object's place.
    placed_eighths: usize = 3,
    /// How many in ten count the estimate too, and have more candidates.
    greedy_tenths: usize = 6,
    candidates: usize = 2,
    greedy_candidates: usize = 40,
    /// For each doubling of the visits to an entry, to its behaviours, and to its situation.
    visit_weight: u32 = 32,
    behaviours_visit_weight: u32 = 8,
    situation_visit_weight: u32 = 5,
    damage_weight: u32 = 2,
    cost_weight: u32 = 1,

    // A board's damage.

    /// That of a lost word, and of having no player.
    lost_word_damage: usize = 3,
    no_player_damage: usize = 20,
    /// That of a rule which is formed or broken, and is not so in the plan.
    off_plan_damage: usize = 8,
    /// That of a moved word. It doubles for each axis on which the word is against a wall.
    moved_word_damage: usize = 1,

    // Go-Explore's macro actions.

    /// How many in eight begin by planning a sentence.
    sentence_eighths: usize = 6,
    /// The same where something is WIN.
    sentence_eighths_with_win: usize = 2,
    /// Whether a delivery may pull.
    pulls: bool = true,
    /// How many deliveries in eight are of a thing, if one can be moved.
    thing_eighths: usize = 4,
    /// How many macro actions in eight leave alone the words that make the player YOU.
    control_eighths: usize = 7,
    /// Whether a push is left out where something solid ends its line.
    skips_blocked_pushes: bool = true,
    /// The weight of a delivery onto an obstacle which alone shuts the player out. Onto anything else
    /// that acts, it is 6.
    gate_weight: usize = 36,
    /// That of a thing's delivery to a side of another that acts or can be pushed.
    beside_weight: usize = 2,
    /// How many in eight go straight for the aim, where that is not a win.
    aimed_eighths: usize = 6,
    /// The shares of the others. The last four are only for boards where a walk changes things.
    delivery_share: usize = 7,
    shove_share: usize = 3,
    lane_share: usize = 3,
    stroll_share: usize = 3,
    charge_share: usize = 2,
    wait_share: usize = 1,
    random_walk_share: usize = 4,
    /// The cost of fetching a word at all, and of shoving another out of its place.
    fetch_cost: u8 = 3,
    oust_cost: u8 = 3,
    /// The most that chance adds to a place's cost, so that a sentence is also tried elsewhere.
    placement_noise: usize = 8,
}
