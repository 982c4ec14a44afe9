//! Makes the deep track's tree of a treebank sentence. Words are dropped and relabelled, but none moves.

use binlin_core::stage::DUMMY;
use binlin_core::{Condition, Detail, Features, Tree, Upos, Word, casing};

const CONVENTIONS: &str = include_str!("conventions.tsv");

/// The kind of clause that each mark shows. The first that a root has counts.
const CLAUSE_TYPES: [(&str, &str); 6] =
    [("..", "Sus"), ("…", "Sus"), (":", "Par"), ("?", "Int"), ("!", "Exc"), (".", "Dec")];

/// An article has no more letters than this. Treebanks give `PronType=Art` to longer determiners too.
const MAX_ARTICLE: usize = 3;

/// A deep tree, with what it was made from.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pruned {
    /// The deep tree. Its words are in the sentence's order, so shuffle them before you give it to another system.
    pub tree: Tree,
    /// For each of its words, the index in the sentence. A dummy subject has none.
    pub sources: Vec<Option<usize>>,
}

/// What the table says of a word: a feature, or `-`.
fn convention(word: &Word) -> Option<&'static str> {
    let lemma = casing::fold(&word.lemma);
    let relation = word.relation.as_str().replace("aux:tense", "aux");
    CONVENTIONS
        .lines()
        .find_map(|row| row.strip_prefix(&relation)?.strip_prefix('\t')?.strip_prefix(&*lemma)?.strip_prefix('\t'))
}

fn has(word: &Word, name: &str, value: &str) -> bool {
    word.features.get(name) == Some(value)
}

fn is_dropped(tree: &Tree, index: usize) -> bool {
    let word = tree.word(index);
    let Some(head) = word.head.filter(|_| tree.children(index).is_empty()).map(|head| tree.word(head)) else {
        return false;
    };
    match word.relation.universal() {
        "punct" | "cop" => true,
        "aux" => word.relation.as_str() != "aux:caus",
        "expl" => !has(word, "Reflex", "Yes") && !has(word, "Person", "3") || has(word, "Number", "Sing"),
        "case" => head.relation.as_str() != "obl:mod",
        "det" => {
            convention(word).is_some() || (has(word, "PronType", "Art") && word.lemma.chars().count() <= MAX_ARTICLE)
        }
        "fixed" => matches!(word.upos, Upos::Adp | Upos::Sconj),
        "mark" => convention(word).is_some() || matches!(head.relation.universal(), "xcomp" | "ccomp" | "csubj"),
        _ => head.relation.as_str() == "acl:relcl" && has(word, "PronType", "Rel"),
    }
}

struct Pruner<'a> {
    tree: &'a Tree,
    dropped: Vec<bool>,
}

/// The place of a second or third argument among those of its verb.
fn argument_rank(word: &Word) -> Option<u8> {
    match (word.relation.as_str(), word.relation.universal()) {
        ("nsubj:pass" | "csubj:pass", _) => Some(0),
        (_, "obj") => Some(1),
        ("obl:arg", _) | (_, "xcomp" | "ccomp") => Some(2),
        _ => None,
    }
}

