#![doc = include_str!("../README.md")]

/// The model file.
pub static MODEL: &[u8] = include_bytes!("../de.binlin");
