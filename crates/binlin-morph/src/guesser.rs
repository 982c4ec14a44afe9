use binlin_core::Word;
use binlin_core::stage::StageError;

/// Makes a form from one word alone. Lemmas and forms are in lower case.
pub(crate) trait Guesser: Send + Sync {
    fn guess(&self, words: &[Word]) -> Result<Vec<String>, StageError>;
}
