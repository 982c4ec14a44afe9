use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use binlin::train::Progress;
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use crate::io;

const TICKS: u64 = 1_000;

/// A line for each epoch and, on a terminal, a bar for each network that is training.
pub struct Display {
    all: MultiProgress,
    style: ProgressStyle,
    bars: Mutex<HashMap<&'static str, ProgressBar>>,
}

impl Display {
    pub fn new() -> Result<Self> {
        let style = ProgressStyle::with_template("{prefix:<13} [{bar:30}] {percent:>3}%  {msg}  {eta} left")?
            .progress_chars("=> ");
        Ok(Self { all: MultiProgress::new(), style, bars: Mutex::default() })
    }

    pub fn show(&self, progress: &Progress) {
        let &Progress { stage, metric, epoch, epochs, done, loss, score, resumed, .. } = progress;
        let mut bars = self.bars.lock().unwrap_or_else(PoisonError::into_inner);
        let start = || self.all.add(ProgressBar::new(TICKS).with_style(self.style.clone()).with_prefix(stage));
        let bar = bars.entry(stage).or_insert_with(start);
        bar.set_position((done * TICKS as f32) as u64);
        bar.set_message(format!("epoch {epoch}/{epochs}"));
        if let Some(score) = score {
            let origin = if resumed { "  (from the checkpoint)" } else { "" };
            self.all.suspend(|| {
                io::note(format_args!(
                    "{stage:<13} epoch {epoch:>2}/{epochs}  loss {loss:.4}  dev {metric} {score:.2}{origin}"
                ))
            });
            if done >= 1.0 {
                bar.finish_and_clear();
            }
        }
    }
}
