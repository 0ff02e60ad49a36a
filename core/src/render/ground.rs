//! The things that cover their cell. They are most of a level, so a row's worth is drawn as one
//! element.

use std::fmt::Write;

pub(super) struct Ground {
    pub name: &'static str,
    things: &'static str,
    /// Each as a path from the cell's corner, and its attributes.
    paths: &'static [(&'static str, &'static str)],
}

const CELL: &str = "h40v40h-40z";

const GROUNDS: &[Ground] = &[
    Ground { name: "edge", things: "edge", paths: &[(CELL, r#"fill-opacity=".8""#)] },
    Ground {
        name: "slab",
        things: "tile floor",
        paths: &[("m7 4h26l3 3v26l-3 3h-26l-3-3v-26z", r#"fill-opacity=".18""#)],
    },
    Ground {
        name: "liquid",
        things: "water lava goop bog ice",
        paths: &[
            (CELL, r#"fill-opacity=".3""#),
            (
                "m6 15q3.5-4 7 0t7 0t7 0t7 0m-28 12q3.5-4 7 0t7 0t7 0t7 0",
                r#"fill="none" stroke="currentColor" stroke-width="2" stroke-opacity=".8""#,
            ),
        ],
    },
    Ground {
        name: "block",
        things: "wall brick hedge",
        paths: &[("m1 1h38v18h-38zm0 20h18v18h-18zm20 0h18v18h-18z", r#"fill-opacity=".55""#)],
    },
    Ground {
        name: "tuft",
        things: "grass",
        paths: &[("m10 31l-4-14 9 9 3-18 5 17 11-11-5 17z", "")],
    },
];

impl Ground {
    pub fn of(thing: &str) -> Option<&'static Self> {
        GROUNDS.iter().find(|ground| ground.things.split(' ').any(|it| it == thing))
    }

    /// It, in the cells with these corners.
    pub fn drawing(&self, corners: &[(usize, usize)]) -> String {
        let mut svg = String::new();
        for (path, attributes) in self.paths {
            svg.push_str(r#"<path d=""#);
            // Writing to a string cannot fail.
            corners.iter().for_each(|(x, y)| _ = write!(svg, "M{x} {y}{path}"));
            _ = write!(svg, r#"" {attributes}/>"#);
        }
        svg
    }
}
