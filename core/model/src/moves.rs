//! The players' input, and its spelling in a `solution`.

use crate::cell::Facing;
use crate::limits;

/// One key press. The last four are the second player's keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Right,
    Up,
    Left,
    Down,
    Wait,
    SecondRight,
    SecondUp,
    SecondLeft,
    SecondDown,
}

/// Every way to write a move of the first player, in lower case. A word comes before its letter.
const SPELLINGS: [(Move, &[&str]); 5] = [
    (Move::Right, &["right", "r", "→", "➡"]),
    (Move::Up, &["up", "u", "↑", "⬆"]),
    (Move::Left, &["left", "l", "←", "⬅"]),
    (Move::Down, &["down", "d", "↓", "⬇"]),
    (Move::Wait, &["wait", "w", "s"]),
];

impl Move {
    /// The first player's keys.
    pub const FIRST: [Self; 5] = [Self::Right, Self::Up, Self::Left, Self::Down, Self::Wait];
    pub const ALL: [Self; 9] = {
        use Move::*;
        [Right, Up, Left, Down, Wait, SecondRight, SecondUp, SecondLeft, SecondDown]
    };

    #[inline]
    pub fn facing(self) -> Option<Facing> {
        Facing::ALL.get(self as usize % 5).copied()
    }

    #[inline]
    pub fn is_second_players(self) -> bool {
        self as usize > Self::Wait as usize
    }

    /// The second player's key for the same direction. A wait is nobody's.
    pub fn for_second_player(self) -> Self {
        self.facing().map_or(self, |facing| Self::ALL[5 + facing as usize])
    }

    pub fn name(self) -> &'static str {
        let second = ["right, player 2", "up, player 2", "left, player 2", "down, player 2"];
        let first = || self.facing().map_or("wait", Facing::name);
        if self.is_second_players() { second[self as usize - 5] } else { first() }
    }

    pub fn letter(self) -> &'static str {
        ["R", "U", "L", "D", "S", "R'", "U'", "L'", "D'"][self as usize]
    }

    /// Reads moves as players write them: `RRU`, `r3 u`, `R'2`, `right, up` or `→→↑`.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, String> {
        // U+FE0F follows an arrow that is typed as an emoji.
        let is_gap = |it: char| it.is_whitespace() || matches!(it, '-' | ',' | '\u{fe0f}');
        let (mut moves, mut rest) = (Vec::new(), text.trim_start_matches(is_gap));
        while let Some(first) = rest.chars().next() {
            let starts = |it: &&&str| {
                rest.get(..it.len()).is_some_and(|start| start.eq_ignore_ascii_case(it))
            };
            let found =
                SPELLINGS.iter().find_map(|(key, all)| Some((*key, all.iter().find(starts)?)));
            let Some((mut key, spelling)) = found else {
                return Err(match first {
                    '0'..='9' => "a number repeats the move before it, as in `R3`".to_owned(),
                    _ => format!("`{first}` is no move: use U, D, L, R, and S to wait"),
                });
            };
            rest = rest[spelling.len()..].trim_start_matches(is_gap);
            if let Some(after) = rest.strip_prefix(['\'', '’']) {
                (key, rest) = (key.for_second_player(), after.trim_start_matches(is_gap));
            }
            let (digits, after) =
                rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
            let times = match digits.parse::<usize>() {
                _ if digits.is_empty() => 1,
                Ok(0) => return Err("a move cannot be repeated 0 times".to_owned()),
                Ok(times) if moves.len().saturating_add(times) <= limits::REPEATED_MOVES => times,
                _ => return Err("the repeats are past the limit of 1,000,000 moves".to_owned()),
            };
            moves.extend(std::iter::repeat_n(key, times));
            rest = after.trim_start_matches(is_gap);
        }
        Ok(moves)
    }

    pub fn spell(moves: &[Self]) -> String {
        moves.iter().map(|step| step.letter()).collect()
    }
}
