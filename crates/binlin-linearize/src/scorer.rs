use binlin_core::Precedence;

/// Says how well words fit in an order. All arguments are word indices, within the family of `head`.
///
/// A closure `|a, b| -> f32` is a scorer with only [`precedes`](Self::precedes).
pub trait Scorer {
    /// The log-odds that `a` comes somewhere before `b`.
    fn precedes(&self, head: usize, a: usize, b: usize) -> f32;

    /// The score for `after` coming right after `before`, where `None` is the edge of the family.
    /// Only the search for the best order asks.
    fn adjacent(&self, _head: usize, _before: Option<usize>, _after: Option<usize>) -> f32 {
        0.0
    }

    /// Hard constraints that take the place of the tree's own on this family. They must include those.
    #[doc(hidden)]
    fn precedence(&self, _head: usize) -> Option<Precedence> {
        None
    }
}

impl<F: Fn(usize, usize) -> f32> Scorer for F {
    fn precedes(&self, _head: usize, a: usize, b: usize) -> f32 {
        self(a, b)
    }
}
