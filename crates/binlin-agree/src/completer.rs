use binlin_core::stage::{Completer, StageError, Style};
use binlin_core::{Features, Tree};
use binlin_dictionary::Dictionary;
use binlin_grammar::{Grammar, Phase};
use binlin_nn::{Arcs, Bags, Compute, Error, Layers, Noise, TreeEncoder, Vocabulary};
use binlin_store::{Decoder, stored_fields};
use burn::nn::Linear;
use burn::prelude::*;

use crate::agreement::Agreement;
use crate::controller::stands_for;
use crate::genders::Genders;

use crate::inventory::Inventory;
use crate::knowledge::{Knowledge, features_of};
use crate::plurals::Plurals;
use crate::{auxiliaries, symbols};

/// The note by which rules that settle most features ask for the network all the same.
const UNSETTLED: &str = "unsettled";

/// Everything but the weights.
#[derive(Debug, Clone)]
pub(crate) struct Tables {
    pub width: usize,
    pub rounds: usize,
    pub vocabulary: Vocabulary,
    pub inventory: Inventory,
    pub genders: Genders,
    pub plurals: Plurals,
    pub agreement: Agreement,
}

stored_fields!(Tables { width, rounds, vocabulary, inventory, genders, plurals, agreement });

#[derive(Module, Debug)]
pub(crate) struct Network {
    encoder: TreeEncoder,
    output: Linear,
}

impl Network {
    pub fn new(layers: &mut Layers, tables: &Tables) -> Result<Self, Error> {
        Ok(Self {
            encoder: TreeEncoder::new(layers, tables.vocabulary.size(), tables.width, tables.rounds)?,
            output: layers.linear("output", tables.width, tables.inventory.outputs())?,
        })
    }

    pub fn logits(&self, words: &Bags, arcs: &Arcs, compute: &Compute, mut noise: Option<&mut Noise>) -> Tensor<2> {
        self.output.forward(self.encoder.forward(words, arcs, compute, &mut noise))
    }
}

/// A [`Completer`] learned from a treebank.
#[derive(Debug)]
pub struct TreeCompleter {
    pub(crate) tables: Tables,
    pub(crate) network: Network,
    pub(crate) compute: Compute,
    /// While the network is trained, it has none.
    pub(crate) knowledge: Option<Knowledge>,
}

impl TreeCompleter {
    /// Reads the completer in a section of a model file. It follows the built-in grammar of its language.
    pub fn load(section: Decoder, compute: &Compute) -> Result<Self, Error> {
        let grammar = Grammar::built_in(&section.clone().get_language()?);
        Self::load_with_grammar(section, compute, &grammar)
    }

    /// Reads a completer that follows this grammar.
    pub fn load_with_grammar(mut section: Decoder, compute: &Compute, grammar: &Grammar) -> Result<Self, Error> {
        section.get_language()?;
        let tables = section.get()?;
        // The rules of government, which the grammar now has.
        section.get_in_format_1::<Vec<(String, String)>>()?;
        let network = Network::new(&mut Layers::stored(compute, &section.get()?), &tables)?;
        let knowledge = Knowledge { grammar: grammar.clone(), dictionary: Dictionary::beside(&section)? };
        Ok(Self { tables, network, compute: compute.clone(), knowledge: Some(knowledge) })
    }

    pub(crate) fn run(&self, trees: &mut [Tree], style: Style) -> Result<(), Error> {
        let genders = &self.tables.genders;
        let Some(knowledge) = &self.knowledge else {
            for tree in trees.iter_mut() {
                for index in 0..tree.len() {
                    genders.fill(tree, index);
                    auxiliaries::inherit(tree, index);
                }
            }
            return self.predict(trees);
        };
        let trusts_rules = style == Style::Edited && knowledge.grammar.settings().rules_settle_features;
        let (mut open, mut before) = (Vec::new(), Vec::new());
        for (place, tree) in trees.iter_mut().enumerate() {
            let given = knowledge.govern(tree, genders, style);
            if trusts_rules && tree.words().iter().all(|word| word.notes.get(UNSETTLED).is_none()) {
                self.complete_by_rule(knowledge, tree, &given);
                continue;
            }
            let certain = knowledge.grammar.has_rules(Phase::Agreement, style).then(|| features_of(tree));
            let values = if style == Style::Edited { knowledge.grammar.hide_values(tree) } else { Vec::new() };
            before.push((place, given, certain, values));
            open.push(tree.take());
        }
        let outcome = self.predict(&mut open);
        for (completed, (place, given, certain, values)) in open.into_iter().zip(before) {
            let tree = &mut trees[place];
            *tree = completed;
            values.into_iter().for_each(|(index, value)| tree.word_mut(index).lemma = value);
            knowledge.apply(Phase::Agreement, tree, style, &given, certain.as_deref());
        }
        outcome
    }

    /// Where the grammar settles all that matters, a function word still gets what it always has in the treebank.
    fn complete_by_rule(&self, knowledge: &Knowledge, tree: &mut Tree, given: &[Features]) {
        knowledge.apply(Phase::Agreement, tree, Style::Edited, given, None);
        for index in 0..tree.len() {
            if let Some(features) = self.tables.inventory.with_invariable(tree.word(index)) {
                *tree.features_mut(index) = features;
            }
        }
    }

    /// Adds what the network predicts, made to agree.
    fn predict(&self, trees: &mut [Tree]) -> Result<(), Error> {
        let Tables { vocabulary, inventory, plurals, agreement, .. } = &self.tables;
        let mut logits = Vec::new();
        for batch in self.compute.batches(trees) {
            let mut words = Bags::default();
            for (tree, index) in batch.iter().flat_map(|tree| (0..tree.len()).map(move |index| (tree, index))) {
                words
                    .push(symbols::of_word(tree, index, true, plurals).into_iter().map(|symbol| vocabulary.id(symbol)));
            }
            logits.extend(self.compute.read(self.network.logits(&words, &Arcs::of(batch), &self.compute, None))?);
        }
        let mut rows = logits.chunks(inventory.outputs());
        for tree in trees {
            let mut completed = Vec::new();
            for (index, logits) in (0..tree.len()).zip(&mut rows) {
                let prediction = inventory.prediction(logits);
                if let Some(features) = inventory.complete(tree.word(index), &prediction) {
                    completed.push((index, std::mem::replace(tree.features_mut(index), features), prediction));
                }
            }
            // A relative pronoun takes its noun's features before its verb takes them from it.
            completed.sort_by_key(|&(index, ..)| stands_for(tree, index).is_none());
            for (index, given, prediction) in completed {
                let required = agreement.required(tree, index, &given, plurals);
                if let Some(features) = inventory.revise(tree.word(index), &given, &required, &prediction) {
                    *tree.features_mut(index) = features;
                }
                if let Some(tense) = auxiliaries::inherited_tense(tree, index)
                    .filter(|_| given.get("Tense").is_none())
                    .map(str::to_owned)
                {
                    tree.features_mut(index).set("Tense", &tense);
                }
            }
        }
        Ok(())
    }
}

impl Completer for TreeCompleter {
    fn complete(&self, trees: &mut [Tree]) -> Result<(), StageError> {
        self.complete_in_style(trees, Style::Corpus)
    }

    fn complete_in_style(&self, trees: &mut [Tree], style: Style) -> Result<(), StageError> {
        Ok(self.run(trees, style)?)
    }
}
