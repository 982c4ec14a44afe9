//! From a sentence to a tree, and back.

use binlin_core::{Features, FeaturesError, Relation, Tree, TreeError, Word};

use crate::error::quoted;
use crate::layout::{Layout, ORIGINAL_ID, RANK};
use crate::row::parse_number;
use crate::{Column, Error, ErrorKind, Id, Row, Sentence};

impl Sentence {
    /// The realizer's input: the words in file order, without ranges, empty nodes or forms.
    ///
    /// A lemma that is `_` falls back to the form, which also covers the shared tasks' T1 files.
    /// A sentence with `original_id` is SR'19 training data, with its lemma in column 2. `lin`
    /// becomes the word's rank. Deep-track (T2) input and withheld text are refused.
    pub fn to_tree(&self) -> Result<Tree, Error> {
        let words = self.tree_words(Layout::of(self)?)?;
        Tree::new(words).map_err(|cause| self.blame_word(&cause))
    }

    /// A tree as realizer input: FORM, DEPS and MISC are `_`, and ranks are `lin=` features.
    ///
    /// Other placements, `verbatim` and word ids have no column, and are left out.
    pub fn from_tree(tree: &Tree) -> Self {
        Self::from_words(tree, |word| ["_".to_owned(), word.lemma.clone(), word.relation.to_string()])
    }

    /// `texts` gives a word's FORM, LEMMA and DEPREL.
    pub(crate) fn from_words(tree: &Tree, texts: impl Fn(&Word) -> [String; 3]) -> Self {
        let mut sentence = Self::new();
        for (number, word) in (1..).zip(tree.words()) {
            let rank = word.placement.rank.map(|rank| format!("{RANK}={rank:+}"));
            let features = word.features.items().chain(rank.as_deref()).collect::<Vec<_>>().join("|");
            let (id, head) = (number.to_string(), word.head.map_or(0, |head| head + 1).to_string());
            let ([form, lemma, relation], upos, xpos) = (texts(word), word.upos.as_str(), word.xpos.as_deref());
            let fields = [&id, &form, &lemma, upos, xpos.unwrap_or("_"), &features, &head, &relation, "_", "_"];
            // Tags are free text, which must not break the row.
            let fields =
                fields.map(|field| if field.is_empty() { "_".into() } else { field.replace(['\t', '\n', '\r'], "_") });
            sentence.append_fields(Id::Word(number), 0, &fields.each_ref().map(String::as_str));
        }
        sentence
    }

    pub(crate) fn tree_words(&self, layout: Layout) -> Result<Vec<Word>, Error> {
        for column in [Column::Upos, Column::Head, Column::Deprel] {
            if self.position(column).is_none() {
                let message = format!("`global.columns` has no {column} column, which a tree needs; add it");
                return Err(self.blame(Error::missing(message)));
            }
        }
        let mut words = Vec::with_capacity(self.word_count());
        for row in self.words() {
            words.push(word(row, layout).map_err(|error| row.blame(error))?);
        }
        match self.words().next() {
            Some(first) if self.lacks(Column::Upos) => {
                Err(first
                    .blame(Error::missing("UPOS is `_` for every word, expected parts of speech; run a tagger first")))
            }
            _ => Ok(words),
        }
    }

    pub(crate) fn blame_word(&self, cause: &TreeError) -> Error {
        let error = Error::from_tree(cause);
        match cause.word().and_then(|index| self.words().nth(index)) {
            Some(row) => row.blame(error),
            None => self.blame(error),
        }
    }
}

fn word(row: Row<'_>, layout: Layout) -> Result<Word, Error> {
    let mut word = Word::new(layout.lemma(row), row.field(Column::Upos));
    word.xpos = Some(row.field(Column::Xpos)).filter(|&xpos| xpos != "_").map(str::to_owned);
    word.head = head(row)?;
    word.relation = match (word.head, row.field(Column::Deprel)) {
        (None, _) => Relation::Root,
        (Some(_), "_") => {
            return Err(Error::missing("DEPREL is `_`, expected a relation; run a dependency parser first"));
        }
        (Some(_), relation) => relation.into(),
    };

    let column = row.field(Column::Feats);
    let is_bookkeeping = |item: &str| matches!(item.split_once('='), Some((RANK | ORIGINAL_ID, _)));
    if !column.split('|').any(is_bookkeeping) {
        word.features = features(column)?;
        return Ok(word);
    }
    let morphology: Vec<_> = column.split('|').filter(|&item| item != "_" && !is_bookkeeping(item)).collect();
    word.features = features(&morphology.join("|"))?;
    if let Some(rank) = row.feature(RANK) {
        let malformed = |_| Error::format(format!("`{RANK}` is {}, expected a rank such as +1 or -2", quoted(rank)));
        word.placement.rank = Some(rank.parse().map_err(malformed)?);
    }
    Ok(word)
}

fn features(column: &str) -> Result<Features, Error> {
    let features = Features::from_column(column);
    // Only a column that has lost something can have had a name twice.
    if column != "_"
        && features.as_str().len() < column.len()
        && let Err(FeaturesError::Conflict(name)) = column.parse::<Features>()
    {
        return Err(Error::format(format!(
            "the feature {} has two values; keep one, or join them with a comma",
            quoted(&name)
        )));
    }
    Ok(features)
}

fn head(row: Row<'_>) -> Result<Option<usize>, Error> {
    let field = row.field(Column::Head);
    let expected = "expected the ID of a word, or 0 for the root";
    match parse_number(field) {
        Some(0) => Ok(None),
        Some(head) if row.id() != Id::Word(head) => Ok(Some(head as usize - 1)),
        Some(_) if row.is_self_headed_root() => Ok(None),
        Some(head) => {
            Err(Error::new(ErrorKind::Tree, format!("word {head} is its own head, which is a cycle; {expected}")))
        }
        None if field == "_" => Err(Error::missing(format!(
            "HEAD is `_`, {expected}; the word is unparsed, so run a dependency parser first"
        ))),
        None => Err(Error::format(format!("HEAD is {}, {expected}; check the order of the columns", quoted(field)))),
    }
}
