use burn::module::{ModuleVisitor, Param};
use burn::prelude::*;

use crate::{Error, Weights, ops};

/// A copy of a network's parameters, or a running average of them.
#[derive(Default)]
pub(crate) struct Snapshot(Vec<Parameter>);

struct Parameter {
    id: usize,
    columns: usize,
    values: Vec<f32>,
}

struct Collector(Vec<Result<Parameter, Error>>);

impl ModuleVisitor for Collector {
    fn visit_float<const D: usize>(&mut self, parameter: &Param<Tensor<D>>) {
        let (id, tensor) = (parameter.id.val() as usize, parameter.val());
        let columns = tensor.dims()[D - 1];
        self.0.push(ops::read(tensor).map(|values| Parameter { id, columns, values }));
    }
}

impl Snapshot {
    /// Moves each value by `share` of the way to the network's.
    pub fn blend(&mut self, network: &impl Module, share: f32) -> Result<(), Error> {
        let mut collector = Collector(Vec::new());
        network.visit(&mut collector);
        let mut current = collector.0.into_iter().collect::<Result<Vec<_>, _>>()?;
        for (new, old) in current.iter_mut().zip(&self.0) {
            new.values.iter_mut().zip(&old.values).for_each(|(new, old)| *new = share * *new + (1.0 - share) * old);
        }
        self.0 = current;
        Ok(())
    }

    /// `names` has the name of each parameter, by its id, and whether it is stored coarsely.
    pub fn to_weights(&self, names: &[(String, bool)]) -> Weights {
        let mut weights = Weights::default();
        for Parameter { id, columns, values } in &self.0 {
            weights.insert(&names[*id].0, *columns, values, names[*id].1);
        }
        weights
    }
}
