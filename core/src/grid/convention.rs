use crate::level::Level;

#[derive(Clone, Debug, Default)]
pub struct Convention {}

impl Convention {
    pub fn for_rules_of(&self, _level: &Level) -> &Self {
        self
    }

    pub fn within_one(&self) -> Result<&'static [(i64, i64)], String> {
        Ok(&[(0, 0), (0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)])
    }

    pub fn next_to(&self) -> Result<&'static [(i64, i64)], String> {
        Ok(&self.within_one()?[1..5])
    }
}
