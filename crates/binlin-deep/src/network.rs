//! Predicts the slots in turn. Each sees what was chosen before for the word and for its head, so that a passive gets
//! its auxiliary and its agent, and an opening bracket its partner.

use binlin_core::Tree;
use binlin_nn::{Arcs, Bags, Compute, Error, Layers, Noise, Table, TreeEncoder};
use burn::nn::Linear;
use burn::prelude::*;
use burn::tensor::activation::relu;

use crate::expander::Tables;

const DROPOUT: f32 = 0.2;

#[derive(Module, Debug)]
struct Slot {
    output: Linear,
    /// What each label tells the later slots of the word, and those of its dependents.
    own: Table,
    of_head: Table,
}

#[derive(Module, Debug)]
pub(crate) struct Network {
    encoder: TreeEncoder,
    hidden: Linear,
    slots: Vec<Slot>,
}

impl Network {
    pub fn new(layers: &mut Layers, tables: &Tables) -> Result<Self, Error> {
        let (encoder, width) =
            (TreeEncoder::new(layers, tables.vocabulary.size(), tables.width, tables.rounds)?, tables.width);
        let hidden = layers.linear("hidden", width, width)?;
        let slot = |(number, labels): (usize, &Vec<_>)| {
            Ok(Slot {
                output: layers.linear(&format!("{number}.output"), width, labels.len())?,
                own: layers.table(&format!("{number}.own"), labels.len(), width, 0.1)?,
                of_head: layers.table(&format!("{number}.head"), labels.len(), width, 0.1)?,
            })
        };
        Ok(Self { encoder, hidden, slots: tables.labels.iter().enumerate().map(slot).collect::<Result<_, Error>>()? })
    }

    /// `choose` gets the number of each slot with its logits, and returns the label of each word.
    pub fn run<E>(
        &self,
        (words, trees): (&Bags, &[&Tree]),
        compute: &Compute,
        mut noise: Option<&mut Noise>,
        mut choose: impl FnMut(usize, Tensor<2>) -> Result<Vec<u32>, E>,
    ) -> Result<(), E> {
        let words = self.encoder.forward(words, &Arcs::of(trees.iter().copied()), compute, &mut noise);
        let mut state = self.hidden.forward(Noise::dropout(&mut noise, words, DROPOUT));
        let mask = Noise::dropout(&mut noise, state.ones_like(), DROPOUT);
        for (number, slot) in self.slots.iter().enumerate() {
            let labels = choose(number, slot.output.forward(relu(state.clone()) * mask.clone()))?;
            let (mut of_heads, mut start) = (Vec::new(), 0);
            for tree in trees {
                of_heads.extend(tree.words().iter().map(|word| word.head.map_or(0, |head| labels[start + head])));
                start += tree.len();
            }
            state =
                state + slot.own.forward(compute.indices(&labels)) + slot.of_head.forward(compute.indices(&of_heads));
        }
        Ok(())
    }
}
