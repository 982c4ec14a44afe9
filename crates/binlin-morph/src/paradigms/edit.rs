use binlin_store::stored_fields;

/// How a form differs from its lemma: something put in front, and one ending replaced by another.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edit {
    pub prefix: String,
    pub strip: String,
    pub append: String,
}

stored_fields!(Edit { prefix, strip, append });

const MAX_PREFIX_LETTERS: usize = 4;

impl Edit {
    pub fn between(lemma: &str, form: &str) -> Self {
        let shared = |start: usize| {
            let same = lemma.chars().zip(form[start..].chars()).take_while(|(a, b)| a == b);
            same.map(|(letter, _)| letter.len_utf8()).sum::<usize>()
        };
        let starts = form.char_indices().map(|(start, _)| start).take(MAX_PREFIX_LETTERS + 1);
        let start = starts.fold(0, |best, start| if shared(start) > shared(best).max(1) { start } else { best });
        let stem = shared(start);
        Self {
            prefix: form[..start].to_owned(),
            strip: lemma[stem..].to_owned(),
            append: form[start + stem..].to_owned(),
        }
    }

    pub fn apply(&self, lemma: &str) -> Option<String> {
        let form = [&self.prefix, lemma.strip_suffix(&self.strip)?, &self.append].concat();
        (!form.is_empty()).then_some(form)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_carries_over_to_another_lemma() {
        assert_eq!(Edit::between("carry", "carries").apply("marry").as_deref(), Some("marries"));
        assert_eq!(Edit::between("werken", "gewerkt").apply("danken").as_deref(), Some("gedankt"));
        assert_eq!(Edit::between("carry", "carries").apply("walk"), None);
    }
}
