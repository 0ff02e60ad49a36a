//! The grid-and-direction contract: one test for each template, named after its id, and run
//! under every answer that selects it.

use serde_json::{Value, json};

use crate::folder::Folder;

const BOUNDED: [&str; 2] = ["top-left", "bottom-left"];
const UNBOUNDED: [&str; 2] = ["unbounded-right-and-down", "unbounded-right-and-up"];
const OWNERSHIPS: [&str; 3] =
    ["next-cell-along", "truncate-toward-zero", "cell-centres-are-whole-numbers"];
const ADJACENCIES: [(&str, usize); 2] = [("four-neighbours", 4), ("eight-neighbours", 8)];
const SWEEPS: [&str; 2] = ["rows-then-columns", "columns-then-rows"];
/// Each way, and the thing that lies that way from the middle of `ROSE`.
const WAYS: [(&str, &str); 8] = [
    ("up-left", "arm"),
    ("up", "bat"),
    ("up-right", "cat"),
    ("left", "dog"),
    ("right", "egg"),
    ("down-left", "fire"),
    ("down", "gem"),
    ("down-right", "hand"),
];
const ROSE: &str = "arm bat cat\ndog keke:up&me:right egg\nfire gem hand";
/// Not square, and every cell differs.
const OBLONG: &str = "arm bat cat\ndog egg fire";
/// From 1,1 these tie: up and right of it, or left of it and down.
const TIED: &str = ". . rock\n. . .\nrock . .";

struct World(Folder);

fn world(grid: &str, level: &str) -> World {
    World(Folder::with(&[
        ("babalint.toml", &format!("[grid]\n{grid}")),
        ("a.baba", &format!("kind: map\n{level}")),
    ]))
}

fn ties(answer: &str, more: &str, level: &str) -> World {
    world(&format!("tie-break-between-cells = '{answer}'\n{more}"), level)
}

fn word(id: &str, frame: &str, points: &str, order: usize) -> String {
    format!(
        "[[grid.directions]]\nid = '{id}'\nframe = '{frame}'\npoints = '{points}'\norder = {order}\n"
    )
}

impl World {
    fn inspect(&self, args: &str) -> Value {
        self.0.json(&format!("inspect a.baba {args}"))
    }

    /// The thing at an address: `.` for an empty cell, and nothing for no cell.
    fn at(&self, first: i64, second: i64) -> Option<String> {
        let run = self.0.run(&format!("inspect a.baba --at {first},{second} --format json"));
        let answer: Value = serde_json::from_str(&run.out).ok()?;
        Some(answer["objects"][0]["name"].as_str().unwrap_or(".").to_owned())
    }

    fn name_of(&self, address: &Value) -> String {
        self.at(address[0].as_i64().unwrap(), address[1].as_i64().unwrap()).unwrap()
    }

    fn find(&self, name: &str) -> (i64, i64) {
        serde_json::from_value(
            self.inspect(&format!("--at 1,1 --nearest {name}"))["nearest"]["cells"][0].take(),
        )
        .unwrap()
    }

    fn nearest(&self, names: &str) -> Value {
        self.inspect(&format!("--at 1,1 --nearest {names}"))["nearest"]["cells"].take()
    }

    fn owner(&self, x: f64, y: f64) -> Value {
        self.inspect(&format!("--point {x},{y}"))["cell"].take()
    }

    fn listing(&self) -> String {
        let level: Value =
            serde_json::from_str(&self.0.run("convert a.baba --to json").out).unwrap();
        level["cells"].as_array().unwrap().iter().map(|it| &it.as_str().unwrap()[..1]).collect()
    }

    /// Whether a baba is WIN by this condition on a rock so far across and down from it.
    fn holds(grid: &str, condition: &str, across: usize, down: usize) -> bool {
        let mut rows = [["."; 5]; 3];
        (rows[0][0], rows[down][across]) = ("baba", "rock");
        let rows = rows.map(|row| row.join(" ")).join("\n");
        let world = world(grid, &format!("dialect: game\n{rows}\nBABA {condition} ROCK IS WIN"));
        world.inspect("--at 0,0")["objects"][0]["properties"] == json!(["WIN"])
    }

    /// The help of the finding for `FLAG IS`, whose gap is at 2,1 and equally near two words.
    fn finisher(grid: &str) -> String {
        let report = world(grid, ". . . WIN\nFLAG IS . .\n. . . PUSH").0.json("check");
        report["diagnostics"][0]["help"].as_str().unwrap().to_owned()
    }
}

