/// How long and how fast to train.
#[derive(Debug, Clone, Copy)]
pub struct Schedule {
    /// The usual number of epochs.
    pub epochs: usize,
    /// A small treebank gets more epochs, up to four times as many, to reach this many batches.
    pub min_steps: usize,
    /// The highest learning rate.
    pub rate: f64,
    /// AdamW's weight decay.
    pub weight_decay: f32,
    /// Whether the rate warms up and then falls linearly, rather than staying constant.
    pub anneal: bool,
    /// Whether the model is a running average of the weights, which overfits less. It also settles
    /// sooner, so it gets fewer epochs of a very large treebank, and stops once it no longer improves.
    pub average: bool,
}

impl Schedule {
    /// BinLin's: Adam at 0.001 for 15 epochs.
    pub const BINLIN: Self =
        Self { epochs: 15, min_steps: 0, rate: 0.001, weight_decay: 0.0, anneal: false, average: false };

    /// The number of epochs for data of this many batches.
    pub(super) fn epochs_for(&self, batches: usize) -> usize {
        const FEWEST_EPOCHS: usize = 4;
        let for_steps = |steps: usize| steps.div_ceil(batches.max(1));
        let most = if self.average { for_steps(8 * self.min_steps).max(FEWEST_EPOCHS) } else { usize::MAX };
        for_steps(self.min_steps).clamp(self.epochs, 4 * self.epochs).min(most)
    }

    /// How many epochs in a row may bring no better dev score.
    pub(super) fn patience(&self, epochs: usize) -> usize {
        if self.average { (epochs / 3).max(6) } else { usize::MAX }
    }

    pub(super) fn rate_at(&self, done: f32) -> f64 {
        const WARM_UP: f32 = 0.03;
        // An average does the settling itself, and gains from weights that still move.
        let fall = if self.average { 0.7 } else { 0.99 };
        self.rate * if self.anneal { f64::from((done / WARM_UP).min(1.0 - fall * done)) } else { 1.0 }
    }
}