impl Pruner<'_> {
    fn dependents(&self, head: usize, are_dropped: bool) -> impl Iterator<Item = (usize, &Word)> {
        let children = self.tree.children(head).iter().filter(move |&&child| self.dropped[child] == are_dropped);
        children.map(|&child| (child, self.tree.word(child)))
    }

    fn first_argument(&self, head: usize) -> Option<usize> {
        self.dependents(head, false)
            .filter_map(|(child, word)| Some((argument_rank(word)?, child)))
            .min()
            .map(|own| own.1)
    }

    /// A clause on a noun is labelled by the role that the noun has in it.
    fn clause_label(&self, index: usize) -> &'static str {
        let word = self.tree.word(index);
        let is_subject = |own: &Word| matches!(own.relation.as_str(), "nsubj" | "csubj" | "obl:agent");
        let has_subject = self.dependents(index, false).any(|(_, own)| is_subject(own))
            || self.dependents(index, true).any(|(_, own)| own.relation.as_str() == "nsubj:pass");
        match word.relation.as_str() {
            "acl:relcl" if !has_subject => "A1INV",
            "acl:relcl" if self.first_argument(index).is_some() => "AMINV",
            "acl:relcl" => "A2INV",
            _ if has(word, "VerbForm", "Inf") => "AM",
            _ if has(word, "VerbForm", "Part") && has(word, "Tense", "Past") => "A2INV",
            _ => "A1INV",
        }
    }

    fn label(&self, index: usize, head: usize) -> &'static str {
        let word = self.tree.word(index);
        match word.relation.universal() {
            _ if argument_rank(word).is_some() => ["A3", "A2"][usize::from(self.first_argument(head) == Some(index))],
            _ if word.relation.as_str() == "obl:agent" => "A1",
            "nsubj" | "csubj" => "A1",
            "iobj" => "A3",
            "det" | "advmod" | "nummod" => "A1INV",
            "amod" if word.upos == Upos::Adj => "A1INV",
            "cc" | "case" | "mark" | "cop" => "A2INV",
            "conj" | "list" => "LIST",
            "compound" | "flat" | "fixed" => "NAME",
            "acl" => self.clause_label(index),
            "parataxis" => "PARATAXIS",
            "vocative" => "ADDRESSEE",
            "goeswith" => "GOESWITH",
            "reparandum" => "REPARANDUM",
            "dep" | "orphan" | "punct" => "DEP",
            "aux" => "AUX",
            _ => "AM",
        }
    }

    /// Its own features that do not follow from the syntax, and what its dropped dependents leave on it.
    fn features(&self, index: usize) -> Features {
        let word = self.tree.word(index);
        let agrees = matches!(word.upos, Upos::Verb | Upos::Aux | Upos::Adj | Upos::Det);
        let mut features = word.features.clone();
        features.retain(|name, value| match name {
            "VerbForm" | "Case" | "Polarity" | "Voice" => false,
            "Mood" => value == "Imp",
            "Gender" => !agrees && word.upos != Upos::Pron,
            "Number" | "Person" => !agrees,
            _ => true,
        });
        let dropped = || self.dependents(index, true).map(|(_, own)| own);
        for own in dropped() {
            match (own.relation.as_str(), own.features.get("Definite"), own.features.get("Tense")) {
                ("det", Some(definite), _) => features.set("Definite", definite),
                _ if !has(own, "VerbForm", "Fin") => {}
                ("aux", _, Some("Past") | None) => features.set("Tense", "Pres"),
                (_, _, Some(tense)) => features.set("Tense", tense),
                _ => {}
            }
        }
        for (name, value) in dropped().filter_map(|own| convention(own)?.split_once('=')) {
            match (name, features.get(name)) {
                ("Aspect", _) if self.tree.child(index, "cop").is_some() => {}
                ("Aspect", Some("Perf")) if value == "Prog" => features.set(name, "PerfProg"),
                _ => features.set(name, value),
            }
        }
        let has_mark = |mark: &str| dropped().any(|own| own.upos == Upos::Punct && own.lemma.contains(mark));
        if let Some((_, kind)) = CLAUSE_TYPES.iter().find(|(mark, _)| word.head.is_none() && has_mark(mark)) {
            features.set("ClauseType", kind);
        }
        features
    }

    /// A pronoun for the unspoken subject of a finite verb.
    fn dummy(&self, index: usize) -> Option<Word> {
        let (tree, word) = (self.tree, self.tree.word(index));
        let has_subject = ["nsubj", "csubj", "expl"].iter().any(|relation| tree.child(index, relation).is_some());
        let mut verbs = std::iter::once(word).chain(self.dependents(index, true).map(|(_, own)| own));
        let finite = verbs.find(|own| has(own, "VerbForm", "Fin") && own.features.get("Person").is_some())?;
        let mut dummy = Word::new(DUMMY, Upos::Pron);
        let agreement = finite.features.iter().filter(|(name, _)| matches!(*name, "Number" | "Person"));
        dummy.features = agreement.chain([("PronType", "Prs")]).collect();
        let borrows_one = matches!(word.relation.universal(), "conj" | "acl" | "aux" | "cop");
        (!has_subject && !borrows_one && !has(finite, "Mood", "Imp")).then_some(dummy)
    }
}

impl Pruned {
    /// The deep tree of a tree whose words are in sentence order.
    pub fn of(tree: &Tree) -> Self {
        let pruner = Pruner { tree, dropped: (0..tree.len()).map(|index| is_dropped(tree, index)).collect() };
        let kept: Vec<_> = (0..tree.len()).filter(|&index| !pruner.dropped[index]).collect();
        let renumbered = |index: usize| kept.partition_point(|&other| other < index);
        let with_relation = |&index: &usize| {
            let mut word = tree.word(index).clone();
            (word.head, word.placement) = (word.head.map(renumbered), Default::default());
            word
        };
        // The ranks are those of the shallow track, among the words that are left.
        let shallow = Tree::new(kept.iter().map(with_relation).collect()).expect("dropping leaves keeps a tree");
        let mut words = Condition::new(Detail::Plain, true).apply(&shallow).into_words();
        for (word, &index) in words.iter_mut().zip(&kept) {
            (word.xpos, word.features) = (None, pruner.features(index));
            word.relation = tree.word(index).head.map_or("root", |head| pruner.label(index, head)).into();
        }
        let mut sources: Vec<_> = kept.iter().copied().map(Some).collect();
        let dummies = kept.iter().filter_map(|&index| Some(pruner.dummy(index)?.attached(renumbered(index), "A1")));
        let with_dummies = Tree::new(words.iter().cloned().chain(dummies).collect());
        // Only the limits on a tree's size can refuse the dummies.
        let tree = with_dummies.or_else(|_| Tree::new(words)).expect("relabelling keeps a tree");
        sources.resize(tree.len(), None);
        Self { tree, sources }
    }
}
