//! The cap on the findings of one lint in one file.

use babalint_core::{Finding, limits};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Cap(FxHashMap<&'static str, usize>);

impl Cap {
    /// Counts a finding, and says whether there is room for it.
    pub fn admit(&mut self, finding: &Finding) -> bool {
        let count = self.0.entry(finding.lint).or_default();
        *count += 1;
        *count <= limits::FINDINGS
    }
}
