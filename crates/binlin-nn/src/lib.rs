#![doc = include_str!("../README.md")]

mod backend;
mod bags;
mod error;

mod layers;
mod noise;
#[doc(hidden)]
pub mod ops;
mod recurrent;
mod sums;
#[cfg(feature = "train")]
mod training;
mod tree_encoder;
mod vocabulary;
mod weights;

pub use backend::{Backend, Compute};
#[doc(hidden)]
pub use bags::Bags;
pub use error::Error;
#[doc(hidden)]
pub use layers::{Layers, Table};
#[doc(hidden)]
pub use noise::Noise;
#[doc(hidden)]
pub use recurrent::{Bidirectional, Cell, CellKind, State};
#[cfg(feature = "train")]
pub use training::{Checkpoints, Progress, Size, Training};
#[cfg(feature = "train")]
#[doc(hidden)]
pub use training::{Schedule, Task, batches_by_key, fit, shuffled_batches};
#[doc(hidden)]
pub use tree_encoder::{Arcs, TreeEncoder};
#[doc(hidden)]
pub use vocabulary::Vocabulary;
#[doc(hidden)]
pub use weights::Weights;
