use std::sync::mpsc::Sender;

use binlin_core::{Tree, named_enum, serde_by_name};
use burn::prelude::*;

use crate::Error;

named_enum! {
    /// Where the networks run. A model trained on one backend loads on the others.
    #[derive(Default)]
    pub enum Backend {
        /// The CPU. Always available, and the faster of the two CPU backends.
        #[default]
        Flex = "flex",
        /// The CPU, through `ndarray`. Needs the `ndarray` feature.
        Ndarray = "ndarray",
        /// A GPU. Needs the `wgpu` feature.
        Wgpu = "wgpu",
    }
}

serde_by_name!(Backend);

/// An open backend.
#[derive(Debug, Clone)]
pub struct Compute {
    pub(crate) device: Device,
    batch_words: usize,
    /// Whether it has thousands of threads, as a GPU has.
    pub(crate) is_parallel: bool,
    observer: Option<Sender<Vec<f32>>>,
}

impl Compute {
    /// Opens a backend. wgpu takes a software adapter only with `software_gpu`.
    pub fn open(backend: Backend, software_gpu: bool) -> Result<Self, Error> {
        // A CPU wants tensors that stay in its cache, a GPU wants few and large operations.
        let (device, batch_words) = match backend {
            Backend::Flex => (Device::flex(), 384),
            Backend::Ndarray => (ndarray()?, 384),
            Backend::Wgpu => (wgpu(software_gpu)?, 16_384),
        };
        Ok(Self { device, batch_words, is_parallel: backend == Backend::Wgpu, observer: None })
    }

    /// Sends a copy of every output of a network to `observer`, so that backends can be compared.
    #[must_use]
    #[doc(hidden)]
    pub fn observed(self, observer: Sender<Vec<f32>>) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// The output of a network, row by row.
    #[doc(hidden)]
    pub fn read(&self, output: Tensor<2>) -> Result<Vec<f32>, Error> {
        let values = crate::ops::read(output)?;
        // An observer that has stopped listening is no reason to fail.
        let _ = self.observer.as_ref().map(|observer| observer.send(values.clone()));
        Ok(values)
    }

    /// Splits trees into the batches that suit this backend.
    pub fn batches<'a>(&self, trees: &'a [Tree]) -> impl Iterator<Item = &'a [Tree]> + use<'a> {
        let (limit, mut words) = (self.batch_words, 0);
        trees.split_inclusive(move |tree| {
            words += tree.len();
            let is_full = words >= limit;
            words = if is_full { 0 } else { words };
            is_full
        })
    }

    /// A tensor of row numbers.
    #[doc(hidden)]
    pub fn indices(&self, indices: &[u32]) -> Tensor<1, Int> {
        let indices: Vec<i32> = indices.iter().map(|index| index.cast_signed()).collect();
        let shape = [indices.len()];
        Tensor::from_data(TensorData::new(indices, shape), &self.device)
    }

    /// A matrix from its values, row by row.
    #[doc(hidden)]
    pub fn matrix(&self, values: Vec<f32>, columns: usize) -> Tensor<2> {
        let shape = [values.len() / columns, columns];
        Tensor::from_data(TensorData::new(values, shape), &self.device)
    }

    /// A matrix of zeros.
    #[doc(hidden)]
    pub fn zeros(&self, rows: usize, columns: usize) -> Tensor<2> {
        Tensor::zeros([rows, columns], &self.device)
    }
}

fn ndarray() -> Result<Device, Error> {
    #[cfg(feature = "ndarray")]
    #[allow(deprecated, reason = "users ask for this backend by name")]
    return Ok(Device::ndarray());
    #[cfg(not(feature = "ndarray"))]
    Err(Error::NotCompiled(Backend::Ndarray))
}

#[cfg(feature = "wgpu")]
fn wgpu(software_gpu: bool) -> Result<Device, Error> {
    use burn::tensor::DeviceKind;
    use burn::tensor::wgpu::WgpuInitError;

    let device = match Device::wgpu_options().init() {
        Ok(device) => device,
        // A process has one runtime, and it was started earlier.
        Err(WgpuInitError::Registration { .. }) => Device::wgpu(DeviceKind::DefaultDevice),
        Err(error) => return Err(Error::NoAdapter(error.to_string())),
    };
    match device.identity() {
        Some(adapter) if adapter.physical.is_none() && !software_gpu => Err(Error::SoftwareAdapter(adapter.name)),
        _ => Ok(device),
    }
}

#[cfg(not(feature = "wgpu"))]
fn wgpu(_software_gpu: bool) -> Result<Device, Error> {
    Err(Error::NotCompiled(Backend::Wgpu))
}
