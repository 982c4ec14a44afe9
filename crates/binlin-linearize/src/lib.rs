//! Orders the words of a dependency tree from pairwise scores.
//!
//! Each family, a head with its children, is ordered on its own, and each child then stands for its
//! whole subtree (Algorithm 1 of BinLin). The words' [`Placement`](binlin_core::Placement)s are hard
//! constraints under every [`Search`]. A closure is enough for a [`Scorer`]:
//!
//! ```
//! use binlin_core::build::{noun, pronoun, verb};
//! use binlin_linearize::{Search, linearize};
//!
//! let tree = verb("like").object(noun("tea")).subject(pronoun("I")).build()?;
//! let slot = |word: usize| match tree.word(word).relation.as_str() {
//!     "nsubj" => 0.0,
//!     "root" => 1.0,
//!     _ => 2.0,
//! };
//! let order = linearize(&tree, &|a, b| slot(b) - slot(a), Search::Best);
//! let lemmas: Vec<_> = order.iter().map(|&word| tree.word(word).lemma.as_str()).collect();
//! assert_eq!(lemmas, ["I", "like", "tea"]);
//! # Ok::<(), binlin_core::TreeError>(())
//! ```

mod beam;
mod costs;
mod easy_first;
mod exact;
mod family;
mod insertion;
mod n_best;
mod scorer;
mod traverse;
mod votes;

pub use binlin_core::stage::Search;
pub use family::{FamilyOrder, MAX_SEARCHED, order_family};
pub use n_best::n_best;
pub use scorer::Scorer;
pub use traverse::linearize;
