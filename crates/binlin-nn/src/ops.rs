//! Tensor operations, in the forms that are fastest on Burn's CPU backends.

use burn::module::Param;
use burn::nn::Linear;
use burn::prelude::*;
use burn::tensor::IndexingUpdateOp;
use burn::tensor::activation::{relu, sigmoid};

use crate::Error;

/// `rows` rows, where row `r` is the sum of the `values` whose entry in `targets` is `r`.
pub fn sum_into(rows: usize, targets: Tensor<1, Int>, values: Tensor<2>) -> Tensor<2> {
    let zeros = Tensor::zeros([rows, values.dims()[1]], &values.device());
    zeros.select_assign(0, targets, values, IndexingUpdateOp::Add)
}

/// Two linear layers with nothing between them. For more rows than outputs, it is cheaper to multiply the layers first.
pub fn through_both(first: &Linear, second: &Linear, input: Tensor<2>) -> Tensor<2> {
    if input.dims()[0] <= second.weight.dims()[1] {
        return second.forward(first.forward(input));
    }
    let offset =
        first.bias.as_ref().map_or_else(|| Tensor::zeros([first.weight.dims()[1]], &input.device()), Param::val);
    input.matmul(first.weight.val().matmul(second.weight.val())) + second.forward(offset.unsqueeze::<2>())
}

/// The hyperbolic tangent.
pub fn tanh<const D: usize>(x: Tensor<D>) -> Tensor<D> {
    sigmoid(x * 2.0) * 2.0 - 1.0
}

/// The leaky rectifier, with slope 0.01.
pub fn leaky_relu(x: Tensor<2>) -> Tensor<2> {
    relu(x.clone()) * 0.99 + x * 0.01
}

/// `ln(1 + e^x)`, the logistic loss of the log-odds `-x`.
pub fn softplus(x: Tensor<2>) -> Tensor<2> {
    -burn::tensor::activation::log_sigmoid(-x)
}

/// `e^x`, bounded so that a softmax over ragged groups needs no maximum.
pub fn bounded_exp(x: Tensor<2>) -> Tensor<2> {
    x.clamp(-40.0, 40.0).exp()
}

/// The cross-entropy of each row of logits against its target, as a column.
pub fn cross_entropy(logits: Tensor<2>, targets: Tensor<1, Int>) -> Tensor<2> {
    -burn::tensor::activation::log_softmax(logits, 1).gather(1, targets.unsqueeze_dim(1))
}

/// A tensor's values, row by row.
pub(crate) fn read<const D: usize>(tensor: Tensor<D>) -> Result<Vec<f32>, Error> {
    tensor.try_into_vec_as().map_err(|error| Error::Device(error.to_string()))
}

/// The position of the highest score. Of scores that differ only in their last bits, which the shape
/// of a batch can move, the first wins.
pub fn best_of(scores: impl IntoIterator<Item = f32>) -> usize {
    let higher = |best: (usize, f32), other: (usize, f32)| if other.1 > best.1 + 1e-3 { other } else { best };
    scores.into_iter().enumerate().reduce(higher).map_or(0, |best| best.0)
}
