//! The tree of one sentence while it is made, and what becomes of the notes on its words.

use binlin_core::{Placement, Tree, TreeError, Upos, Word};
use binlin_grammar::Grammar;
use binlin_grammar::engine::structure::{self, FRAGMENT, OWNER, Refusal};

use super::Lowered;
use crate::error::join;
use crate::{Error, ErrorKind};

/// The lemma of a word that the language's rules must supply.
pub(super) const BLANK: &str = "□";

/// Groups of dependents that keep their order. Each side of a noun has its own run of adjectives.
pub(super) const FRONTED: u32 = 1;
pub(super) const MODIFIERS: u32 = 2;
pub(super) const ADJECTIVES: u32 = 3;
/// A tree in a plan numbers its groups from 0, so ours lie beyond those.
const FIRST_GROUP: u32 = 1_000;

/// Where a word goes, and the number of the phrase that it belongs to.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Place {
    pub head: Option<usize>,
    pub relation: &'static str,
    pub phrase: Option<usize>,
}

#[derive(Debug)]
struct Phrase {
    parent: Option<usize>,
    key: String,
    id: Option<String>,
    /// Whether it is an item of a list.
    is_item: bool,
}

#[derive(Debug, Default)]
pub(super) struct Draft {
    words: Vec<Word>,
    phrases: Vec<Phrase>,
    pub is_fragment: bool,
}

/// One word of a draft, to describe it.
pub(super) struct Entry<'a> {
    word: &'a mut Word,
    pub index: usize,
}

impl Entry<'_> {
    pub fn note(&mut self, name: &str, value: &str) -> &mut Self {
        self.word.notes.set(name, Some(value));
        self
    }

    pub fn note_some(&mut self, name: &str, value: Option<&str>) -> &mut Self {
        value.into_iter().fold(self, |entry, value| entry.note(name, value))
    }

    pub fn note_if(&mut self, name: &str, holds: bool) -> &mut Self {
        self.note_some(name, holds.then_some("yes"))
    }

    pub fn feature(&mut self, name: &str, value: &str) -> &mut Self {
        self.word.features.set(name, value);
        self
    }

    pub fn feature_some(&mut self, name: &str, value: Option<&str>) -> &mut Self {
        value.into_iter().fold(self, |entry, value| entry.feature(name, value))
    }

    pub fn verbatim(&mut self) -> &mut Self {
        self.word.verbatim = true;
        self
    }

    pub fn in_order(&mut self, group: u32, order: usize) -> &mut Self {
        self.note("group", &group.to_string()).note("order", &order.to_string())
    }

    /// Puts it after its head, and after the earlier words that were put there.
    pub fn following(&mut self) -> &mut Self {
        self.note("rank", &self.index.to_string())
    }
}

fn owner(word: &Word) -> Option<usize> {
    word.notes.get(OWNER)?.parse().ok()
}

fn placement(word: &Word) -> Placement {
    let (mut placement, note) = (word.placement, |name| word.notes.get(name));
    let number = |name| note(name)?.parse::<i32>().ok();
    placement.rank = number("rank").or(placement.rank);
    placement.side = note("side").and_then(|side| side.parse().ok()).or(placement.side);
    placement.edge = note("edge").and_then(|edge| edge.parse().ok()).or(placement.edge);
    if let Some(order) = number("order") {
        let group = number("group").unwrap_or(0).unsigned_abs() % FIRST_GROUP;
        let is_apart = group == ADJECTIVES && note("side") == Some("before");
        (placement.order, placement.group) = (Some(order), FIRST_GROUP + 2 * group + u32::from(is_apart));
    }
    placement
}

/// Makes a word of each part of a function word such as *in front of*.
fn split_fixed(words: &mut Vec<Word>) {
    for index in 0..words.len() {
        let word = &words[index];
        let is_fixed = word.upos.is_closed_class() || word.upos == Upos::Adv;
        if is_fixed && !word.verbatim && word.upos != Upos::Num && word.notes.get("grafted").is_none() {
            let (lemma, upos, owner) =
                (word.lemma.clone(), word.upos.clone(), word.notes.get(OWNER).map(str::to_owned));
            let mut parts = lemma.split_whitespace();
            parts.next().unwrap_or(&lemma).clone_into(&mut words[index].lemma);
            for (part, rank) in parts.zip(1..) {
                let mut word = Word::new(part, upos.clone()).attached(index, "fixed");
                word.placement.rank = Some(rank);
                word.notes.set(OWNER, owner.as_deref());
                words.push(word);
            }
        }
    }
}

/// What the plan asked for yields where it contradicts what the rules require: first the order, then the rest.
fn placed(mut words: Vec<Word>) -> Result<Tree, TreeError> {
    loop {
        let head = match Tree::new(words.clone()) {
            Err(TreeError::Contradiction { word, .. }) => [Some(word), words[word].head],
            outcome => return outcome,
        };
        let mut family: Vec<_> =
            words.iter_mut().filter(|word| word.head.is_some() && head.contains(&word.head)).collect();
        if family.iter().any(|word| word.placement.order.is_some()) {
            family.iter_mut().for_each(|word| word.placement.order = None);
        } else {
            family.iter_mut().for_each(|word| word.placement = Placement::default());
        }
    }
}

