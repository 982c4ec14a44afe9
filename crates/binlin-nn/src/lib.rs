//! What the Burn models of binlin share: backends, stored weights, vocabularies, the tree encoder,
//! recurrent layers and, behind the `train` feature, the training loop.
//!
//! This crate exposes Burn types, so it changes when Burn does. Applications should use `binlin`.
//!
//! ```
//! use binlin_nn::{Backend, Compute, Layers};
//!
//! let compute = Compute::open(Backend::Flex, false)?;
//! let layer = Layers::random(&compute, 1).linear("output", 4, 2)?;
//! assert_eq!(layer.forward(compute.matrix(vec![1.0; 12], 4)).dims(), [3, 2]);
//! # Ok::<(), binlin_nn::Error>(())
//! ```

mod backend;
mod bags;
mod error;

mod layers;
mod noise;
pub mod ops;
mod recurrent;
#[cfg(feature = "train")]
mod training;
mod tree_encoder;
mod vocabulary;
mod weights;

pub use backend::{Backend, Compute};
pub use bags::Bags;
pub use error::Error;
pub use layers::{Layers, Table};
pub use noise::Noise;
pub use recurrent::{Bidirectional, Cell, CellKind, State};
#[cfg(feature = "train")]
pub use training::{Checkpoints, Progress, Schedule, Size, Task, Training, batches_by_key, fit, shuffled_batches};
pub use tree_encoder::{Arcs, TreeEncoder};
pub use vocabulary::Vocabulary;
pub use weights::Weights;
