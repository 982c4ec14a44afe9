use std::fmt;

use serde::Serialize;

/// A part of a whole, with the counts behind the percentage.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Share {
    /// The size of the part.
    pub count: usize,
    /// The size of the whole.
    pub total: usize,
    /// 0 to 100. It is 0 if `total` is 0.
    pub percent: f64,
}

impl Share {
    pub(crate) fn new(count: usize, total: usize) -> Self {
        Self { count, total, percent: 100.0 * count as f64 / total.max(1) as f64 }
    }

    pub(crate) fn record(&mut self, is_part: bool) {
        *self = Self::new(self.count + usize::from(is_part), self.total + 1);
    }
}

/// The percentage to two places, or `-` if the whole is empty.
impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.total == 0 { f.pad("-") } else { f.pad(&format!("{:.2}", self.percent)) }
    }
}
