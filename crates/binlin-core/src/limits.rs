//! Sizes beyond which input is refused. Real treebanks reach 523 words and 39 children.

/// Most words in one sentence.
pub const MAX_WORDS: usize = 10_000;
/// Most children of one head.
pub const MAX_CHILDREN: usize = 1_000;
/// Deepest nesting of a JSON tree.
pub const MAX_JSON_DEPTH: usize = 60;
/// Most bytes in one line of input.
pub const MAX_LINE_BYTES: usize = 1 << 20;