#[test]
fn axes_grow() {
    for (axes, down) in [(BOUNDED[0], 1), (BOUNDED[1], -1), (UNBOUNDED[0], 1), (UNBOUNDED[1], -1)] {
        let world = world(&format!("origin-and-axes = '{axes}'"), ROSE);
        let (x, y) = world.find("keke");
        assert_eq!(
            ["egg", "dog", "gem", "bat"].map(|it| world.find(it)),
            [(x + 1, y), (x - 1, y), (x, y + down), (x, y - down)]
        );
    }
}

#[test]
fn the_first_cell_is_in_one_corner() {
    for (axes, first, last) in [(BOUNDED[0], "arm", "fire"), (BOUNDED[1], "dog", "cat")] {
        let world = world(&format!("origin-and-axes = '{axes}'"), OBLONG);
        assert_eq!((world.at(0, 0), world.at(2, 1)), (Some(first.into()), Some(last.into())));
        assert_eq!(
            [(-1, 0), (0, -1), (3, 0), (0, 2)].map(|(x, y)| world.at(x, y)),
            [None, None, None, None]
        );
    }
}

#[test]
fn the_grid_has_no_first_cell() {
    for (axes, corner) in [(UNBOUNDED[0], "arm"), (UNBOUNDED[1], "fire")] {
        let grid = format!("origin-and-axes = '{axes}'");
        let rose = world(&grid, &format!("origin: 1,1\n{ROSE}"));
        assert_eq!(
            [(0, 0), (-1, -1), (-90, 70)].map(|(x, y)| rose.at(x, y).unwrap()),
            ["keke", corner, "."]
        );
        assert_eq!(
            rose.inspect("--at -1,-1")["steps"].as_array().unwrap().len(),
            4,
            "a corner is like any cell"
        );
        let cancelled = "origin: 9,0\nROCK IS WIN AND NOT WIN";
        assert_eq!(
            world(&grid, cancelled).0.json("check")["diagnostics"][0]["cells"][0],
            json!([-9, 0])
        );
        assert!(
            world(&grid, &format!("allow: cancelled-rule at -9,0\n{cancelled}"))
                .0
                .findings("")
                .is_empty()
        );
        let edge = world(
            &grid,
            "dialect: game\nbaba BABA FACING LEFT IS WIN\nrock BABA NEXTTO EMPTY IS YOU",
        );
        assert_eq!(edge.inspect("--at 0,0")["objects"][0]["properties"], json!(["YOU"]));
    }
}

#[test]
fn coordinate_reading() {
    for (order, start, first) in
        ["column-first", "row-first"].into_iter().flat_map(|it| [(it, "zero", 0), (it, "one", 1)])
    {
        let world =
            world(&format!("coordinate-order = '{order}'\ncounting-starts-at = '{start}'"), OBLONG);
        let (a, b) =
            if order == "row-first" { (first + 1, first + 2) } else { (first + 2, first + 1) };
        assert_eq!(
            (world.at(first, first), world.at(a, b), world.at(b, a)),
            (Some("arm".into()), Some("fire".into()), None)
        );
    }
}

#[test]
fn every_position_has_one_cell() {
    let positions = [-0.3, -0.26, -0.01, 0.0, 0.04, 0.06, 0.3];
    let owners = [[-3, -3, -1, 0, 0, 0, 3], [-3, -2, 0, 0, 0, 0, 3], [-3, -3, 0, 0, 0, 1, 3]];
    for (ownership, cells) in OWNERSHIPS.into_iter().zip(owners) {
        let endless = world(
            &format!(
                "cell-ownership = '{ownership}'\ncell-size = 0.1\norigin-and-axes = '{}'",
                UNBOUNDED[0]
            ),
            ".",
        );
        for (position, cell) in positions.into_iter().zip(cells) {
            assert_eq!(endless.owner(position, 0.0), json!([cell, 0]), "{ownership} {position}");
            assert_eq!(
                endless.owner(0.0, f64::from(cell) / 10.0),
                json!([0, cell]),
                "back and forth"
            );
        }
        let from_one = world(
            &format!(
                "cell-ownership = '{ownership}'\ncounting-starts-at = 'one'\ncoordinate-order = 'row-first'"
            ),
            OBLONG,
        );
        assert_eq!(
            from_one.owner(50.0, 2.0),
            json!([1, 3]),
            "a point is X first, and the cell is 24 wide"
        );
    }
}

