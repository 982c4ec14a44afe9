use crate::Backend;

/// Why a network cannot be loaded, run or trained.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum Error {
    /// The backend's cargo feature is off.
    #[error("the {0} backend is not compiled in; build with `--features {0}`, or use the flex backend")]
    NotCompiled(Backend),
    /// wgpu has no adapter.
    #[error("wgpu found no GPU adapter ({0}); install a Vulkan, Metal or DirectX 12 driver, or use the flex backend")]
    NoAdapter(String),
    /// wgpu has only a software adapter, which was not allowed.
    #[error(
        "wgpu found only the software adapter `{0}`, which is far slower than the flex backend; use flex, or allow it \
         (BINLIN_SOFTWARE_GPU=1 for the program, `with_software_gpu` in the library)"
    )]
    SoftwareAdapter(String),
    /// A result could not be read from the device.
    #[error("the backend failed: {0}; try the flex backend")]
    Device(String),
    /// A stored tensor is absent or has the wrong shape.
    #[error("the model has no tensor `{name}` of {rows} by {columns}; copy or train it again")]
    Tensor { name: String, rows: usize, columns: usize },
    /// The loss stopped being a number.
    #[error("training of the {stage} diverged in epoch {epoch}; try another seed")]
    Diverged { stage: &'static str, epoch: usize },
    /// A sentence is longer than the model can take.
    #[error("the sentence has {words} words, but this model takes at most {limit}; use another orderer")]
    TooLong { words: usize, limit: usize },
    /// The model file is at fault.
    #[error(transparent)]
    Store(#[from] binlin_store::Error),
}
