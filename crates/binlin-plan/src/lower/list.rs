//! A list: the later items depend on the first, each with its comma or its conjunction.

use binlin_core::Upos;

use super::clause::subject_key;
use super::draft::{BLANK, Place};
use super::{Context, Lowerer};
use crate::Error;
use crate::part::Part;

impl<'p> Lowerer<'_, 'p> {
    pub(super) fn list(&mut self, list: Part<'p>, context: Context<'p>) -> Result<usize, Error> {
        if let Some(pronoun) = self.later_mention(list, context) {
            return Ok(pronoun);
        }
        let (conjunction, _) = list.head();
        let mut items: Vec<_> = list.parts(conjunction).collect();
        // One other takes as much room as its name.
        let limit = list.whole("limit").and_then(|limit| usize::try_from(limit).ok());
        let others = limit.map(|limit| items.len().saturating_sub(limit)).filter(|&others| others > 1);
        items.truncate(items.len() - others.unwrap_or(0));

        let mut inner = Context { list: Some(list), ..context };
        let first = self.phrase(items[0], &format!("{conjunction}[0]"), inner)?;
        inner.place = Place { head: Some(first), relation: "conj", ..context.place };
        inner.is_conjunct = true;
        let count = items.len() + usize::from(others.is_some());
        for index in 1..count {
            let earlier = items[index - 1];
            inner.understood = match earlier.text("gap") == Some(subject_key(earlier)) {
                true => context.antecedent,
                false => earlier.part(subject_key(earlier)).or(inner.understood),
            };
            let item = match items.get(index) {
                Some(&item) => self.phrase(item, &format!("{conjunction}[{index}]"), inner)?,
                None => self.others(others.unwrap_or(0), inner)?,
            };
            self.draft.word(item).following();
            let place = |relation| Place { head: Some(item), relation, ..context.place };
            if index + 1 < count {
                self.draft.push(",", Upos::Punct, place("punct")).note("role", "comma").note("edge", "first");
            } else {
                let mut word = self.draft.push(BLANK, Upos::Cconj, place("cc"));
                word.note("kind", "list").note("conjunction", conjunction).note("edge", "first");
                word.note_if("serial_comma", count > 2 && self.lowering.oxford_comma);
            }
        }
        self.mention(list);
        Ok(first)
    }

    /// The last item of a list that was cut.
    fn others(&mut self, count: usize, context: Context<'p>) -> Result<usize, Error> {
        let noun = self.draft.push(BLANK, Upos::Noun, context.place).index;
        let mut word = self.draft.word(noun);
        word.note("kind", "others").note("role", "conjunct").note("shares", context.role);
        word.feature_some("Case", context.list.and_then(|list| list.text("case")));
        self.count(noun, &count.to_string(), false, context)?;
        Ok(noun)
    }
}
