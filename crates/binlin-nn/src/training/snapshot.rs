use binlin_store::stored_fields;
use burn::module::{ModuleMapper, ModuleVisitor, Param};
use burn::prelude::*;

use crate::{Error, Weights, ops};

/// A copy of a network's parameters, or a running average of them.
#[derive(Default)]
pub(super) struct Snapshot {
    parameters: Vec<Parameter>,
}

struct Parameter {
    id: usize,
    columns: usize,
    values: Vec<f32>,
}

stored_fields!(Snapshot { parameters });
stored_fields!(Parameter { id, columns, values });

struct Collector(Vec<Result<Parameter, Error>>);

impl ModuleVisitor for Collector {
    fn visit_float<const D: usize>(&mut self, parameter: &Param<Tensor<D>>) {
        let (id, tensor) = (parameter.id.val() as usize, parameter.val());
        let columns = tensor.dims()[D - 1];
        self.0.push(ops::read(tensor).map(|values| Parameter { id, columns, values }));
    }
}

fn parameters_of(network: &impl Module) -> Result<Vec<Parameter>, Error> {
    let mut collector = Collector(Vec::new());
    network.visit(&mut collector);
    collector.0.into_iter().collect()
}

struct Restorer<'a>(std::slice::Iter<'a, Parameter>);

impl ModuleMapper for Restorer<'_> {
    fn map_float<const D: usize>(&mut self, parameter: Param<Tensor<D>>) -> Param<Tensor<D>> {
        let Some(saved) = self.0.next() else { return parameter };
        let old = parameter.val();
        let values = Tensor::from_data(TensorData::new(saved.values.clone(), old.dims()), &old.device());
        Param::initialized(parameter.id, values.require_grad())
    }
}

impl Snapshot {
    /// Moves each value by `share` of the way to the network's.
    pub fn blend(&mut self, network: &impl Module, share: f32) -> Result<(), Error> {
        let mut current = parameters_of(network)?;
        for (new, old) in current.iter_mut().zip(&self.parameters) {
            new.values.iter_mut().zip(&old.values).for_each(|(new, old)| *new = share * *new + (1.0 - share) * old);
        }
        self.parameters = current;
        Ok(())
    }

    /// Whether this is a snapshot of a network of the same shape.
    pub fn fits(&self, network: &impl Module) -> bool {
        let shape = |parameter: &Parameter| (parameter.id, parameter.columns, parameter.values.len());
        parameters_of(network).is_ok_and(|theirs| theirs.iter().map(shape).eq(self.parameters.iter().map(shape)))
    }

    /// The network, which the snapshot [fits](Self::fits), with these values.
    pub fn restore<N: Module>(&self, network: N) -> N {
        network.map(&mut Restorer(self.parameters.iter()))
    }

    /// `names` has the name of each parameter, by its id, and whether it is stored coarsely.
    pub fn to_weights(&self, names: &[(String, bool)]) -> Weights {
        let mut weights = Weights::default();
        for Parameter { id, columns, values } in &self.parameters {
            weights.insert(&names[*id].0, *columns, values, names[*id].1);
        }
        weights
    }
}
