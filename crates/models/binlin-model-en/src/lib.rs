//! The pretrained English model of binlin, trained on the Universal Dependencies English Web
//! Treebank and, like it, under CC BY-SA 4.0. Use it through the `binlin` crate's `en` feature.

/// The model file.
pub static MODEL: &[u8] = include_bytes!("../en.binlin");
