//! The commands of `plan.rules` that add, move and remove words.

use std::borrow::Cow;

use binlin_core::stage::Style;
use binlin_core::{Relation, Tree, TreeError, Word};

use super::command::{Change, Command, NewWord};
use super::matcher::{self, Match};
use super::pattern::Attribute;
use super::{Phase, Sentence};
use crate::Grammar;

/// The note that names the part of the plan that a word belongs to. No rule can write it.
pub const OWNER: &str = "#";

/// The note on each word of a plan that is no clause. Rules of every phase see it.
pub const FRAGMENT: &str = "fragment";
/// The note on each word when the caller asks for contractions. Rules of every phase after `plan.rules` see it.
pub const CONTRACTIONS: &str = "contractions";

/// The notes that lowering sets or reads. docs/plan-rules.md explains them.
pub const NOTES: [&str; 38] = [
    "animate",
    "article",
    "ask",
    "class",
    "clause",
    "conjunction",
    "degree",
    "edge",
    "exclaim",
    "front",
    "gapped",
    "grafted",
    "group",
    "infinitive",
    "kind",
    "modal",
    "mood",
    "negated",
    "negative",
    "order",
    "own",
    "passive",
    "perfect",
    "polite",
    "progressive",
    "pronoun",
    "question",
    "rank",
    "reflexive",
    "role",
    "serial_comma",
    "shares",
    "side",
    "silent",
    "state",
    "tense",
    "verbatim",
    "words",
];

/// These belong to a clause as a whole, so they follow its highest verb.
const OF_THE_CLAUSE: [&str; 7] = ["nsubj", "csubj", "mark", "cc", "conj", "punct", "advcl"];

#[derive(Debug)]
pub enum Refusal {
    /// A rule refused this key of the plan, in the part with this number.
    Key {
        owner: Option<String>,
        key: String,
        rule: usize,
    },
    Tree(TreeError),
}

