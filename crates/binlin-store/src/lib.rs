#![doc = include_str!("../README.md")]

mod atomic;
mod codec;
mod container;
mod error;

pub use atomic::AtomicFile;
pub use codec::{Decode, Decoder, Encode, Encoder};
pub use container::{Container, FORMAT_VERSION};
pub use error::Error;
