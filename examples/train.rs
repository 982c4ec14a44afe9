//! Trains a model and uses it. Give a train file and a dev file, or none for a toy treebank.

use binlin::conllu::{Input, read_gold};
use binlin::train::{Settings, Trainer};
use binlin::{Condition, Realizer};

fn main() -> binlin::Result<()> {
    let (train, dev) = match &std::env::args().collect::<Vec<_>>()[1..] {
        [train, dev] => (read_gold(Input::open(train)?)?.0, read_gold(Input::open(dev)?)?.0),
        _ => {
            let (mut train, _warnings) = read_gold(Input::from_text("toy", include_str!("data/toy-treebank.conllu")))?;
            let dev = train.split_off(train.len() - 5);
            (train, dev)
        }
    };
    let mut settings = Settings::default();
    settings.seed = 7;
    let trainer = Trainer::new(settings).with_progress(|progress| {
        if let Some(score) = progress.score.filter(|_| progress.epoch == progress.epochs) {
            eprintln!("{}: {} {score:.1}", progress.stage, progress.metric);
        }
    });
    let model = trainer.train(&train, &dev)?;
    println!("{}", Realizer::new(&model)?.evaluate(&dev, Condition::default())?);
    Ok(())
}