#[test]
fn boundary_belongs_to_one_cell() {
    // The line between cells 5 and 6, and that between cells -2 and -1.
    for (ownership, above, below, owner) in [
        (OWNERSHIPS[0], 144.0, -24.0, -1),
        (OWNERSHIPS[1], 144.0, -48.0, -2),
        (OWNERSHIPS[2], 132.0, -36.0, -1),
    ] {
        let endless = world(
            &format!("cell-ownership = '{ownership}'\norigin-and-axes = '{}'", UNBOUNDED[1]),
            ".",
        );
        assert_eq!(
            (endless.owner(above, 0.0), endless.owner(above - 0.001, 0.0)),
            (json!([6, 0]), json!([5, 0]))
        );
        assert_eq!(
            (endless.owner(below, 0.0), endless.owner(above, below)),
            (json!([owner, 0]), json!([6, owner]))
        );
        let from_one = world(
            &format!("cell-ownership = '{ownership}'\ncounting-starts-at = 'one'"),
            &". ".repeat(8),
        );
        assert_eq!(from_one.owner(above - 24.0, 0.0), json!([6, 1]));
    }
    assert_eq!(
        world(&format!("cell-ownership = '{}'", OWNERSHIPS[2]), ".").owner(-12.0, -12.0),
        json!([0, 0])
    );
}

/// A baba at 0,0 and these things, on a board of 11 by 11.
fn field(grid: &str, things: &[(usize, usize, &str)]) -> World {
    let mut rows = [["."; 11]; 11];
    things.iter().chain(&[(0, 0, "baba")]).for_each(|(x, y, name)| rows[*y][*x] = name);
    world(grid, &rows.map(|row| row.join(" ")).join("\n"))
}

#[test]
fn distance_is_measured() {
    let slanted = [13.0, 8.0, 8.0 + 5.0 * (2_f64.sqrt() - 1.0), 89_f64.sqrt()];
    for (metric, slanted) in ["no-diagonals", "diagonals-count-the-same", "octile", "straight-line"]
        .into_iter()
        .zip(slanted)
    {
        let grid = format!("distance-metric = '{metric}'");
        let world = field(&grid, &[(10, 0, "key"), (8, 5, "rock")]);
        let ask = |from: &str, to: &str| {
            world.inspect(&format!("--at {from} --nearest {to}"))["nearest"].take()
        };
        assert_eq!(
            (&ask("0,0", "baba")["distance"], &ask("0,0", "key")["distance"]),
            (&json!(0), &json!(10))
        );
        assert!((ask("0,0", "rock")["distance"].as_f64().unwrap() - slanted).abs() < 1e-12);
        assert_eq!(ask("0,0", "rock")["distance"], ask("8,5", "baba")["distance"]);
        assert_eq!(
            ask("0,0", "key,rock")["cells"],
            if slanted < 10.0 { json!([[8, 5]]) } else { json!([[10, 0]]) }
        );

        let diagonal_is_one = metric == "diagonals-count-the-same";
        assert_eq!(
            [(1, 0), (1, 1), (2, 0)].map(|(x, y)| World::holds(&grid, "NEAR", x, y)),
            [true, diagonal_is_one, false]
        );
        let report = self::world(&grid, ". . . WIN .\nFLAG IS . . PUSH").0.json("check");
        assert_eq!(report["diagnostics"][0]["related"][0]["cells"], json!([[3, 0]]));
    }
}

#[test]
fn equal_distance_is_decided() {
    for (metric, equal, unequal) in [
        ("straight-line", [(5, 0), (3, 4)], [(7, 4), (8, 0)]),
        ("octile", [(5, 2), (2, 5)], [(8, 5), (10, 0)]),
    ] {
        let grid =
            format!("distance-metric = '{metric}'\ntie-break-between-cells = 'not-applicable'");
        // Mirrored, the two come in the opposite order.
        for mirror in [|(x, y)| (x, y, "rock"), |(x, y)| (y, x, "rock")] {
            let nearest = |pair: [_; 2]| {
                field(&grid, &pair.map(mirror)).inspect("--at 0,0 --nearest rock")["nearest"]["cells"].take()
            };
            let (x, y, _) = mirror(unequal[1]);
            assert_eq!(
                (nearest(equal).as_array().unwrap().len(), nearest(unequal)),
                (2, json!([[x, y]]))
            );
        }
    }
}

fn neighbours(key: &str, field: &str, other: &str) {
    for (adjacency, count) in ADJACENCIES {
        let world = world(&format!("{key} = '{adjacency}'"), ROSE);
        let names = |at: &str, field: &str| -> String {
            world.inspect(&format!("--at {at}"))[field]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| world.name_of(it).remove(0))
                .collect()
        };
        let expected =
            if count == 4 { ["bdeg", "bd", "bdeg"] } else { ["abcdefgh", "bdk", "bdeg"] };
        assert_eq!([names("1,1", field), names("0,0", field), names("1,1", other)], expected);
    }
}

