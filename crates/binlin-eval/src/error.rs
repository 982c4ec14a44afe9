/// Why something could not be scored. Sentences are counted from 1.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There are no sentences.
    #[error("there are no sentences to score; give at least one")]
    Empty,
    /// The outputs and the references cannot be paired.
    #[error(
        "the number of output lines ({outputs}) differs from the number of references ({references}); \
         give one line for each, empty if it has no output"
    )]
    CountMismatch {
        /// The number of outputs.
        outputs: usize,
        /// The number of references.
        references: usize,
    },
    /// A field of a trial does not have one entry for each gold word.
    #[error("sentence {sentence}: `{field}` has length {found}, but the gold tree has length {words}")]
    WrongLength {
        /// The number of the trial.
        sentence: usize,
        /// The name of the field.
        field: &'static str,
        /// Its length.
        found: usize,
        /// The number of gold words.
        words: usize,
    },
    /// A trial's order repeats a word, or names one that does not exist.
    #[error("sentence {sentence}: `order` must name each gold word exactly once")]
    NotAPermutation {
        /// The number of the trial.
        sentence: usize,
    },
}
