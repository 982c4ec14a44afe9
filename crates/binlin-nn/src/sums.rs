//! Sums over groups of rows.

use burn::prelude::*;

use crate::{Compute, ops};

/// How many rows one step of the parallel sum adds up.
const FAN_IN: usize = 8;

impl Compute {
    /// `rows` rows, where row `r` is the sum of the `values` whose entry in `targets` is `r`.
    #[doc(hidden)]
    pub fn sum_into(&self, rows: usize, targets: &[u32], values: Tensor<2>) -> Tensor<2> {
        match self.is_parallel {
            true => self.sum_by_gathering(rows, targets, values),
            false => ops::sum_into(rows, self.indices(targets), values),
        }
    }

    /// On a GPU, `select_assign` adds the rows one after another. This gathers each group, padded with zeros, and
    /// reduces it; a large group takes several steps.
    fn sum_by_gathering(&self, rows: usize, targets: &[u32], mut values: Tensor<2>) -> Tensor<2> {
        let mut groups = vec![Vec::new(); rows];
        (0..).zip(targets).for_each(|(row, &target)| groups[target as usize].push(row));
        loop {
            let ([padding, width], mut gathered) = (values.dims(), Vec::new());
            for group in &mut groups {
                let first = gathered.len() / FAN_IN;
                gathered.append(group);
                gathered.resize(gathered.len().next_multiple_of(FAN_IN).max((first + 1) * FAN_IN), padding as u32);
                group.extend(first as u32..(gathered.len() / FAN_IN) as u32);
            }
            let (sums, padded) = (gathered.len() / FAN_IN, Tensor::cat(vec![values, self.zeros(1, width)], 0));
            values = padded
                .select(0, self.indices(&gathered))
                .reshape([sums, FAN_IN, width])
                .sum_dim(1)
                .reshape([sums, width]);
            if sums == rows {
                return values;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Backend;

    #[test]
    fn gathering_gives_the_same_sums_for_empty_small_and_large_groups() {
        let compute = Compute::open(Backend::Flex, false).unwrap();
        let targets: Vec<u32> = (0..200).map(|row| [1, 1, 1, 3, 4 + row / 50][row as usize % 5]).collect();
        let values = compute.matrix((0..400).map(|value| value as f32).collect(), 2);
        let [ours, theirs] =
            [compute.sum_by_gathering(9, &targets, values.clone()), compute.sum_into(9, &targets, values)];
        assert_eq!(compute.read(ours).unwrap(), compute.read(theirs).unwrap());
    }
}
