//! Whole files of training data and of references.

use binlin_core::{GoldSentence, Reference};

use crate::gold::{no_lemmas, surface_layout};
use crate::layout::Layout;
use crate::{Column, Error, Input, Reader, Row, Sentence, Warning, split};

/// Reads a whole treebank, and stops at its first bad sentence.
///
/// It is refused if most of its words, punctuation and symbols aside, have no form or no lemma.
pub fn read_gold(input: Input) -> Result<(Vec<GoldSentence>, Vec<Warning>), Error> {
    let mut reader = Reader::new(input);
    let (mut sentence, mut treebank) = (Sentence::new(), Vec::new());
    let mut coverage = Coverage::default();
    while reader.read_annotated(&mut sentence)? {
        let layout = surface_layout(&sentence)?;
        coverage.add(&sentence, layout);
        let gold = sentence.gold(layout)?;
        reader.warn_of_unknown_relations(gold.tree(), sentence.line());
        treebank.push(gold);
    }
    coverage.require_most_forms()?;
    coverage.require_a_lemma()?;
    coverage.require_most_lemmas()?;
    Ok((treebank, reader.take_warnings()))
}

/// Reads one reference per sentence. It needs no trees, and keeps the file's own spelling.
///
/// [`Reference::Text`] needs only `# text` comments, so it also reads the shared tasks' reference
/// and output files. For [`Reference::Lemmas`], a lemma that is `_` falls back to the form.
///
/// A file that begins with neither a comment nor a row is plain text. Whatever `kind` is, each of
/// its lines is a reference, except the blank ones at its end.
pub fn read_references(mut input: Input, kind: Reference) -> Result<Vec<String>, Error> {
    if let Some(blank_lines) = plain_text_start(&mut input)? {
        let mut lines = [vec![String::new(); blank_lines], input.lines()?].concat();
        while lines.pop_if(|line| line.trim().is_empty()).is_some() {}
        return Ok(lines);
    }
    let mut reader = Reader::new(input);
    let (mut sentence, mut references) = (Sentence::new(), Vec::new());
    let mut coverage = Coverage::default();
    let mut is_all_shuffled = true;
    while reader.read_annotated(&mut sentence)? {
        if kind == Reference::Text {
            let lacking = "the sentence has no `# text = ` comment; score against tokens or words instead";
            references
                .push(sentence.comment("text").ok_or_else(|| sentence.blame(Error::missing(lacking)))?.to_owned());
            continue;
        }
        if sentence.word_count() == 0 {
            let lacking =
                format!("the sentence has only comments, and no {kind}; score against text, or use the treebank");
            return Err(sentence.blame(Error::missing(lacking)));
        }
        let layout = surface_layout(&sentence)?;
        coverage.add(&sentence, layout);
        is_all_shuffled &= sentence.looks_shuffled();
        references.push(sentence.reference(layout, kind)?);
    }
    coverage.require_most_forms()?;
    if kind == Reference::Lemmas || is_all_shuffled {
        coverage.require_a_lemma()?;
    }
    Ok(references)
}

/// Consumes the blank lines at the start, and gives their number if plain text follows.
fn plain_text_start(input: &mut Input) -> Result<Option<usize>, Error> {
    while let Some(line) = input.next_line()? {
        let (text, blank_lines) = (line.text.trim(), line.number - 1);
        if text.is_empty() {
            continue;
        }
        let is_row = text.contains('\t') || split::repair(text, &Sentence::new()).is_some_and(|_| text.contains('_'));
        let is_plain = !is_row && !text.starts_with(['#', '{']) && !text.starts_with("[{") && text != "[";
        input.unread_line();
        return Ok(is_plain.then_some(blank_lines));
    }
    Ok(None)
}

/// How many words of a file lack their form or their lemma. A few may, but not most.
#[derive(Default)]
struct Coverage {
    /// Punctuation and symbols are not counted: files that withhold their words often keep those.
    words: usize,
    forms: Gaps,
    lemmas: Gaps,
    has_a_lemma: bool,
    /// The refusal if no lemma turns up.
    without_lemmas: Option<Error>,
}

#[derive(Default)]
struct Gaps {
    count: usize,
    /// Holds the place of the first.
    first: Option<Error>,
}

impl Coverage {
    fn add(&mut self, sentence: &Sentence, layout: Layout) {
        self.has_a_lemma |= !sentence.lacks(layout.lemma_column());
        self.without_lemmas.get_or_insert_with(|| no_lemmas(sentence));
        for row in sentence.words().filter(|row| !row.is_mark()) {
            self.words += 1;
            self.forms.add(row, layout.form_column());
            self.lemmas.add(row, layout.lemma_column());
        }
    }

    fn require_a_lemma(&self) -> Result<(), Error> {
        self.without_lemmas.clone().filter(|_| !self.has_a_lemma).map_or(Ok(()), Err)
    }

    fn require_most_forms(&self) -> Result<(), Error> {
        let remedy = "the text is withheld, so restore the words as the treebank's README describes";
        self.forms.require_few(self.words, "form", remedy)
    }

    fn require_most_lemmas(&self) -> Result<(), Error> {
        self.lemmas.require_few(self.words, "lemma", "use a treebank with lemmas, or run a lemmatizer on this one")
    }
}

impl Gaps {
    fn add(&mut self, row: Row<'_>, column: Column) {
        if row.field(column) == "_" {
            self.count += 1;
            self.first.get_or_insert_with(|| row.blame(Error::missing("")));
        }
    }

    fn require_few(&self, words: usize, what: &str, remedy: &str) -> Result<(), Error> {
        let Some(first) = self.first.clone().filter(|_| 2 * self.count > words) else { return Ok(()) };
        Err(first
            .saying(format!("{} of {words} words have `_` for their {what}, this one first; {remedy}", self.count)))
    }
}
