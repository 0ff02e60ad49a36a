//! Several boards in one picture, one below the other, each with a caption.

use std::fmt::Write;

use babalint_model::analysis::Analysis;
use babalint_model::cell::Cell;

use super::{RULER, UNIT, Wardrobe, board, escape, file, write_frame};

/// The height of a line of a caption, and about the width of one of its characters.
const LINE: usize = 20;
const CHARACTER: usize = 9;
const MARGIN: usize = 4;

#[derive(Default)]
pub struct Strip {
    body: String,
    width: usize,
    height: usize,
}

impl Strip {
    /// Adds a board, with frames round the cells that have changed.
    pub fn add(
        &mut self,
        heading: &str,
        events: &[String],
        analysis: &Analysis,
        changed: &[Cell],
        wardrobe: Option<&Wardrobe>,
    ) {
        // Writing to a string cannot fail.
        for line in [heading].into_iter().chain(events.iter().map(String::as_str)) {
            self.height += LINE;
            self.width = self.width.max(RULER + CHARACTER * line.chars().count());
            _ = writeln!(
                self.body,
                r#"<text class="caption ink" x="{RULER}" y="{}">{}</text>"#,
                self.height,
                escape(line)
            );
        }
        self.height += MARGIN;
        let mut picture = board(analysis, &[], wardrobe);
        picture.truncate(picture.len() - "</svg>".len());
        for cell in changed {
            _ = write_frame(&mut picture, "finding warning", *cell, *cell);
            picture.push_str("</rect>\n");
        }
        _ = writeln!(
            self.body,
            r#"<g transform="translate(0 {})">{picture}</svg></g>"#,
            self.height
        );
        self.height += analysis.level.height() * UNIT + RULER + MARGIN + LINE / 2;
        self.width = self.width.max(analysis.level.width() * UNIT + RULER + MARGIN);
    }

    pub fn finish(self, title: &str) -> String {
        file(title, (self.width, self.height), CAPTION, &self.body)
    }
}

const CAPTION: &str = ".baba .caption{fill:currentColor;font-size:14px;text-anchor:start}";