enum Edit<'a> {
    Below(Word, &'a Relation),
    Above(Word, &'a Relation),
    Raise(&'a Relation),
    MoveTo(usize),
    Remove,
}

fn is_below(words: &[Word], word: usize, top: usize) -> bool {
    std::iter::successors(Some(word), |&word| words[word].head).any(|word| word == top)
}

/// `upper` takes the place of `lower`, with its notes and those of its dependents that `follows` picks.
fn replace(words: &mut [Word], [upper, lower]: [usize; 2], relation: &Relation, follows: impl Fn(&Word) -> bool) {
    (words[upper].head, words[upper].relation) = (words[lower].head, words[lower].relation.clone());
    for word in words.iter_mut().filter(|word| word.head == Some(lower) && follows(word)) {
        word.head = Some(upper);
    }
    (words[lower].head, words[lower].relation) = (Some(upper), relation.clone());
    let notes = words[lower].notes.clone();
    words[lower].notes.clear();
    words[lower].notes.set(OWNER, notes.get(OWNER));
    words[upper].notes.set("role", None);
    for (name, value) in notes.iter() {
        if words[upper].notes.get(name).is_none() {
            words[upper].notes.set(name, Some(value));
        }
    }
}

fn edited(mut words: Vec<Word>, edits: Vec<(usize, Edit)>, rule: usize) -> Vec<Word> {
    let mut removed = Vec::new();
    for (at, edit) in edits {
        let (new, head) = (words.len(), words[at].head);
        match edit {
            Edit::Below(word, relation) => words.push(word.attached(at, relation.clone())),
            Edit::Above(word, relation) => {
                words.push(word);
                let follows = |word: &Word| {
                    OF_THE_CLAUSE.contains(&word.relation.universal()) || word.notes.get("front").is_some()
                };
                replace(&mut words, [new, at], relation, follows);
            }
            Edit::Raise(relation) => {
                head.into_iter().for_each(|head| replace(&mut words, [at, head], relation, |_| true))
            }
            Edit::MoveTo(target) if !is_below(&words, target, at) => words[at].head = Some(target),
            Edit::Remove if head.is_some() => {
                words.iter_mut().filter(|word| word.head == Some(at)).for_each(|word| word.head = head);
                removed.push(at);
            }
            Edit::MoveTo(_) | Edit::Remove => {}
        }
        words[at].notes.rules.push(rule);
    }
    remove(words, removed)
}

/// Takes out words that have no dependents. Their heads keep the record of the rules that acted on them.
pub fn remove(mut words: Vec<Word>, mut removed: Vec<usize>) -> Vec<Word> {
    removed.sort_unstable();
    removed.dedup();
    for &word in &removed {
        let (rules, head) = (std::mem::take(&mut words[word].notes.rules), words[word].head);
        head.into_iter().for_each(|head| words[head].notes.rules.extend(&rules));
    }
    let renumbered = |head: usize| head - removed.partition_point(|&word| word < head);
    let kept = words.into_iter().enumerate().filter(|(index, _)| removed.binary_search(index).is_err());
    let renumber = |(_, mut word): (usize, Word)| {
        word.head = word.head.map(renumbered);
        word
    };
    kept.map(renumber).collect()
}

impl Sentence<'_> {
    fn new_word(&self, new: &NewWord, anchor: usize, found: &Match, rule: usize) -> Option<Word> {
        let mut word = Word::new(self.value(&new.lemma, found)?, new.upos.clone());
        word.notes.set(OWNER, self.tree.word(anchor).notes.get(OWNER));
        word.notes.rules.push(rule);
        for (attribute, value) in &new.attributes {
            match (attribute, self.value(value, found)) {
                (Attribute::Feature(name), Some(value)) => word.features.set(name, &value),
                (Attribute::Note(name), value) => word.notes.set(name, value.as_deref()),
                _ => {}
            }
        }
        Some(word)
    }
}

impl Grammar {
    /// Applies `plan.rules`. A rule's changes to the shape of the tree are made once it has been through all of it.
    #[doc(hidden)]
    pub fn restructure(&self, tree: Tree) -> Result<Tree, Refusal> {
        let prepared = |tree| {
            let mut sentence = Sentence::new(self, Cow::Owned(tree), Style::Edited);
            sentence.describe(Phase::Plan);
            sentence
        };
        let index = self.index(Phase::Plan);
        let (mut sentence, mut matches) = (prepared(tree), Vec::new());
        let mut words = sentence.tree.top_down();
        for &(number, _, ref needs) in &index.rules {
            if !sentence.columns.may_match(index, needs.clone()) {
                continue;
            }
            let rule = &self.rules()[number];
            let (mut edits, mut done) = (Vec::new(), rustc_hash::FxHashSet::default());
            for &word in &words {
                if sentence.columns.may_start(index, needs.clone(), word) {
                    matcher::find(&sentence, &rule.pattern, word, &mut matches);
                }
                for found in matches.drain(..) {
                    for (place, command) in rule.commands.iter().enumerate() {
                        let Command::Restructure(node, change) = command else {
                            sentence.execute(number, command, &found);
                            continue;
                        };
                        let at = found[*node];
                        let new_word = |new| sentence.new_word(new, at, &found, number);
                        let edit = match change {
                            Change::AddBelow(new) => new_word(new).map(|word| Edit::Below(word, &new.relation)),
                            Change::AddAbove(new) => new_word(new).map(|word| Edit::Above(word, &new.relation)),
                            Change::Raise(relation) => Some(Edit::Raise(relation)),
                            Change::MoveTo(head) => Some(Edit::MoveTo(found[*head])),
                            Change::Remove => Some(Edit::Remove),
                            Change::Refuse(key) => {
                                let owner = sentence.tree.word(at).notes.get(OWNER).map(str::to_owned);
                                return Err(Refusal::Key { owner, key: key.clone(), rule: number });
                            }
                        };
                        edits.extend(edit.filter(|_| done.insert((place, at))).map(|edit| (at, edit)));
                    }
                }
            }
            if !edits.is_empty() {
                let tree = Tree::new(edited(sentence.into_tree().into_words(), edits, number));
                sentence = prepared(tree.map_err(Refusal::Tree)?);
                words = sentence.tree.top_down();
            }
        }
        Ok(sentence.into_tree())
    }
}
