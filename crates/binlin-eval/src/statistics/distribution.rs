use std::collections::BTreeMap;

use serde::Serialize;

/// How often each whole number occurs. With no values, every figure is 0.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Distribution {
    /// The number of values.
    pub total: usize,
    /// Their mean.
    pub mean: f64,
    /// The smallest value that at least half of the values do not exceed.
    pub median: usize,
    /// The smallest value that at least 99% of the values do not exceed.
    pub p99: usize,
    /// The largest value.
    pub max: usize,
    /// Each value that occurs, with its count.
    pub counts: BTreeMap<usize, usize>,
}

impl Distribution {
    pub(super) fn new(values: impl IntoIterator<Item = usize>) -> Self {
        let mut counts = BTreeMap::new();
        for value in values {
            *counts.entry(value).or_insert(0) += 1;
        }
        let total: usize = counts.values().sum();
        let sum: usize = counts.iter().map(|(value, count)| value * count).sum();
        let percentile = |percent: usize| {
            let mut passed = 0;
            let reached = counts.iter().find(|&(_, count)| {
                passed += count;
                100 * passed >= percent * total
            });
            reached.map_or(0, |(&value, _)| value)
        };
        let (median, p99, max) = (percentile(50), percentile(99), percentile(100));
        Self { total, mean: sum as f64 / total.max(1) as f64, median, p99, max, counts }
    }
}
