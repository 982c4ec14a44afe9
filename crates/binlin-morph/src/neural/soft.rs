//! An encoder and decoder with soft attention (Bahdanau, Cho and Bengio, 2014).

use binlin_core::Word;
use binlin_nn::{Cell, CellKind, Compute, Error, Layers, State, Table, ops};
use binlin_store::stored_fields;
use burn::nn::Linear;
use burn::prelude::*;
use burn::tensor::activation::{relu, softmax};

use super::Architecture;
use super::characters::{END, Reader, Spelling};

/// How many more letters than it reads a decoder may write before it is given up on.
const MAX_GROWTH: usize = 16;

#[derive(Debug, Clone)]
pub(crate) struct Soft {
    pub(super) spelling: Spelling,
}

stored_fields!(Soft { spelling });

#[derive(Module, Debug)]
pub(crate) struct Network {
    reader: Reader,
    written: Table,
    decoder: Cell,
    key: Linear,
    query: Linear,
    energy: Linear,
    hidden: Linear,
    output: Linear,
}

/// The decoder's progress through a batch. The tensors of rank 3 are words by letters by width.
pub(super) struct Decoding {
    letters: Tensor<3>,
    keys: Tensor<3>,
    tags: Tensor<2>,
    attended: Tensor<2>,
    state: Option<State>,
}

impl Network {
    pub(super) fn start(&self, spelling: &Spelling, words: &[&Word], compute: &Compute) -> Decoding {
        let read = self.reader.read(spelling, words, compute);
        let rows =
            (0..words.len()).flat_map(|word| (0..read.length).map(move |letter| (letter * words.len() + word) as u32));
        let letters = read.letters.select(0, compute.indices(&rows.collect::<Vec<_>>()));
        let by_word = [words.len() as i32, read.length as i32, -1];
        Decoding {
            keys: self.key.forward(letters.clone()).reshape(by_word),
            letters: letters.reshape(by_word),
            tags: read.tags,
            attended: compute.zeros(words.len(), spelling.read_width()),
            state: None,
        }
    }

    /// The logits of each word's next letter.
    pub(super) fn step(&self, decoding: &mut Decoding, previous: &[u32], compute: &Compute) -> Tensor<2> {
        let input =
            vec![decoding.attended.clone(), decoding.tags.clone(), self.written.forward(compute.indices(previous))];
        let state = self.decoder.step(Tensor::cat(input, 1), decoding.state.take());
        let [words, letters, _] = decoding.keys.dims();
        let hidden = ops::tanh(decoding.keys.clone() + self.query.forward(state.output.clone()).unsqueeze_dim(1));
        let attention = softmax(self.energy.forward(hidden.flatten::<2>(0, 1)).reshape([words, letters]), 1);
        decoding.attended = (decoding.letters.clone() * attention.unsqueeze_dim(2)).sum_dim(1).flatten(1, 2);
        let known = Tensor::cat(vec![state.output.clone(), decoding.attended.clone(), decoding.tags.clone()], 1);
        decoding.state = Some(state);
        self.output.forward(relu(self.hidden.forward(known)))
    }
}

impl Architecture for Soft {
    type Network = Network;

    fn build(&self, layers: &mut Layers) -> Result<Network, Error> {
        let Spelling { embedding, encoder, decoder, .. } = self.spelling;
        let reader = Reader::new(layers, &self.spelling, CellKind::Gru)?;
        let (symbols, read_width) = (self.spelling.symbols(), self.spelling.read_width());
        Ok(Network {
            reader,
            written: layers.table("written", symbols, embedding, 1.0)?,
            decoder: Cell::new(layers, "decoder", CellKind::Gru, read_width + 2 * embedding, decoder)?,
            key: layers.linear("key", read_width, encoder)?,
            query: layers.projection("query", decoder, encoder)?,
            energy: layers.projection("energy", encoder, 1)?,
            hidden: layers.linear("hidden", decoder + read_width + embedding, 2 * decoder)?,
            output: layers.linear("output", 2 * decoder, symbols)?,
        })
    }

    /// It has no way to write an unknown letter.
    fn can_read(&self, lemma: &str) -> bool {
        self.spelling.knows(lemma)
    }

    fn decode(&self, network: &Network, words: &[&Word], compute: &Compute) -> Result<Vec<Option<String>>, Error> {
        let mut decoding = network.start(&self.spelling, words, compute);
        let mut previous = vec![END; words.len()];
        let (mut written, mut forms) = (vec![String::new(); words.len()], vec![None; words.len()]);
        for _ in 0..words[0].lemma.chars().count() + MAX_GROWTH {
            let logits = compute.read(network.step(&mut decoding, &previous, compute))?;
            for (word, logits) in logits.chunks(self.spelling.symbols()).enumerate() {
                previous[word] = ops::best_of(logits.iter().copied()) as u32;
                written[word].extend(self.spelling.letter(previous[word]));
                if previous[word] == END {
                    forms[word].get_or_insert_with(|| written[word].clone());
                }
            }
            if forms.iter().all(Option::is_some) {
                break;
            }
        }
        Ok(forms)
    }
}
