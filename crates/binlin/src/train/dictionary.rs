use super::Paradigms;
use crate::Result;
use crate::conllu::{Input, read_forms};

/// Aligning a lemma with its form takes cubic time.
const MAX_WORD_BYTES: usize = 200;

/// Reads a dictionary: a lemma, a part of speech, features and a form on each line, with tabs between.
pub fn read_dictionary(input: Input) -> Result<Paradigms> {
    let mut paradigms = Paradigms::new();
    read_forms(input, |lemma, upos, features, form| match form {
        "" => Err("the row has no form; a dictionary has a lemma, a part of speech, features and a form".to_owned()),
        _ if lemma.len().max(form.len()) > MAX_WORD_BYTES => {
            Err(format!("a word has over {MAX_WORD_BYTES} bytes; remove the row"))
        }
        _ => {
            paradigms.insert(lemma, upos, features, form);
            Ok(())
        }
    })?;
    Ok(paradigms)
}