impl Draft {
    /// Begins a phrase, and returns its number.
    pub fn open(&mut self, parent: Option<usize>, key: &str, id: Option<&str>, is_item: bool) -> usize {
        self.phrases.push(Phrase { parent, key: key.to_owned(), id: id.map(str::to_owned), is_item });
        self.phrases.len() - 1
    }

    fn lineage(&self, phrase: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(phrase, |&phrase| self.phrases[phrase].parent)
    }

    pub fn path(&self, phrase: Option<usize>, key: &str) -> String {
        self.lineage(phrase).fold(key.to_owned(), |path, phrase| join(&self.phrases[phrase].key, &path))
    }

    pub fn word(&mut self, index: usize) -> Entry<'_> {
        Entry { word: &mut self.words[index], index }
    }

    pub fn push(&mut self, lemma: &str, upos: Upos, place: Place) -> Entry<'_> {
        let mut word = Word::new(lemma, upos);
        (word.head, word.relation) = (place.head, place.relation.into());
        word.notes.set(OWNER, place.phrase.map(|phrase| phrase.to_string()).as_deref());
        self.words.push(word);
        self.word(self.words.len() - 1)
    }

    /// Adds a word to the phrase of its head.
    pub fn add(&mut self, head: usize, relation: &'static str, role: &str, lemma: &str, upos: Upos) -> Entry<'_> {
        let mut entry = self.push(lemma, upos, Place { head: Some(head), relation, phrase: owner(&self.words[head]) });
        entry.note("role", role);
        entry
    }

    /// Adds a tree as it is, and returns its root.
    pub fn graft(&mut self, tree: Tree, place: Place) -> usize {
        let (start, root) = (self.words.len(), tree.root());
        let mut phrases = vec![place.phrase; tree.len()];
        for index in tree.top_down() {
            let word = tree.word(index);
            phrases[index] = word.head.map_or(place.phrase, |head| phrases[head]);
            if word.id.is_some() {
                phrases[index] = Some(self.open(phrases[index], "", word.id.as_deref(), false));
            }
        }
        for (mut word, phrase) in tree.into_words().into_iter().zip(phrases) {
            match word.head {
                Some(head) => word.head = Some(start + head),
                None => (word.head, word.relation) = (place.head, place.relation.into()),
            }
            word.notes.set(OWNER, phrase.map(|phrase| phrase.to_string()).as_deref());
            word.notes.set("grafted", Some("yes"));
            self.words.push(word);
        }
        start + root
    }

    fn refusal(&self, refusal: Refusal, grammar: &Grammar) -> Error {
        match refusal {
            Refusal::Tree(cause) => Error::new(ErrorKind::Limit, self.path(Some(0), ""), cause.to_string()),
            Refusal::Key { owner, key, rule } => {
                // The first item of a list bears the note, but it is the list that has the key.
                let has_key = |&phrase: &usize| key != "front" || !self.phrases[phrase].is_item;
                let path = self.path(self.lineage(owner.and_then(|owner| owner.parse().ok())).find(has_key), &key);
                let (language, reason) = (grammar.language(), grammar.rules()[rule].comment());
                Error::new(ErrorKind::Unsayable, path, format!("`{language}` cannot say this. {reason}"))
            }
        }
    }

    /// This is the one note that the rules of later phases see too.
    fn mark(&self, word: &mut Word) {
        word.notes.set(FRAGMENT, self.is_fragment.then_some("yes"));
    }

    fn rewritten(&mut self, grammar: &Grammar) -> Result<Vec<Word>, Refusal> {
        let mut words = std::mem::take(&mut self.words);
        words.iter_mut().for_each(|word| self.mark(word));
        let mut words = grammar.restructure(Tree::new(words).map_err(Refusal::Tree)?)?.into_words();
        let is_silent = |word: &Word| word.notes.get("silent").is_some() && word.head.is_some();
        // A rule may have given a silent word dependents, and they go with it.
        let is_gone =
            |&index: &usize| std::iter::successors(Some(&words[index]), |word| Some(&words[word.head?])).any(is_silent);
        let gone = (0..words.len()).filter(is_gone).collect();
        words = structure::remove(words, gone);
        split_fixed(&mut words);
        Ok(words)
    }

    pub fn finish(mut self, grammar: &Grammar) -> Result<Lowered, Error> {
        let mut words = self.rewritten(grammar).map_err(|refusal| self.refusal(refusal, grammar))?;
        let mut members = vec![Vec::new(); self.phrases.len()];
        let given = (0..words.len()).filter(|&index| words[index].notes.get("grafted").is_some()).collect();
        for (index, word) in words.iter_mut().enumerate() {
            if word.lemma == BLANK && !word.verbatim {
                let problem = format!("the grammar of `{}` has no word for this; say it otherwise", grammar.language());
                return Err(Error::new(ErrorKind::Unsayable, self.path(owner(word), ""), problem));
            }
            self.lineage(owner(word)).for_each(|phrase| members[phrase].push(index));
            word.verbatim |= word.notes.get("verbatim").is_some();
            word.placement = if word.head.is_some() { placement(word) } else { Placement::default() };
            word.notes.clear();
            self.mark(word);
        }
        let tree = placed(words).map_err(|cause| self.refusal(Refusal::Tree(cause), grammar))?;
        let named = self.phrases.into_iter().zip(members).filter_map(|(phrase, words)| Some((phrase.id?, words)));
        Ok(Lowered { tree, phrases: named.collect(), given })
    }
}
