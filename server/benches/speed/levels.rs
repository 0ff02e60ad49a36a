//! Seeded levels that look like real ones: walls, scattered things, sentences and loose words.

use std::fmt::Write;

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }
}

/// An aligned `.baba` level with about two cells in five filled. It has no finding, unless its
/// player happens to be walled in, or it has more objects than the game can play.
pub fn baba(width: usize, height: usize, seed: u64) -> String {
    const SENTENCES: [&[&str]; 8] = [
        &["BABA", "IS", "YOU"],
        &["FLAG", "IS", "WIN"],
        &["WALL", "IS", "STOP"],
        &["ROCK", "IS", "PUSH"],
        &["WATER", "IS", "SINK"],
        &["LAVA", "IS", "HOT", "AND", "STOP"],
        &["KEKE", "IS", "NOT", "PUSH"],
        &["SKULL", "IS", "DEFEAT"],
    ];
    const SCATTERED: [&str; 10] =
        ["wall", "wall", "wall", "rock", "water", "lava", "tile", "grass", "skull", "flag"];
    let mut random = Random(seed);
    let mut cells = vec![vec!["."; width]; height];
    for (row, line) in cells.iter_mut().enumerate() {
        for (column, cell) in line.iter_mut().enumerate() {
            let is_border = row == 0 || column == 0 || row == height - 1 || column == width - 1;
            *cell = match random.below(100) {
                _ if is_border => "wall",
                0 if row % 2 == 0 => ["KEKE", "MELT", "ROCK"][random.below(3)],
                1..22 => SCATTERED[random.below(SCATTERED.len())],
                _ => ".",
            };
        }
    }
    for (index, words) in SENTENCES.iter().enumerate() {
        let column = 1 + random.below(width - 7);
        cells[1 + 2 * index][column..column + words.len()].copy_from_slice(words);
    }
    cells[height - 2][1] = "baba";
    let widths: Vec<_> =
        (0..width).map(|column| cells.iter().map(|row| row[column].len()).max().unwrap()).collect();
    let mut text = format!("title: Level {seed}\n");
    for row in &cells {
        row.iter().zip(&widths).for_each(|(cell, width)| write!(text, "{cell:width$} ").unwrap());
        text.truncate(text.trim_end().len());
        text.push('\n');
    }
    text
}

/// A level set of walled 10×10 Keke boards, each with four sentences and twelve things.
pub fn keke(count: usize) -> String {
    let mut random = Random(1);
    let levels = (0..count).map(|id| {
        let mut rows = vec![b"_........_".to_vec(); 10];
        (rows[0], rows[9]) = (vec![b'_'; 10], vec![b'_'; 10]);
        for thing in b"wwwwwwrrrrbf" {
            rows[1 + random.below(8)][1 + random.below(8)] = *thing;
        }
        for (index, sentence) in [b"B12", b"F13", b"R15", b"W16"].into_iter().enumerate() {
            let column = 1 + random.below(6);
            rows[1 + 2 * index][column..column + 3].copy_from_slice(sentence);
        }
        serde_json::json!({"id": id, "ascii": String::from_utf8(rows.join(&b'\n')).unwrap()})
    });
    serde_json::json!({"levels": levels.collect::<Vec<_>>()}).to_string()
}
