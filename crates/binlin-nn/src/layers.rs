use burn::module::{Param, ParamId};
use burn::nn::{LayerNorm, LayerNormConfig, Linear};
use burn::prelude::*;

use crate::bags::{BagTable, StoredTable};
use crate::{Compute, Error, Noise, Weights};

/// Makes a network's layers, either at random or from stored weights.
///
/// A network has one constructor for both. The names given here, not its Rust fields, are its format.
#[derive(Debug)]
pub struct Layers<'a> {
    compute: Compute,
    origin: Origin<'a>,
    /// The name of each parameter, by its id, and whether it is stored coarsely.
    pub(crate) names: Vec<(String, bool)>,
}

#[derive(Debug)]
enum Origin<'a> {
    Random(Box<Noise>),
    Stored(&'a Weights),
}

/// An embedding table.
#[derive(Module, Debug)]
pub struct Table {
    rows: Param<Tensor<2>>,
}

impl Table {
    /// The row for each id.
    pub fn forward(&self, ids: Tensor<1, Int>) -> Tensor<2> {
        self.rows.val().select(0, ids)
    }
}

impl<'a> Layers<'a> {
    /// Makes layers with random weights.
    pub fn random(compute: &Compute, seed: u64) -> Self {
        Self { compute: compute.clone(), origin: Origin::Random(Box::new(Noise::new(seed))), names: Vec::new() }
    }

    /// Makes layers from stored weights.
    pub fn stored(compute: &Compute, weights: &'a Weights) -> Self {
        Self { compute: compute.clone(), origin: Origin::Stored(weights), names: Vec::new() }
    }

    /// Whether the network has a layer that some lack: a stored one if its file has it, and a new one if `is_wanted`.
    pub fn has(&self, name: &str, is_wanted: bool) -> bool {
        if let Origin::Stored(weights) = self.origin { weights.has(name) } else { is_wanted }
    }

    /// An embedding table whose values start between `-spread` and `spread`.
    pub fn table(&mut self, name: &str, rows: usize, width: usize, spread: f32) -> Result<Table, Error> {
        let values = self.values(name, rows, width, 0.0, spread)?;
        Ok(Table { rows: self.parameter(name, values, true) })
    }

    /// The same, for bags of symbols. Unless it is to be trained, a stored one stays in its 8 bits.
    pub(crate) fn bag_table(&mut self, name: &str, rows: usize, width: usize, spread: f32) -> Result<BagTable, Error> {
        let stored = match self.origin {
            Origin::Stored(weights) if !self.compute.device.is_autodiff() => weights.coarse(name, rows, width),
            _ => None,
        };
        match stored {
            Some(rows) => Ok(BagTable::Stored(StoredTable { rows })),
            None => self.table(name, rows, width, spread).map(BagTable::Tensor),
        }
    }

    /// A linear layer with a bias.
    pub fn linear(&mut self, name: &str, inputs: usize, outputs: usize) -> Result<Linear, Error> {
        let Linear { weight, .. } = self.projection(name, inputs, outputs)?;
        Ok(Linear { weight, bias: Some(self.vector(&format!("{name}.bias"), outputs, 0.0)?) })
    }

    /// A linear layer without a bias.
    pub fn projection(&mut self, name: &str, inputs: usize, outputs: usize) -> Result<Linear, Error> {
        let values = self.values(name, inputs, outputs, 0.0, (inputs as f32).sqrt().recip())?;
        Ok(Linear { weight: self.parameter(name, values, false), bias: None })
    }

    /// A layer normalisation.
    pub fn norm(&mut self, name: &str, width: usize) -> Result<LayerNorm, Error> {
        let gain = self.vector(&format!("{name}.gain"), width, 1.0)?;
        let mut norm = LayerNormConfig::new(width).init(&self.compute.device);
        (norm.gamma, norm.beta) = (gain, None);
        Ok(norm)
    }

    fn vector(&mut self, name: &str, width: usize, start: f32) -> Result<Param<Tensor<1>>, Error> {
        let values = self.values(name, 1, width, start, 0.0)?.reshape([width]);
        Ok(self.parameter(name, values, false))
    }

    fn values(
        &mut self,
        name: &str,
        rows: usize,
        columns: usize,
        centre: f32,
        spread: f32,
    ) -> Result<Tensor<2>, Error> {
        let values = match &mut self.origin {
            Origin::Stored(weights) => weights.get(name, rows, columns),
            Origin::Random(noise) => {
                Some((0..rows * columns).map(|_| centre + spread * (2.0 * noise.uniform() - 1.0)).collect())
            }
        };
        let values = values.ok_or_else(|| Error::Tensor { name: name.to_owned(), rows, columns })?;
        Ok(self.compute.matrix(values, columns))
    }

    fn parameter<const D: usize>(&mut self, name: &str, values: Tensor<D>, coarse: bool) -> Param<Tensor<D>> {
        let id = ParamId::from(self.names.len() as u64);
        self.names.push((name.to_owned(), coarse));
        Param::initialized(id, if self.compute.device.is_autodiff() { values.require_grad() } else { values })
    }
}
