use binlin_nn::{Bidirectional, Cell, CellKind, Compute, Error, Layers, State, Table, ops};
use binlin_store::stored_fields;
use burn::nn::Linear;
use burn::prelude::*;

/// The number of features of a word.
pub(super) const SLOTS: usize = 7;

#[derive(Debug, Clone, Copy)]
pub(super) struct Shape {
    pub embedding: usize,
    pub hidden: usize,
    pub attention: usize,
}

stored_fields!(Shape { embedding, hidden, attention });

#[derive(Module, Debug)]
pub(super) struct Network {
    symbols: Table,
    encoder: Bidirectional,
    decoder: Cell,
    key: Linear,
    query: Linear,
    energy: Linear,
}

/// A batch of sentences of one length, read. Word `w` of sentence `s` is row `w * sentences + s`.
pub(super) struct Encoded {
    states: Tensor<2>,
    keys: Tensor<3>,
    sentences: usize,
    words: usize,
}

impl Network {
    pub fn new(
        layers: &mut Layers,
        Shape { embedding, hidden, attention }: Shape,
        symbols: usize,
    ) -> Result<Self, Error> {
        Ok(Self {
            symbols: layers.table("symbols", symbols, embedding, 0.5)?,
            encoder: Bidirectional::new(layers, "encoder", CellKind::Gru, SLOTS * embedding, hidden, 1)?,
            decoder: Cell::new(layers, "decoder", CellKind::Gru, 2 * hidden, 2 * hidden)?,
            key: layers.linear("key", 2 * hidden, attention)?,
            query: layers.projection("query", 2 * hidden, attention)?,
            energy: layers.projection("energy", attention, 1)?,
        })
    }

    pub fn encode(&self, ids: &[Vec<u32>], compute: &Compute) -> Encoded {
        let (sentences, words) = (ids.len(), ids[0].len() / SLOTS);
        let embed = |word: usize| {
            let ids: Vec<u32> = ids.iter().flat_map(|sentence| &sentence[word * SLOTS..][..SLOTS]).copied().collect();
            self.symbols.forward(compute.indices(&ids)).reshape([sentences as i32, -1])
        };
        let states = Tensor::cat(self.encoder.run((0..words).map(embed).collect()), 0);
        let keys = self.key.forward(states.clone()).reshape([words as i32, sentences as i32, -1]);
        Encoded { states, keys, sentences, words }
    }

    /// Reads the word that each sentence named last, and gives the logits of the next: a row a sentence.
    pub fn step(
        &self,
        encoded: &Encoded,
        named: &[Vec<usize>],
        state: Option<State>,
        compute: &Compute,
    ) -> (Tensor<2>, State) {
        let row = |(sentence, named): (usize, &Vec<usize>)| {
            named.last().map(|word| (word * encoded.sentences + sentence) as u32)
        };
        let input = match named.iter().enumerate().map(row).collect::<Option<Vec<_>>>() {
            Some(rows) => encoded.states.clone().select(0, compute.indices(&rows)),
            None => compute.zeros(encoded.sentences, encoded.states.dims()[1]),
        };
        let state = self.decoder.step(input, state);
        let hidden = ops::tanh(encoded.keys.clone() + self.query.forward(state.output.clone()).unsqueeze_dim(0));
        let logits =
            self.energy.forward(hidden.flatten::<2>(0, 1)).reshape([encoded.words, encoded.sentences]).transpose();
        let mut mask = vec![0.0; encoded.sentences * encoded.words];
        for (mask, named) in mask.chunks_mut(encoded.words).zip(named) {
            named.iter().for_each(|&word| mask[word] = -1e4);
        }
        (logits + compute.matrix(mask, encoded.words), state)
    }

    /// The greedy order of each sentence.
    pub fn decode(&self, ids: &[Vec<u32>], compute: &Compute) -> Result<Vec<Vec<usize>>, Error> {
        let encoded = self.encode(ids, compute);
        let (mut named, mut state) = (vec![Vec::new(); encoded.sentences], None);
        let mut waiting = vec![Vec::from_iter(0..encoded.words); encoded.sentences];
        for _ in 0..encoded.words {
            let (logits, next) = self.step(&encoded, &named, state, compute);
            state = Some(next);
            for ((named, waiting), logits) in
                named.iter_mut().zip(&mut waiting).zip(compute.read(logits)?.chunks(encoded.words))
            {
                named.push(waiting.remove(ops::best_of(waiting.iter().map(|&word| logits[word]))));
            }
        }
        Ok(named)
    }
}
