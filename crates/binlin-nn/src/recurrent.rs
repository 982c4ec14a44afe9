//! Recurrent layers, a step at a time. They have one linear layer a gate, because slicing a fused
//! one is slow in Burn's backward pass. A batch holds sequences of one length, so nothing is masked.

use burn::nn::Linear;
use burn::prelude::*;
use burn::tensor::activation::sigmoid;

use crate::ops::tanh;
use crate::{Error, Layers};

/// A kind of recurrent cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CellKind {
    /// A gated recurrent unit.
    Gru,
    /// A long short-term memory.
    Lstm,
}

/// A recurrent cell.
#[derive(Module, Debug)]
pub struct Cell {
    /// A GRU's update gate.
    forget_gate: Linear,
    /// A GRU's reset gate.
    input_gate: Linear,
    candidate: Linear,
    /// Only an LSTM has an output gate.
    output_gate: Option<Linear>,
    width: usize,
}

/// What a [`Cell`] carries from step to step.
#[derive(Debug, Clone)]
pub struct State {
    /// The output, a row for each sequence.
    pub output: Tensor<2>,
    memory: Tensor<2>,
}

impl State {
    /// A state to start from, whose output and memory are both these rows.
    pub fn of(rows: Tensor<2>) -> Self {
        Self { output: rows.clone(), memory: rows }
    }
}

impl Cell {
    /// A cell of this kind and size.
    pub fn new(layers: &mut Layers, name: &str, kind: CellKind, inputs: usize, width: usize) -> Result<Self, Error> {
        let mut gate = |gate| layers.linear(&format!("{name}.{gate}"), inputs.saturating_add(width), width);
        // The tensors' names are part of the model format.
        Ok(Self {
            forget_gate: gate("keep")?,
            input_gate: gate("admit")?,
            candidate: gate("candidate")?,
            output_gate: (kind == CellKind::Lstm).then(|| gate("reveal")).transpose()?,
            width,
        })
    }

    /// Reads one input. The state is `None` at the start.
    pub fn step(&self, input: Tensor<2>, state: Option<State>) -> State {
        let State { output, memory } =
            state.unwrap_or_else(|| State::of(Tensor::zeros([input.dims()[0], self.width], &input.device())));
        let both = Tensor::cat(vec![input.clone(), output.clone()], 1);
        let forget_gate = sigmoid(self.forget_gate.forward(both.clone()));
        let input_gate = sigmoid(self.input_gate.forward(both.clone()));
        if let Some(output_gate) = &self.output_gate {
            let memory = forget_gate * memory + input_gate * tanh(self.candidate.forward(both.clone()));
            State { output: sigmoid(output_gate.forward(both)) * tanh(memory.clone()), memory }
        } else {
            let candidate = tanh(self.candidate.forward(Tensor::cat(vec![input, input_gate * output.clone()], 1)));
            State { output: forget_gate * (output - candidate.clone()) + candidate, memory }
        }
    }

    /// The output after each input.
    pub fn run(&self, inputs: impl IntoIterator<Item = Tensor<2>>) -> Vec<Tensor<2>> {
        let mut state = None;
        let step = |input| {
            let next = self.step(input, state.take());
            state.insert(next).output.clone()
        };
        inputs.into_iter().map(step).collect()
    }
}

/// A stack of bidirectional layers. Its output is twice as wide as one cell.
#[derive(Module, Debug)]
pub struct Bidirectional {
    forward: Vec<Cell>,
    backward: Vec<Cell>,
}

impl Bidirectional {
    /// `depth` layers of cells of this kind and size.
    pub fn new(
        layers: &mut Layers,
        name: &str,
        kind: CellKind,
        inputs: usize,
        width: usize,
        depth: usize,
    ) -> Result<Self, Error> {
        let mut direction = |direction| {
            let inputs = |level| if level == 0 { inputs } else { width.saturating_mul(2) };
            let cell = |level| Cell::new(layers, &format!("{name}.{level}.{direction}"), kind, inputs(level), width);
            (0..depth.max(1)).map(cell).collect::<Result<_, _>>()
        };
        Ok(Self { forward: direction("forward")?, backward: direction("backward")? })
    }

    /// The output at each step.
    pub fn run(&self, mut steps: Vec<Tensor<2>>) -> Vec<Tensor<2>> {
        for (forward, backward) in self.forward.iter().zip(&self.backward) {
            let from_left = forward.run(steps.iter().cloned());
            let from_right = backward.run(steps.into_iter().rev());
            steps = from_left
                .into_iter()
                .zip(from_right.into_iter().rev())
                .map(|(a, b)| Tensor::cat(vec![a, b], 1))
                .collect();
        }
        steps
    }
}
