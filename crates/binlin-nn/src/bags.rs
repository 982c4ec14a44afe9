use std::sync::Arc;

use burn::prelude::*;

use crate::weights::Stored;
use crate::{Compute, Table};

/// The embeddings of a bag's symbols.
#[derive(Module, Debug)]
pub(crate) enum BagTable {
    Tensor(Table),
    Stored(StoredTable),
}

/// A sentence reads a few hundred of a table's tens of thousands of rows, so making a tensor of them all would be a
/// third of the time of loading.
#[derive(Module, Debug)]
pub(crate) struct StoredTable {
    #[module(skip)]
    pub rows: Arc<Stored>,
}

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
        compute.sum_into(self.count as usize, &self.items, table.forward(compute.indices(&self.ids)))
    }

    pub(crate) fn embed_in(&self, table: &BagTable, compute: &Compute) -> Tensor<2> {
        let (rows, width) = match table {
            BagTable::Tensor(table) => return self.embed(table, compute),
            BagTable::Stored(StoredTable { rows }) => (rows, rows.columns),
        };
        let mut sums = vec![0.0; self.count as usize * width];
        for (&id, &item) in self.ids.iter().zip(&self.items) {
            rows.add_row(id as usize, &mut sums[item as usize * width..][..width]);
        }
        compute.matrix(sums, width)
    }
}
