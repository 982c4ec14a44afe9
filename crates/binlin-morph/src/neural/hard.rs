//! Hard monotonic attention (Aharoni and Goldberg, 2017). The decoder looks at one letter of the
//! lemma, and writes a letter, steps to the next, or ends. The hybrid inflector's can also copy.

use binlin_core::Word;
use binlin_nn::{Cell, CellKind, Compute, Error, Layers, State, Table, ops};
use binlin_store::stored_fields;
use burn::nn::Linear;
use burn::prelude::*;
use burn::tensor::activation::relu;

use super::Architecture;
use super::characters::{END, Read, Reader, Spelling};

/// No letter is written as unknown, so its id is free for stepping.
pub(super) const STEP: u32 = 0;
/// How many more letters than it reads a decoder may write before it is given up on.
const MAX_GROWTH: usize = 16;

#[derive(Debug, Clone)]
pub(crate) struct Hard {
    pub(super) spelling: Spelling,
    pub(super) can_copy: bool,
}

stored_fields!(Hard { spelling, can_copy });

#[derive(Module, Debug)]
pub(crate) struct Network {
    pub(super) reader: Reader,
    actions: Table,
    /// From the encoder's last states to the decoder's first. Only the published size has it; the others start from zeros.
    start: Option<Linear>,
    decoder: Cell,
    hidden: Linear,
    output: Linear,
}

/// Where the decoder is in one word.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    position: usize,
    previous: u32,
}

impl Cursor {
    pub const START: Self = Self { position: 0, previous: END };
}

impl Hard {
    /// The action that writes the current letter and steps.
    pub(super) fn copy(&self) -> u32 {
        self.spelling.symbols() as u32
    }

    pub(super) fn advance(&self, cursor: &mut Cursor, action: u32) {
        *cursor = Cursor {
            position: cursor.position + usize::from(action == STEP || action == self.copy()),
            previous: action,
        };
    }
}

impl Network {
    pub(super) fn start(&self, spelling: &Spelling, read: &Read) -> Option<State> {
        let (start, words, width) = (self.start.as_ref()?, read.tags.dims()[0], spelling.encoder);
        let state =
            |letter: usize, from: usize| read.letters.clone().narrow(0, letter * words, words).narrow(1, from, width);
        Some(State::of(ops::tanh(start.forward(Tensor::cat(vec![state(read.length - 1, 0), state(0, width)], 1)))))
    }

    /// The logits of each word's next action.
    pub(super) fn step(
        &self,
        read: &Read,
        cursors: &[Cursor],
        state: Option<State>,
        compute: &Compute,
    ) -> (Tensor<2>, State) {
        let rows: Vec<_> =
            cursors.iter().enumerate().map(|(word, cursor)| (cursor.position * cursors.len() + word) as u32).collect();
        let previous: Vec<_> = cursors.iter().map(|cursor| cursor.previous).collect();
        let attended = read.letters.clone().select(0, compute.indices(&rows));
        let input = Tensor::cat(vec![attended, read.tags.clone(), self.actions.forward(compute.indices(&previous))], 1);
        let state = self.decoder.step(input.clone(), state);
        (self.output.forward(relu(self.hidden.forward(Tensor::cat(vec![state.output.clone(), input], 1)))), state)
    }
}

impl Architecture for Hard {
    type Network = Network;

    fn build(&self, layers: &mut Layers) -> Result<Network, Error> {
        let spelling = &self.spelling;
        let reader = Reader::new(layers, spelling, CellKind::Lstm)?;
        let (actions, inputs) = (spelling.symbols() + 1, spelling.read_width() + 2 * spelling.embedding);
        Ok(Network {
            reader,
            actions: layers.table("actions", actions, spelling.embedding, 1.0)?,
            start: match layers.has("start", spelling.depth > 1) {
                true => Some(layers.linear("start", spelling.encoder.saturating_mul(2), spelling.decoder)?),
                false => None,
            },
            decoder: Cell::new(layers, "decoder", CellKind::Lstm, inputs, spelling.decoder)?,
            hidden: layers.linear("hidden", spelling.decoder + inputs, 2 * spelling.decoder)?,
            output: layers.linear("output", 2 * spelling.decoder, actions)?,
        })
    }

    fn can_read(&self, _lemma: &str) -> bool {
        true
    }

    fn decode(&self, network: &Network, words: &[&Word], compute: &Compute) -> Result<Vec<Option<String>>, Error> {
        let read = network.reader.read(&self.spelling, words, compute);
        let lemmas: Vec<Vec<char>> = words.iter().map(|word| word.lemma.chars().collect()).collect();
        let (mut cursors, mut state) = (vec![Cursor::START; words.len()], network.start(&self.spelling, &read));
        let (mut written, mut forms) = (vec![String::new(); words.len()], vec![None; words.len()]);
        for _ in 0..2 * read.length + MAX_GROWTH {
            let (logits, next) = network.step(&read, &cursors, state, compute);
            state = Some(next);
            for (word, logits) in compute.read(logits)?.chunks(self.copy() as usize + 1).enumerate() {
                if forms[word].is_some() {
                    continue;
                }
                let current = lemmas[word].get(cursors[word].position).copied();
                let is_unknown = current.is_some_and(|letter| self.spelling.id(letter) == 0);
                let is_possible = |action: u32| match action {
                    STEP => current.is_some(),
                    END => current.is_none(),
                    _ => action != self.copy() || (self.can_copy && current.is_some()),
                };
                let possible =
                    (0..).zip(logits).map(|(action, &logit)| if is_possible(action) { logit } else { f32::MIN });
                let mut action = if is_unknown { self.copy() } else { ops::best_of(possible) as u32 };
                written[word].extend(if action == self.copy() { current } else { self.spelling.letter(action) });
                if action == END {
                    forms[word] = Some(std::mem::take(&mut written[word]));
                } else if is_unknown && !self.can_copy {
                    action = STEP;
                }
                self.advance(&mut cursors[word], if current.is_none() && action == STEP { END } else { action });
            }
            if forms.iter().all(Option::is_some) {
                break;
            }
        }
        Ok(forms)
    }
}
