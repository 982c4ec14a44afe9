use binlin_linearize::MAX_SEARCHED;
use binlin_nn::{Arcs, Bags, Compute, Error, Layers, Noise, TreeEncoder, ops};
use binlin_store::stored_fields;
use burn::nn::{LayerNorm, Linear};
use burn::prelude::*;
use burn::tensor::activation::relu;

use crate::families::{Families, Pairs};

const DROPOUT: f32 = 0.1;
const HEADS: usize = 4;
const HEAD_WIDTH: usize = 16;
const ATTENTION_WIDTH: usize = HEADS * HEAD_WIDTH;
const BILINEAR_WIDTH: usize = 32;

#[derive(Debug, Clone, Copy)]
pub(super) struct Shape {
    pub width: usize,
    pub rounds: usize,
    pub pair_width: usize,
}

stored_fields!(Shape { width, rounds, pair_width });

#[derive(Module, Debug)]
pub(super) struct Network {
    encoder: TreeEncoder,
    as_head: Linear,
    as_child: Linear,
    query: Linear,
    key: Linear,
    value: Linear,
    mix: Linear,
    norm: LayerNorm,
    left: Linear,
    right: Linear,
    pair: Linear,
    before: Linear,
    after: Linear,
    edges: Linear,
}

/// What each member of a family brings to a pair.
pub(crate) struct Members {
    left: Tensor<2>,
    right: Tensor<2>,
    before: Tensor<2>,
    after: Tensor<2>,
    /// The logits of being first and of being last.
    pub edges: Tensor<2>,
}

impl Network {
    pub fn new(layers: &mut Layers, Shape { width, rounds, pair_width }: Shape, symbols: usize) -> Result<Self, Error> {
        Ok(Self {
            encoder: TreeEncoder::new(layers, symbols, width, rounds)?,
            as_head: layers.linear("family.head", width, width)?,
            as_child: layers.linear("family.child", width, width)?,
            query: layers.linear("family.query", width, ATTENTION_WIDTH)?,
            key: layers.projection("family.key", width, ATTENTION_WIDTH)?,
            value: layers.projection("family.value", width, ATTENTION_WIDTH)?,
            mix: layers.linear("family.mix", width + ATTENTION_WIDTH, width)?,
            norm: layers.norm("family.norm", width)?,
            left: layers.linear("pair.left", width, pair_width)?,
            right: layers.projection("pair.right", width, pair_width)?,
            pair: layers.projection("pair.scores", pair_width, 2)?,
            before: layers.projection("pair.before", width, BILINEAR_WIDTH)?,
            after: layers.projection("pair.after", width, BILINEAR_WIDTH)?,
            edges: layers.linear("edges", width, 2)?,
        })
    }

    pub fn members(
        &self,
        words: &Bags,
        arcs: &Arcs,
        families: &Families,
        compute: &Compute,
        mut noise: Option<&mut Noise>,
    ) -> Members {
        let words = self.encoder.forward(words, arcs, compute, &mut noise);
        let members = self.in_roles(words, families, compute);
        let context = self.attend(members.clone(), families, compute);
        let update = relu(self.mix.forward(Tensor::cat(vec![members.clone(), context], 1)));
        let members = Noise::dropout(&mut noise, self.norm.forward(members + update), DROPOUT);
        Members {
            left: self.left.forward(members.clone()),
            right: self.right.forward(members.clone()),
            before: self.before.forward(members.clone()),
            after: self.after.forward(members.clone()),
            edges: self.edges.forward(members),
        }
    }

    /// A row for each member: its word, projected as a head or as a child.
    fn in_roles(&self, words: Tensor<2>, families: &Families, compute: &Compute) -> Tensor<2> {
        let heads: Vec<u32> = families.members.iter().map(|members| families.words[members.start]).collect();
        let (mut children, mut rows) = (Vec::new(), Vec::new());
        for (family, members) in (0..).zip(&families.members) {
            let first = (heads.len() + children.len()) as u32;
            children.extend(&families.words[members.start + 1..members.end]);
            rows.extend(std::iter::once(family).chain(first..).take(members.len()));
        }
        let project = |layer: &Linear, rows: &[u32]| layer.forward(words.clone().select(0, compute.indices(rows)));
        let projected = vec![project(&self.as_head, &heads), project(&self.as_child, &children)];
        Tensor::cat(projected, 0).select(0, compute.indices(&rows))
    }

    /// Attention to the other members of the family. A huge family goes without.
    fn attend(&self, members: Tensor<2>, families: &Families, compute: &Compute) -> Tensor<2> {
        let pairs: Pairs = families.pairs(MAX_SEARCHED).collect();
        let (rows, cells) = (families.words.len(), pairs.left.len() * HEADS);
        if cells == 0 {
            return compute.zeros(rows, ATTENTION_WIDTH);
        }
        let (left, right) = (compute.indices(&pairs.left), compute.indices(&pairs.right));
        let by_head = |layer: &Linear, side: &Tensor<1, Int>| {
            layer.forward(members.clone()).select(0, side.clone()).reshape([cells, HEAD_WIDTH])
        };
        let logits = (by_head(&self.query, &left) * by_head(&self.key, &right)).sum_dim(1) / (HEAD_WIDTH as f32).sqrt();
        // The 1 in the total lets a member attend to nobody.
        let weights = ops::bounded_exp(logits).reshape([cells / HEADS, HEADS]);
        let totals = compute.sum_into(rows, &pairs.left, weights.clone()) + 1.0;
        let shares = (weights / totals.select(0, left)).reshape([cells, 1]);
        compute.sum_into(
            rows,
            &pairs.left,
            (by_head(&self.value, &right) * shares).reshape([cells / HEADS, ATTENTION_WIDTH]),
        )
    }

    /// For each pair, the logit of the left coming before the right, and a part of that of its coming right before.
    pub fn precedence(&self, members: &Members, pairs: &Pairs, compute: &Compute) -> Tensor<2> {
        let (left, right) = (compute.indices(&pairs.left), compute.indices(&pairs.right));
        self.pair.forward(relu(members.left.clone().select(0, left) + members.right.clone().select(0, right)))
    }

    /// For each pair, the logits of the left coming before the right, and of its coming right before.
    pub fn pairs(&self, members: &Members, pairs: &Pairs, compute: &Compute) -> Tensor<2> {
        let (left, right) = (compute.indices(&pairs.left), compute.indices(&pairs.right));
        let products = members.before.clone().select(0, left) * members.after.clone().select(0, right);
        let sum_into_second = compute.matrix([0.0, 0.25].repeat(BILINEAR_WIDTH), 2);
        self.precedence(members, pairs, compute) + products.matmul(sum_into_second)
    }
}
