//! What stands between each two words.

use std::borrow::Cow;

use binlin_core::{GoldSentence, StableHash, Tree, Upos, casing};
use binlin_maxent::{Candidate, Choice, Model};
use binlin_store::stored_fields;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gap {
    Space,
    /// Two tokens that touch.
    Nothing,
    /// Two words of one token.
    Fused,
}

const GAPS: [Gap; 3] = [Gap::Space, Gap::Nothing, Gap::Fused];

/// The gap before each word of a treebank sentence.
pub(crate) fn gold_gaps(gold: &GoldSentence) -> Vec<Gap> {
    let mut gaps = vec![Gap::Fused; gold.tree().len()];
    gaps[0] = Gap::Space;
    for pair in gold.tokens().windows(2) {
        gaps[pair[1].words.start] = if pair[0].space_after { Gap::Space } else { Gap::Nothing };
    }
    gaps
}

/// A sentence, with what is worked out once for each word.
pub(crate) struct Sentence<'a> {
    pub tree: &'a Tree,
    pub words: Vec<Surface<'a>>,
}

pub(crate) struct Surface<'a> {
    pub form: Cow<'a, str>,
    shape: &'static str,
    /// For a mark, whether it precedes its head and whether it is the first or second of a pair.
    /// These tell an opening quotation mark from a closing one.
    pub role: u64,
}

impl<'a> Sentence<'a> {
    pub fn new(tree: &'a Tree, forms: &'a [String]) -> Self {
        let mut unpaired: Vec<&str> = Vec::new();
        let surface = |(index, form): (usize, &'a String)| {
            let word = tree.word(index);
            if word.verbatim && matches!(word.upos, Upos::Propn | Upos::Noun | Upos::X) {
                // A name is spaced as a name, even if it is spelled like a mark or a clitic.
                return Surface { form: "".into(), shape: "Xx", role: 0 };
            }
            let mut role = u64::from(word.head.is_some_and(|head| index < head));
            if word.upos == Upos::Punct {
                match unpaired.iter().position(|other| other == form) {
                    Some(first) => {
                        unpaired.swap_remove(first);
                        role += 2;
                    }
                    None => unpaired.push(form),
                }
            }
            Surface { form: casing::fold(form), shape: casing::shape(form), role }
        };
        Self { tree, words: forms.iter().enumerate().map(surface).collect() }
    }

    /// The features of the gap before word `right`. They are part of the model format.
    fn context(&self, right: usize, previous: Gap, context: &mut Vec<StableHash>) {
        let left = right - 1;
        let (a, b) = (self.tree.word(left), self.tree.word(right));
        let form = |word: usize| self.words.get(word).map_or("", |word| &word.form);
        let shape = |word: usize| self.words.get(word).map_or("", |word| word.shape);
        let (before, after) = (left.wrapping_sub(1), right + 1);
        let (a_form, b_form) = (StableHash::of("left").text(form(left)), StableHash::of("right").text(form(right)));
        let arc = [a.head == Some(right), b.head == Some(left), a.head == b.head]
            .iter()
            .fold(0, |arc, &bit| arc * 2 + u64::from(bit));
        let tags = StableHash::of("tags").text(a.upos.as_str()).text(b.upos.as_str());
        let shapes = StableHash::of("shapes").text(shape(left)).text(shape(right));
        let (last, first) = (casing::suffix(form(left), 1), casing::prefix(form(right), 1));
        context.clear();
        context.extend([
            StableHash::of("bias"),
            a_form,
            b_form,
            a_form.text("with").text(form(right)),
            a_form.text("with").text(form(right)).text(a.relation.as_str()).text(b.relation.as_str()),
            a_form.text("role").number(self.words[left].role),
            b_form.text("role").number(self.words[right].role),
            a_form.text("after").number(previous as u64),
            a_form.text("between").text(shape(before)).text(shape(right)),
            b_form.text("between").text(shape(left)).text(shape(after)),
            a_form.text("tag").text(b.upos.as_str()).number(arc),
            b_form.text("tag").text(a.upos.as_str()).number(arc),
            a_form.text("phrase").text(self.phrase_relation(left)),
            b_form.text("phrase").text(self.phrase_relation(right)),
            a_form.text("beyond").text(form(before)),
            b_form.text("beyond").text(form(after)),
            b_form.text("end").number(u64::from(after == self.words.len())),
            tags,
            tags.text(a.relation.as_str()).text(b.relation.as_str()).number(arc),
            shapes,
            shapes.text(a.upos.as_str()).text(b.upos.as_str()).number(previous as u64),
            StableHash::of("last").text(last).text(shape(right)),
            StableHash::of("first").text(first).text(shape(left)),
            StableHash::of("letters").text(last).text(first),
            StableHash::of("last alone").text(last),
            StableHash::of("first alone").text(first),
            StableHash::of("right lemma").text(&casing::lookup_form(&b.lemma)).text(b.relation.as_str()).number(arc),
        ]);
        let xpos = [("left xpos", a), ("right xpos", b)].into_iter();
        context.extend(xpos.filter_map(|(side, word)| Some(StableHash::of(side).text(word.xpos.as_deref()?))));
    }

    /// The relation of a word's head, which tells the hyphen of a compound from a dash.
    fn phrase_relation(&self, word: usize) -> &str {
        self.tree.word(word).head.map_or("", |head| self.tree.word(head).relation.as_str())
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Gaps {
    model: Model,
}

stored_fields!(Gaps { model });

fn choice() -> Choice {
    let candidate = |gap: Gap| Candidate { prior: f32::from(gap == Gap::Space), ..Candidate::labelled(gap as u64) };
    Choice { context: Vec::new(), candidates: GAPS.map(candidate).into() }
}

impl Gaps {
    pub fn train(treebank: &[GoldSentence]) -> Self {
        let mut examples = Vec::new();
        for (number, gold) in treebank.iter().enumerate() {
            // Input need not have XPOS, so every other sentence is learned without.
            let without_xpos = binlin_core::Condition::new(binlin_core::Detail::Sparse, false).apply(gold.tree());
            let sentence = Sentence::new(if number % 2 == 0 { gold.tree() } else { &without_xpos }, gold.forms());
            for (right, gaps) in (1..).zip(gold_gaps(gold).windows(2)) {
                let mut choice = choice();
                sentence.context(right, gaps[0], &mut choice.context);
                examples.push((choice, gaps[1] as usize));
            }
        }
        Self { model: Model::train(&examples) }
    }

    /// The gap before each word. Nothing is predicted where a rule has put a space.
    pub fn predict(&self, sentence: &Sentence, is_spaced: impl Fn(usize) -> bool) -> Vec<Gap> {
        let (mut gaps, mut choice) = (vec![Gap::Space; sentence.words.len()], choice());
        for right in (1..gaps.len()).filter(|&right| !is_spaced(right)) {
            sentence.context(right, gaps[right - 1], &mut choice.context);
            gaps[right] = GAPS[self.model.choose(&choice)];
        }
        gaps
    }
}