#[test]
fn one_step_moves() {
    neighbours("adjacency-for-movement", "steps", "next_to");
}

#[test]
fn next_to_means() {
    neighbours("adjacency-for-effects", "next_to", "steps");
    for (adjacency, count) in ADJACENCIES {
        let grid = format!("adjacency-for-effects = '{adjacency}'");
        assert_eq!(
            [(0, 1), (1, 1), (0, 2)].map(|(x, y)| World::holds(&grid, "NEXTTO", x, y)),
            [true, count == 8, false]
        );
    }
}

#[test]
fn authored_order_lists_every_cell() {
    let tiled = "block-tiled'\nblock-size = 2\n#";
    for (order, from_top, from_bottom) in [
        (SWEEPS[0], "abcdef", "defabc"),
        (SWEEPS[1], "adbecf", "daebfc"),
        (tiled, "abdecf", "deabfc"),
    ] {
        for (axes, listed) in
            [(BOUNDED[0], from_top), (BOUNDED[1], from_bottom), (UNBOUNDED[1], from_bottom)]
        {
            let world = world(
                &format!("origin-and-axes = '{axes}'\nenumeration-order = '{order}'"),
                OBLONG,
            );
            assert_eq!(world.listing(), listed);
            // The file's own convention beats the configuration that it is read under.
            let elsewhere =
                Folder::with(&[("a.json", &world.0.run("convert a.baba --to json").out)]);
            assert_eq!(
                elsewhere.run("convert a.json --to baba").out,
                format!("kind: map\n\n{OBLONG}\n")
            );
        }
    }
}

#[test]
fn block_layout_is_declared() {
    let expected = ["abdecfghi", "adbecfghi", "abdeghcfi", "adbeghcfi"];
    for ((blocks, cells), listed) in
        SWEEPS.into_iter().flat_map(|it| SWEEPS.map(|inner| (it, inner))).zip(expected)
    {
        let grid = format!(
            "enumeration-order = 'block-tiled'\nblock-size = [2, 2]\nblock-order = '{blocks}'\ncell-order = '{cells}'"
        );
        let world = world(&grid, &format!("{OBLONG}\ngem hand ice"));
        assert_eq!([world.listing(), world.listing()], [listed, listed]);
    }
}

#[test]
fn tie_break_settles() {
    let walk = word("sw", "grid", "down-left", 1) + &word("ne", "grid", "up-right", 2);
    for (answer, more, expected) in [
        ("lower-row-wins", "", [2, 0]),
        ("lower-row-wins", "origin-and-axes = 'bottom-left'", [0, 0]),
        ("lower-column-wins", "", [0, 2]),
        ("direction-order", &walk, [0, 2]),
    ] {
        // The JSON form lists the same board in another order, so the two are made the other way round.
        for order in SWEEPS {
            let world = ties(answer, &format!("enumeration-order = '{order}'\n{more}"), TIED);
            world.0.run("convert a.baba --to json -o a.json");
            let again =
                world.0.json("inspect a.json --at 1,1 --nearest rock")["nearest"]["cells"].take();
            assert_eq!(
                [world.nearest("rock"), again],
                [json!([expected]), json!([expected])],
                "{answer}"
            );
        }
    }
    assert_eq!(ties("lower-row-wins", "", "rock . rock\n. . .").nearest("rock"), json!([[0, 0]]));
    assert_eq!(
        ties("lower-column-wins", "", "rock .\n. .\nrock .").nearest("rock"),
        json!([[0, 0]])
    );
    for (level, key) in [("key . rock\n. . .", [0, 0]), ("rock . key\n. . .", [2, 0])] {
        assert_eq!(
            ties("named-priority-list", "priority = ['key', 'rock']", level).nearest("rock,key"),
            json!([key])
        );
    }
    assert!(World::finisher("").ends_with("WIN at (3,0)"));
    assert!(
        World::finisher("tie-break-between-cells = 'named-priority-list'\npriority = ['PUSH']")
            .ends_with("PUSH at (3,2)")
    );
}

#[test]
fn tie_break_follows_arrival() {
    // The one that is written first wins, whether its numbers are the lower or the higher.
    for (axes, first) in [(BOUNDED[0], [2, 0]), (BOUNDED[1], [2, 2])] {
        let world = ties("arrival-order", &format!("origin-and-axes = '{axes}'"), TIED);
        assert_eq!(
            [world.nearest("rock"), world.nearest("rock")],
            [json!([first]), json!([first])]
        );
    }
}

