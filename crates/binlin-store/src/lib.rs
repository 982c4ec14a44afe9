//! The model file: a container of named sections, with a format version and a checksum.
//!
//! Each stage writes its own section with an [`Encoder`] and reads it with a [`Decoder`], field by
//! field, so a file depends neither on Rust names nor on a tensor library's format.
//!
//! ```
//! use binlin_store::{Container, Encoder};
//!
//! let mut section = Encoder::new();
//! section.put("apple").put(&3u32);
//! let container = Container::from_sections([("fruit", section)]);
//!
//! let reopened = Container::from_bytes(container.as_bytes().to_vec())?;
//! let mut section = reopened.section("fruit")?;
//! assert_eq!(section.get::<(String, u32)>()?, ("apple".to_owned(), 3));
//! # Ok::<(), binlin_store::Error>(())
//! ```

mod atomic;
mod codec;
mod container;
mod error;

pub use atomic::AtomicFile;
pub use codec::{Decode, Decoder, Encode, Encoder};
pub use container::{Container, FORMAT_VERSION};
pub use error::Error;
