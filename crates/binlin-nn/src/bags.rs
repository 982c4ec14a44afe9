use burn::prelude::*;

use crate::{Compute, Table, ops};

/// A bag of symbol ids for each item of a batch. An item's vector is the sum of their embeddings.
#[derive(Debug, Clone, Default)]
pub struct Bags {
    ids: Vec<u32>,
    items: Vec<u32>,
    count: u32,
}

impl Bags {
    /// Adds an item. Unknown symbols are left out.
    pub fn push(&mut self, ids: impl IntoIterator<Item = u32>) {
        // Row 0 is in every bag, so that none is empty.
        self.ids.push(0);
        self.ids.extend(ids.into_iter().filter(|&id| id != 0));
        self.items.resize(self.ids.len(), self.count);
        self.count += 1;
    }

    /// A row for each item.
    pub fn embed(&self, table: &Table, compute: &Compute) -> Tensor<2> {
        ops::sum_into(self.count as usize, compute.indices(&self.items), table.forward(compute.indices(&self.ids)))
    }
}