#[test]
fn tie_break_is_arbitrary() {
    let world = ties("deliberately-arbitrary", "", TIED);
    assert!([json!([[2, 0]]), json!([[0, 2]])].contains(&world.nearest("rock")));
    assert_eq!(world.nearest("rock"), world.nearest("rock"));
}

#[test]
fn tie_break_is_drawn() {
    let pick = |seed: u64| {
        ties("random-from-a-declared-seed", &format!("seed = {seed}"), TIED).nearest("rock")
    };
    // SplitMix64's first outputs for the seeds 0 and 2 are odd and even.
    assert_eq!([0, 2, 0].map(pick), [json!([[0, 2]]), json!([[2, 0]]), json!([[0, 2]])]);
}

#[test]
fn tie_break_asks_the_player() {
    let world = ties("player-chooses", "", TIED);
    assert_eq!(world.nearest("rock"), json!([[2, 0], [0, 2]]));
    assert!(
        world
            .0
            .run("inspect a.baba --at 1,1 --nearest rock")
            .out
            .contains("(2,0) or (0,2), at distance 1; they tie")
    );
    assert!(
        World::finisher("tie-break-between-cells = 'player-chooses'")
            .starts_with("WIN at (3,0) and PUSH at (3,2)")
    );
}

#[test]
fn no_tie_ever_arises() {
    assert_eq!(ties("not-applicable", "", TIED).nearest("rock"), json!([[2, 0], [0, 2]]));
    assert!(
        World::finisher("tie-break-between-cells = 'not-applicable'")
            .starts_with("WIN at (3,0) and PUSH at (3,2)")
    );
}

#[test]
fn a_positive_turn_goes() {
    for (turn, facing, left) in
        [("clockwise", "right", "up"), ("counter-clockwise", "left", "down")]
    {
        for axes in BOUNDED {
            let grid = format!("turn-direction = '{turn}'\norigin-and-axes = '{axes}'");
            let turned = |from: &str, by: i64| {
                world(&grid, &format!("keke:{from}")).inspect(&format!("--at 0,0 --turn {by}"))["objects"][0].take()
            };
            assert_eq!(
                (&turned("up", 1)["facing"], &turned("up", 1)["left"]),
                (&json!(facing), &json!(left))
            );
            assert_eq!(turned(facing, -1)["facing"], "up");
        }
    }
}

#[test]
fn grid_direction_points() {
    for ((points, thing), axes) in WAYS.into_iter().flat_map(|way| BOUNDED.map(|axes| (way, axes)))
    {
        let grid = format!("origin-and-axes = '{axes}'\n{}", word("yon", "grid", points, 1));
        let rose = world(&grid, ROSE);
        for turn in [0, 1] {
            assert_eq!(
                rose.name_of(
                    &rose.inspect(&format!("--at 1,1 --toward yon --turn {turn}"))["toward"]["cell"]
                ),
                thing
            );
        }
        assert_eq!(world(&grid, "keke:yon").inspect("--at 0,0")["objects"][0]["facing"], points);
    }
}

#[test]
fn direction_walk_order() {
    // The tables stand in the reverse of their order. Each rock is taken once the earlier ones are gone.
    let words: String = WAYS
        .iter()
        .enumerate()
        .rev()
        .map(|(order, (points, _))| word(&format!("w{order}"), "grid", points, order))
        .collect();
    for gone in 0..WAYS.len() {
        let level = WAYS[gone..].iter().fold(ROSE.to_owned(), |level, (_, thing)| {
            level.replace(thing, &format!("{thing}&rock"))
        });
        let world = ties("direction-order", &words, &level);
        assert_eq!(world.name_of(&world.nearest("rock")[0]), WAYS[gone].1);
    }
}

#[test]
fn piece_direction_follows_facing() {
    // What the keke, which faces up, and the me, which faces right, find; then the keke once turned.
    for (points, found) in [
        ("ahead", ["bat", "egg"]),
        ("behind", ["gem", "dog"]),
        ("left", ["dog", "bat"]),
        ("right", ["egg", "gem"]),
    ] {
        let declared = [word(points, "piece", points, 1)].into_iter();
        for grid in declared.chain(["ahead", "behind"].contains(&points).then(String::new)) {
            let world = world(&grid, ROSE);
            let finds = |turn: i64, object: usize| {
                world.name_of(
                    &world.inspect(&format!("--at 1,1 --toward {points} --turn {turn}"))["objects"]
                        [object]["toward"]["cell"],
                )
            };
            assert_eq!([finds(0, 0), finds(0, 1), finds(1, 0)], [found[0], found[1], found[1]]);
        }
    }
}
